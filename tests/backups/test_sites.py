"""Backups of real servers, and the servers that start from them."""

import os
import shutil
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection

import psutil
import pytest

from dominoes_site.backups import folder, reading
from games.base import clock
from tests.support.server import Server
from tests.support.sockets import Client, deal, on_turn, play_match, seat_guests
from tests.support.stand_ins.proxy import Visitor
from tests.support.waiting import wait_until
from tests.upgrade.sites import SECRET_KEY, Database, Release

COUNTED = """
from django.db.models import Sum
from games.models import PlaceCount, Standing
by_depth = PlaceCount.objects.values("depth").annotate(total=Sum("players"))
print(Standing.objects.count(), *by_depth.values_list("total", flat=True))
"""


def fill(site):
    """A finished match on the boards, and one in play."""
    play_match(seat_guests(site, options={"rounds": 1}))
    clients = seat_guests(site, options={"rounds": 1}, social=True)
    deal(clients)
    on_turn(clients).move()
    clients[0].send("chat", text="¿Seguimos mañana? 🙂")
    while not clients[0].next("chat")["lines"]:
        pass
    on_turn(clients)
    return clients


def assert_carries_on(site, clients, board):
    assert site.api("leaderboards/fives") == board
    again = [Client(site, client.code, client.token, social=True) for client in clients]
    for old, new in zip(clients, again, strict=True):
        # The time since the backup is downtime, which puts the claim off and writes nothing.
        assert new.state["claim_at"] > old.state["claim_at"]
        timeless = {"now": 0, "claim_at": 0}
        assert {**new.state, **timeless} == {**old.state, **timeless}
    assert again[0].next("chat") == [message for message in clients[0].received if message.get("lines")][-1]
    assert play_match(again)["winners"]
    assert play_match(seat_guests(site, options={"rounds": 1}))["winners"]
    standings, *counted = site.shell(COUNTED).split()
    assert counted == [standings] * 3


def test_a_backup_taken_during_play_restores_and_moves_to_postgresql(start_server, head_start, postgresql, tmp_path):
    site, backup = start_server(), tmp_path / "backup.sqlite3"
    clients = fill(site)
    board = site.api("leaderboards/fives")
    with ThreadPoolExecutor(1) as pool:
        busy = pool.submit(play_match, seat_guests(site, "mexican_train"))
        site.manage("backup", str(backup))
        assert busy.result()["winners"]
    assert "exists already" in site.manage("backup", str(backup), check=False).stderr

    head_start(tmp_path / "restored", has_database=False)
    shutil.copy(backup, tmp_path / "restored" / "dominoes.sqlite3")
    assert_carries_on(start_server(data_dir=tmp_path / "restored"), clients, board)

    moved = Server(head_start(tmp_path / "moved", has_database=False), DATABASE_URL=postgresql.new_database())
    moved.manage("import_sqlite", str(backup))
    assert "has players already" in moved.manage("import_sqlite", str(backup), check=False).stderr
    with moved:
        assert Database(None, moved.environment["DATABASE_URL"]).rows("SELECT secret FROM server_keptkey") == [
            ((site.data_dir / "secret_key").read_text(),)
        ]
        assert_carries_on(moved, clients, board)


def test_a_postgresql_backup_restores(start_server, head_start, postgresql, migrated, tmp_path, postgresql_programs):
    site, backup = start_server(DATABASE_URL=postgresql.new_database(copy_of=migrated)), tmp_path / "backup.dump"
    clients = fill(site)
    site.manage("backup", str(backup))
    restored = postgresql.new_database()
    subprocess.run(["pg_restore", "--no-owner", f"--dbname={restored}", backup], check=True)
    elsewhere = head_start(tmp_path / "restored", has_database=False)
    assert_carries_on(start_server(data_dir=elsewhere, DATABASE_URL=restored), clients, site.api("leaderboards/fives"))


def seated_in_a_browser(site):
    """A room with a live clock, between a guest with a token and one with a cookie."""
    token = site.guest("Ada")
    code = site.api("rooms", {"variant": "fives", "turn_seconds": 60, "options": {"rounds": 1}}, token)["code"]
    browser = Visitor(site.url, site.port)
    browser.submit(f"/r/{code}/join", name="Bea")
    deal(clients := [Client(site, code, token), browser.socket(code)])
    on_turn(clients).move()
    on_turn(clients)
    return browser, clients


