"""The tunnel programs: how to get each, start it, and read what it prints."""

import os
import platform
import re
import shutil
import sys
from dataclasses import dataclass

from dominoes_site.environment import SetupError


@dataclass(frozen=True)
class Program:
    name: str
    # The site's local URL is added after these arguments.
    arguments: tuple[str, ...]
    address: re.Pattern[str]
    keeps_its_address: bool
    # The header in which the service gives the visitor's address. If empty, X-Forwarded-For's last entry is used.
    client_header: str = ""
    # Phrases in the program's output which mean that it is connected, is trying to connect, or needs a restart.
    connected: tuple[str, ...] = ()
    cut_off: tuple[str, ...] = ()
    expired: tuple[str, ...] = ()

    def command(self, local_url: str) -> list[str]:
        return [shutil.which(self.name) or self.name, *self.arguments, local_url]

    def address_in(self, line: str) -> str:
        found = self.address.search(line)
        return found[1].lower() if found else ""


CLOUDFLARED = Program(
    name="cloudflared",
    # The user's own configuration would send visitors to its services, and an update would replace the process.
    arguments=("tunnel", "--config", os.devnull, "--no-autoupdate", "--url"),
    # The output has other URLs that must not match: Cloudflare's terms, its docs and api.trycloudflare.com.
    address=re.compile(r"(https://(?!api\.)[\w-]+\.trycloudflare\.com(?::\d+)?)/?(?:[\s|]|$)"),
    keeps_its_address=False,
    client_header="cf-connecting-ip",
    connected=("Registered tunnel connection",),
    cut_off=("Failed to dial", "Unable to establish connection", "Retrying connection in"),
    expired=("Tunnel not found",),
)
TAILSCALE = Program(
    name="tailscale",
    # Without --bg, the funnel lasts only as long as the command.
    arguments=("funnel",),
    address=re.compile(r"^\s*(https://[\w.-]+\.ts\.net(?::\d+)?)/?(?:\s|$)"),
    keeps_its_address=True,
)
PROGRAMS = {program.name: program for program in (CLOUDFLARED, TAILSCALE)}


def choose(name: str) -> Program:
    """The program of that name, or with no name the first that is installed."""
    wanted = [PROGRAMS[name]] if name else list(PROGRAMS.values())
    for program in wanted:
        if shutil.which(program.name):
            return program
    lack = "which is not on the PATH" if name else "and neither is on the PATH"
    raise SetupError(
        f"--share needs {' or '.join(program.name for program in wanted)}, {lack}.\n"
        f"{_how_to_get(wanted[0])}\n"
        "Then run this again, in a new terminal if it is still not found."
    )


def _how_to_get(program: Program) -> str:
    if program is TAILSCALE:
        return "Install it from https://tailscale.com/download and log in with: tailscale up"
    return f"Get cloudflared, which is free and needs no account: {_cloudflared_installer()}"


def _cloudflared_installer() -> str:
    if sys.platform == "win32":
        return "winget install --id Cloudflare.cloudflared"
    if sys.platform == "darwin" or shutil.which("brew"):
        return "brew install cloudflared"
    if shutil.which("pacman"):
        return "sudo pacman -S cloudflared"
    machine = platform.machine()
    chip = {"x86_64": "amd64", "aarch64": "arm64", "armv7l": "armhf", "i686": "386"}.get(machine, machine)
    file = f"https://github.com/cloudflare/cloudflared/releases/latest/download/cloudflared-linux-{chip}"
    return f"curl -fLo cloudflared {file} && sudo install cloudflared /usr/local/bin"
