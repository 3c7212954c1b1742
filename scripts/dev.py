#!/usr/bin/env python3
"""From a clone, with only Python: `dev.py test` and `dev.py lint` check it, and `dev.py X` is `dominoes X`."""

# An old Python must get as far as choosing a newer one.
from __future__ import annotations

import hashlib
import os
import platform
import shutil
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
CONSTRAINTS = ROOT / "requirements" / "constraints.txt"
USAGE = "usage: python3 scripts/dev.py serve [ARGS] | test [--quick] [ARGS] | lint | any `dominoes` command"
# Those for which the pins have wheels, oldest first.
PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
# orjson's Linux wheels for these need a newer C library than Debian 12 and Ubuntu 22.04 have.
OLDEST_GLIBC = {"3.15": (2, 39)}
# Where autobahn has no wheel, this makes it build as pure Python.
NO_COMPILER = {"AUTOBAHN_USE_NVX": "0"}

LINT_STEPS = [
    ["ruff", "check", "."],
    ["ruff", "format", "--check", "."],
    ["mypy"],
    ["lint-imports"],
    ["dominoes", "makemigrations", "--check", "--dry-run"],
    [PYTHON.name, "-m", "scripts.translations", "check"],
    [PYTHON.name, "-m", "scripts.protocol_types", "check"],
]


def install(extras: list[str]) -> None:
    """Bring .venv up to date. Stamps record what it has, so that a second start needs no network."""
    pins = hashlib.sha256(CONSTRAINTS.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamps = [VENV / f"installed-{name}" for name in ("base", *extras)]
    if PYTHON.exists() and all(stamp.exists() and stamp.read_text() == pins for stamp in stamps):
        return
    print("Installing into .venv; this takes a minute the first time.", flush=True)
    if not (PYTHON.exists() and PYTHON.with_name("pip.exe" if os.name == "nt" else "pip").exists()):
        try:
            venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
        except (subprocess.CalledProcessError, SystemExit):
            sys.exit("This Python cannot make a virtual environment. On Debian or Ubuntu, install python3-venv.")
    project = f"{ROOT}[{','.join(extras)}]" if extras else str(ROOT)
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--constraint", str(CONSTRAINTS), "--editable", project], env=os.environ | NO_COMPILER):
        sys.exit("The dependencies could not be installed; pip's message is above.")
    for stamp in stamps:
        stamp.write_text(pins)


def become(*arguments: str) -> None:
    replace_process([str(PYTHON), "-m", *arguments])


def replace_process(command: list[str]) -> None:
    """Signals then reach the server itself."""
    if os.name == "nt":
        sys.exit(run_to_its_end(command))
    os.execv(command[0], command)


def run_to_its_end(command: list[str]) -> int:
    """Windows cannot replace a process. Ctrl-C reaches both, and Python would kill the server as it shuts down."""
    # A handler, since a child would inherit SIG_IGN.
    signal.signal(signal.SIGINT, lambda *ignored: None)
    return subprocess.call(command)


def worker_options(arguments: list[str]) -> list[str]:
    """A worker for each core, unless files are named: those are done sooner, and easier to debug, in one process."""
    names_a_file = any(argument.partition("::")[0].endswith(".py") for argument in arguments)
    return [] if names_a_file else ["--numprocesses=logical", "--maxprocesses=8"]


def needed_extras() -> list[str]:
    return ["cluster"] if os.environ.get("DATABASE_URL") or os.environ.get("REDIS_URL") else []


def usable_versions() -> list[str]:
    library, release = platform.libc_ver()
    if library != "glibc":
        return list(PYTHONS)
    glibc = tuple(map(int, release.split(".")[:2]))
    return [version for version in PYTHONS if glibc >= OLDEST_GLIBC.get(version, ())]


def suitable_python(versions: list[str]) -> str:
    """For when this one is too old or too new. Each is tried, since pyenv lists versions that it will not run."""
    for path in filter(None, (shutil.which(f"python{version}") for version in reversed(versions))):
        if subprocess.run([path, "-c", ""], capture_output=True, check=False).returncode == 0:
            return path
    sys.exit(
        f"Python {versions[0]} to {versions[-1]} is needed on this system; this is {sys.version.split()[0]}. "
        "To play, use start-windows.bat or start-mac-linux.command, which get their own."
    )


def main() -> None:
    versions = usable_versions()
    if "{}.{}".format(*sys.version_info) not in versions:
        replace_process([suitable_python(versions), *sys.argv])
    command, *arguments = sys.argv[1:] or [""]
    if command in ("", "-h", "--help"):
        sys.exit(USAGE)
    elif command == "test":
        install(["cluster", "pettingzoo", "test"])
        os.chdir(ROOT)
        become("pytest", *worker_options(arguments), *arguments)
    elif command == "lint":
        install(["cluster", "pettingzoo", "test", "lint"])
        failures = [subprocess.call([str(PYTHON.with_name(tool)), *rest], cwd=ROOT) for tool, *rest in LINT_STEPS]
        sys.exit(1 if any(failures) else 0)
    else:
        install(needed_extras())
        become("dominoes_site", command, *arguments)


if __name__ == "__main__":
    main()
