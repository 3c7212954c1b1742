import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor

from tests.support.server import Server
from tests.support.services import postgresql_program
from tests.support.sockets import Client, deal, on_turn, play_match, seat_guests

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


def test_a_backup_taken_during_play_restores_and_moves_to_postgresql(start_server, postgresql, tmp_path):
    site, backup = start_server(), tmp_path / "backup.sqlite3"
    clients = fill(site)
    board = site.api("leaderboards/fives")
    with ThreadPoolExecutor(1) as pool:
        busy = pool.submit(play_match, seat_guests(site, "mexican_train"))
        site.manage("backup", str(backup))
        assert busy.result()["winners"]
    assert "exists already" in site.manage("backup", str(backup), check=False).stderr

    (tmp_path / "restored").mkdir()
    shutil.copy(backup, tmp_path / "restored" / "dominoes.sqlite3")
    assert_carries_on(start_server(data_dir=tmp_path / "restored"), clients, board)

    moved = Server(tmp_path / "moved", DATABASE_URL=postgresql.new_database())
    moved.manage("import_sqlite", str(backup))
    assert "has players already" in moved.manage("import_sqlite", str(backup), check=False).stderr
    with moved:
        assert_carries_on(moved, clients, board)


def test_a_postgresql_backup_restores(start_server, postgresql, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", postgresql_program("pg_dump").removesuffix("/pg_dump"), prepend=":")
    site, backup = start_server(DATABASE_URL=postgresql.new_database()), tmp_path / "backup.dump"
    clients = fill(site)
    site.manage("backup", str(backup))
    restored = postgresql.new_database()
    subprocess.run(["pg_restore", "--no-owner", f"--dbname={restored}", backup], check=True)
    assert_carries_on(
        start_server(data_dir=tmp_path / "restored", DATABASE_URL=restored), clients, site.api("leaderboards/fives")
    )
