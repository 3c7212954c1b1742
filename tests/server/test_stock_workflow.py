"""What a Django developer types first: `runserver`, `test` and `--version`."""

import re
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from importlib.metadata import version

import psutil
import pytest
from django.core.management import CommandError, call_command

from dominoes_site import test_runner
from tests.support.server import ROOT, Server
from tests.support.sockets import play_match, seat_guests
from tests.support.waiting import wait_until


def manage(tmp_path):
    return Server(tmp_path, command=[sys.executable, str(ROOT / "manage.py")]).manage


@pytest.fixture
def copy(tmp_path):
    folder = tmp_path / "copy"
    for name in ("dominoes_site", "games", "static", "templates"):
        shutil.copytree(ROOT / name, folder / name)
    shutil.copy(ROOT / "manage.py", folder)
    return folder


@pytest.fixture
def site(copy, tmp_path, head_start):
    """`runserver` on the copy, with DOMINOES_DEBUG unset."""
    site = Server(head_start(tmp_path / "data"), command=[sys.executable, "-u", str(copy / "manage.py")])
    site.manage("migrate")
    with site.log_path.open("a") as log:
        options = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log, "env": site.environment, "cwd": copy}
        site.process = psutil.Popen([*site.command, "runserver", str(site.port)], **options)
    try:
        yield site.wait_until_healthy()
    finally:
        for process in family(site):
            with suppress(psutil.NoSuchProcess):
                process.kill()


def family(site):
    return [site.process, *site.process.children(recursive=True)] if site.process.poll() is None else []


def edit_until_served(site, file, old, new, path):
    """The reloader misses an edit that is made before its first look at the file, so the file is saved repeatedly."""
    text = file.read_text()
    assert old in text
    restarts = site.log.count("changed, reloading")

    def has_noticed():
        file.write_text(text.replace(old, new))
        return site.log.count("changed, reloading") > restarts

    def is_served():
        with suppress(OSError):
            return "EDITED" in str(site.request("GET", path)[1])

    wait_until(has_noticed, 60, "a restart")
    wait_until(is_served, 120, "the edit to be served")


@pytest.mark.long
def test_runserver_serves_the_whole_site_and_follows_edits(site, copy):
    path, name = re.search(r'(/static/\w+/([^"]+\.css))', site.request("GET", "/")[1]).groups()
    stylesheet = copy / "static" / name
    assert site.request("GET", path) == (200, stylesheet.read_text())
    stylesheet.write_text("body { color: red }")
    assert site.request("GET", path) == (200, "body { color: red }")
    assert "Another server is using" in site.manage("serve", "--port", "0", check=False).stderr

    last = play_match(seat_guests(site, people=1, bots=["expert"], options={"rounds": 1}))
    assert site.metric("dominoes_moves_total") == last["seq"] > 0

    # The home page keeps this template's rendered text, which must not outlive the edit.
    client, _ = seat_guests(site)
    edit_until_served(site, copy / "templates/lobby/game_cards.html", "{% for", "EDITED{% for", "/")
    assert wait_until(lambda: client.socket.close_code) == 4012
    edit_until_served(site, copy / "dominoes_site/server/middleware.py", '"ok"', '"EDITED"', "/healthz")

    everyone = family(site)
    for process in everyone:
        process.send_signal(signal.SIGINT)
    assert (psutil.wait_procs(everyone, 60)[1], "Traceback" in site.log) == ([], False), site.log


@pytest.mark.long
def test_the_test_command_runs_pytest_and_passes_on_its_verdict(tmp_path):
    run = manage(tmp_path)
    assert "1 passed" in run("test", "tests/server/test_frames.py", "-k", "library_writes_it and 65535").stdout
    assert run("test", "tests/server/test_frames.py", "-k", "no_such_test", check=False).returncode == 1


def test_without_pytest_the_test_command_names_the_one_to_run(monkeypatch):
    monkeypatch.setattr(test_runner, "find_spec", lambda name: None)
    with pytest.raises(CommandError, match=r"python3 scripts/dev\.py test"):
        call_command("test")


@pytest.mark.parametrize("word", ["--version", "version"])
def test_the_version_is_the_projects(tmp_path, word):
    assert manage(tmp_path)(word).stdout == f"{version('dominoes-site')}\n"
