"""The three ways to get the site: a wheel, a git URL, and a clone. They fetch the pinned dependencies."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.examples import examples_in
from tests.support.needs import missing
from tests.support.server import ROOT, Server
from tests.support.sockets import play_match, seat_guests

CONSTRAINTS = ROOT / "requirements" / "constraints.txt"
pytestmark = [pytest.mark.long, pytest.mark.xdist_group("installs"), pytest.mark.timeout(1200)]


def run(*command, **options):
    done = subprocess.run([str(part) for part in command], capture_output=True, text=True, **options)
    if done.returncode and "No matching distribution" in done.stderr + done.stdout:
        missing("The package index", "connect to the network")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(autouse=True)
def compiling_on_import(monkeypatch):
    """pip would compile every module of every dependency, and the site imports few of them."""
    monkeypatch.setenv("PIP_COMPILE", "0")


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """The working tree as a repository of its own."""
    if not (shutil.which("git") and (ROOT / ".git").exists()):
        missing("A git checkout", "clone the project with git")
    folder = tmp_path_factory.mktemp("clone")
    for name in run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT).split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    run("git", "init", "-q", cwd=folder)
    run("git", "add", "-A", cwd=folder)
    run("git", "-c", "user.name=Test", "-c", "user.email=test@example.org", "commit", "-qm", "Copy", cwd=folder)
    return folder


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    run(sys.executable, "-m", "venv", folder)
    return folder / "bin"


def assert_serves_the_site(server):
    with server:
        status, home = server.request("GET", "/")
        assets = re.findall(r'(?:href|src)="(/static/[^"]+)"', home)
        assert (status, len(assets) > 2) == (200, True)
        assert {server.request("GET", path)[0] for path in assets} == {200}
        assert 'lang="es"' in (spanish := server.request("GET", "/", headers={"Accept-Language": "es"})[1])
        assert "Tren Mexicano" in spanish
        last = play_match(seat_guests(server, people=1, bots=["expert"], options={"rounds": 1}))
        assert server.request("GET", f"/r/{last['code']}")[0] == 200
        assert server.metric("dominoes_moves_total") == last["seq"]
    assert "Traceback" not in server.log


def assert_programmers_can_use_it(programs, folder):
    alone = {"cwd": folder, "env": {"DOMINOES_DATA_DIR": str(folder / "unused")}}
    assert "Winning seats" in run(programs / "python", "-c", examples_in("python.md")[0], **alone)
    (folder / "mine.py").write_text(examples_in("bots.md")[1])
    assert "mine:choose\n  wins" in run(programs / "dominoes", "arena", "mine:choose", "easy", "--matches=2", **alone)
    assert list(folder.glob("unused/*.sqlite3")) == []


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_serves_the_site_with_no_other_program(source, clone, programs, tmp_path):
    requirement = f"git+{clone.as_uri()}"
    if source == "wheel":
        run(sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path, clone)
        (requirement,) = tmp_path.glob("dominoes_site-*.whl")
    run(programs / "pip", "uninstall", "-y", "dominoes-site")
    run(programs / "pip", "install", "--constraint", CONSTRAINTS, requirement)
    command = [str(programs / "dominoes")]
    assert_serves_the_site(Server(tmp_path / "data", command=command, PATH=str(programs)))
    no_extra = Server(tmp_path / "data", command=command, DATABASE_URL="postgresql://127.0.0.1:1/site")
    assert "dominoes-site[cluster]" in no_extra.manage("serve", "--port", "0", check=False).stderr
    if source == "wheel":
        assert_programmers_can_use_it(programs, tmp_path)


def test_one_command_serves_a_fresh_clone_and_leaves_it_clean(clone, tmp_path):
    command = [str(Path(sys.base_prefix) / "bin" / "python3"), str(clone / "scripts" / "dev.py")]
    run(*command, "serve", "--help")
    assert run(*command, "replay", "--help").startswith("usage: dominoes replay")
    assert_serves_the_site(Server(tmp_path, command=command))
    assert run("git", "status", "--porcelain", cwd=clone) == ""
    checked = Server(tmp_path, command=[str(clone / ".venv" / "bin" / "python"), str(clone / "manage.py")])
    assert "no issues" in checked.manage("check").stdout