@pytest.mark.parametrize("vendor", ["sqlite", pytest.param("postgresql", marks=pytest.mark.postgresql)])
def test_every_guest_is_still_seated_after_the_data_folder_is_lost(start_server, head_start, tmp_path, request, vendor):
    def database(*, is_empty):
        if vendor == "sqlite":
            return {}
        request.getfixturevalue("postgresql_programs")
        copy_of = None if is_empty else request.getfixturevalue("migrated")
        return {"DATABASE_URL": request.getfixturevalue("postgresql").new_database(copy_of)}

    site = start_server(**(old := database(is_empty=False)))
    browser, timed = seated_in_a_browser(site)
    others = seat_guests(site, "draw", options={"rounds": 3})
    with ThreadPoolExecutor(1) as pool:
        busy = pool.submit(play_match, others)
        backup = shutil.copy(site.manage("backup").stdout.splitlines()[-1], tmp_path / "on a stick")
        assert busy.result()["winners"]
    # On PostgreSQL the server may be on another machine.
    beside = Server(tmp_path / "beside", **old) if old else site
    assert "The site is running" in beside.manage("restore", str(backup), check=False).stderr
    site.kill()
    shutil.rmtree(site.data_dir)

    new = database(is_empty=True)
    assert "You can start the site now" in Server(site.data_dir, **new).manage("restore", str(backup)).stdout
    shutil.copytree(head_start(tmp_path / "built") / "static", site.data_dir / "static", copy_function=os.link)
    site = start_server(**new)
    waiting = site.api(f"rooms/{timed[0].code}")
    assert waiting["deadline"] > waiting["held_until"] > waiting["now"] + 0.9 * clock.DAY
    browser.url, browser.port = site.url, site.port
    again = [Client(site, timed[0].code, timed[0].token), browser.socket(timed[0].code)]
    for before, after in zip(timed, again, strict=True):
        assert [after.state[name] for name in ("seat", "seq", "legal")] == [
            before.state[name] for name in ("seat", "seq", "legal")
        ]
    again[0].until(lambda state: state["held_until"] is None)
    assert again[0].state["deadline"] <= again[0].state["now"] + 60 * clock.SECOND
    assert [Client(site, each.code, each.token).state["seat"] for each in others] == [0, 1]
    assert play_match(again)["winners"]
    assert "Traceback" not in site.log


def test_an_old_backup_is_upgraded_behind_a_backup_and_the_daily_one_downloads_at_its_readers_pace(
    released, head_start, tmp_path
):
    cast = Release("969ab8a").cast
    site = Server(head_start(tmp_path / "site", has_database=False), DOMINOES_BACKUPS="on")
    (site.data_dir / "secret_key").write_text(SECRET_KEY)
    site.manage("restore", str(released("969ab8a")))
    stored = folder.Series(site.data_dir / "backups")
    with site:
        wait_until(lambda: len(stored.backups()) == 2, 120, "the daily backup")
        before, daily = stored.backups()
        assert (before.reason, daily.reason) == (folder.BEFORE_UPGRADE, folder.REGULAR)
        assert reading.examine(before.file).migrations == reading.examine(released("969ab8a")).migrations
        assert reading.examine(daily.file).migrations > reading.examine(before.file).migrations

        os.truncate(daily.file, size := 200 * 1024 * 1024)
        memory = psutil.Process(site.process.pid).memory_info
        cookie, used = {"Cookie": f"sessionid={cast['people']['Operator']['cookie']}"}, memory().rss
        with closing(HTTPConnection("127.0.0.1", site.port, timeout=60)) as link:
            link.request("GET", f"/owner/backups/{daily.file.name}", headers=cookie)
            response = link.getresponse()
            time.sleep(1)
            assert memory().rss - used < size / 8
            assert sum(map(len, iter(lambda: response.read(1 << 20), b""))) == size
    assert "Traceback" not in site.log


def test_migrate_backs_up_first_or_does_not_begin(released, tmp_path):
    site = Server(tmp_path / "site", DOMINOES_BACKUPS="on")
    site.manage("migrate", "contenttypes")
    assert not (site.data_dir / "backups").exists()
    shutil.move(released("969ab8a"), database := site.data_dir / "dominoes.sqlite3")
    applied = reading.examine(database).migrations
    (site.data_dir / "backups").write_text("in the way")
    assert "was not migrated" in site.manage("migrate", "games", "0002", check=False).stderr
    assert reading.examine(database).migrations == applied
    (site.data_dir / "backups").unlink()
    site.manage("migrate", "games", "0002")
    (backup,) = folder.Series(site.data_dir / "backups").backups()
    assert reading.examine(backup.file).migrations == applied < reading.examine(database).migrations
