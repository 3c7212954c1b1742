"""What the console and visitors are told while a migration is held open."""

import io
import json
import re
import signal
import socket
import sys
from contextlib import closing
from http.client import HTTPConnection

import psutil
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from dominoes_site.server.upgrade import progress
from tests.support.server import Server
from tests.support.stand_ins.proxy import Visitor
from tests.support.stand_ins.tunnels import FUNNEL, StandIns
from tests.support.waiting import wait_until
from tests.upgrade import held_open
from tests.upgrade.sites import Database, Release

PAGE = {"Accept": "text/html"}
HELD_STEP = rf"Step (\d+) of (\d+): games\.{held_open.HELD}"


@pytest.fixture
def upgrading(tmp_path, head_start):
    """Launches a server on the release's database, and returns once its log matches `until`."""
    folder, servers = head_start(tmp_path, has_database=False), []

    def launch(url=None, until=HELD_STEP, **settings):
        if not servers:
            database = Database(folder, url)
            database.load(Release("969ab8a").read(f"{database.vendor}.sql"))
        server = Server(folder, command=[sys.executable, "-P", held_open.__file__], DATABASE_URL=url, **settings)
        servers.append(server.launch())
        wait_until(lambda: re.search(until, server.log) or server.process.poll(), 120)
        assert server.process.poll() is None, server.log
        return server

    yield launch
    for server in servers:
        server.kill()


def ask(server, path, headers=PAGE, method="GET", body=None):
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=60)) as link:
        link.request(method, path, body, headers)
        response = link.getresponse()
        return response.status, response.headers, response.read().decode()


def end_step(server, verdict):
    (server.data_dir / "verdict").write_text(verdict)


def test_visitors_and_the_console_are_told_and_no_request_fails_as_the_site_comes_back(upgrading):
    server = upgrading()
    status, headers, page = ask(server, "/r/ABCDEF")
    assert (status, headers["Retry-After"], headers["Refresh"], headers["Cache-Control"]) == (503, "5", "5", "no-store")
    assert "<h1>The site is being upgraded</h1>" in page
    assert "/static/" not in page
    for spanish in ({"Accept-Language": "es-MX,en;q=0.5"}, {"Accept-Language": "en", "Cookie": "django_language=es"}):
        assert "<h1>El sitio se está actualizando</h1>" in ask(server, "/", PAGE | spanish)[2]
    # A tunnel's visitors come under a host name that the site may not have learnt yet.
    assert ask(server, "/", PAGE | {"Host": "dominoes.example"})[2] == page

    _, headers, page = ask(server, "/login", method="POST", body="a" * 20_000)
    assert "That was not saved" in page
    assert "Refresh" not in headers
    for path, accepted in [("/api/v1/me", PAGE), ("/healthz", {}), ("/ping", {})]:
        status, headers, error = ask(server, path, accepted)
        assert (status, headers["Retry-After"], json.loads(error)["code"]) == (503, "5", "unavailable")
        assert set(json.loads(error)) == {"code", "message"}
    with pytest.raises(InvalidStatus, match="503"):
        connect(f"ws://127.0.0.1:{server.port}/ws/v1/me", proxy=None).__enter__()

    wait_until(lambda: len(set(re.findall(rf"{HELD_STEP} \(\d+ s, query ([\d,]+)\)\n", server.log))) > 1)
    # A connection that says nothing must not keep the real server from starting.
    with socket.create_connection(("127.0.0.1", server.port)):
        end_step(server, "go")
        wait_until(lambda: ask(server, "/ping", {})[0] != 503, 120)
    assert [ask(server, path)[0] for path in ("/ping", "/") * 5] == [204, 200] * 5
    steps = int(re.search(HELD_STEP, server.log)[2])
    assert re.findall(rf"^Step (\d+) of {steps}: \S+$", server.log, re.M) == [str(n + 1) for n in range(steps)]
    assert b"\r" not in server.log_path.read_bytes()
    assert "Traceback" not in server.log


def test_a_friend_at_a_lasting_address_is_told_too_and_then_let_in(upgrading, tmp_path):
    programs = StandIns(tmp_path, "tailscale")
    (tmp_path / "sharing").write_text("tailscale")
    server = upgrading(PATH=programs.path)
    wait_until(lambda: programs.starts)
    with programs.edge() as edge:
        friend = Visitor(FUNNEL, edge.port, edge.trust)
        assert "<h1>The site is being upgraded</h1>" in friend.request("/", headers=PAGE).text
        end_step(server, "go")
        assert wait_until(lambda: {friend.request("/").status} - {503}, 120) == {200}


def test_a_failed_migration_takes_the_page_down_and_the_next_start_carries_on(upgrading):
    server = upgrading()
    assert ask(server, "/")[0] == 503
    end_step(server, "fail")
    assert server.process.wait(60) == 1
    assert "the migration failed" in server.log
    with pytest.raises(ConnectionRefusedError):
        ask(server, "/")
    end_step(server, "go")
    assert f"games.{held_open.HELD}\n" in upgrading(until=r"Step 1 of").wait_until_healthy().log


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_a_migration_does_not_outlive_its_server(upgrading, how):
    server = upgrading()
    (migrating,) = server.workers()
    server.stop(how)

    def has_ended():
        try:
            return migrating.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    wait_until(has_ended)


def test_a_process_that_waits_for_another_to_migrate_shows_the_page_too(upgrading, postgresql, redis):
    shared = {"url": postgresql.new_database(), "REDIS_URL": redis.url}
    first, second = upgrading(**shared), upgrading(**shared, until=r"Waiting for another process.* \(\d+ s\)")
    assert "The site is being upgraded" in ask(second, "/")[2]
    end_step(first, "go")
    for server in (first, second):
        server.wait_until_healthy()
    assert "Step " not in second.log


def test_a_new_database_and_a_current_one_show_no_upgrade(tmp_path, head_start):
    server = Server(head_start(tmp_path, has_database=False))
    for _start in range(2):
        try:
            server.launch()
            assert wait_until(lambda: _first_status(server), 120) == 204
        finally:
            server.stop()
    assert (server.log.count("Migrating"), server.log.count("Step ")) == (1, 0)


def _first_status(server):
    try:
        return ask(server, "/ping")[0]
    except ConnectionRefusedError:
        return None


def test_a_terminal_has_one_line_a_step_which_never_wraps(monkeypatch):
    terminal = io.StringIO()
    terminal.isatty = lambda: True
    monkeypatch.setattr(sys, "stderr", terminal)
    monkeypatch.setenv("COLUMNS", "30")
    with progress.Progress() as shown:
        shown.begin("Step 1 of 2: a migration with a long name")
        wait_until(lambda: " s)" in terminal.getvalue())
        shown.begin("Step 2 of 2")
    first, second, rest = terminal.getvalue().split("\n")
    assert first.count("\r") > 1
    assert max(map(len, first.split("\r"))) == 29
    assert (second.startswith("\rStep 2 of 2"), rest) == (True, "")
