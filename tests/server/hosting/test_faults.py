"""One process on SQLite, killed, stopped and starved of disk."""

import resource
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from random import Random
from threading import Event

import pytest
from websockets.exceptions import ConnectionClosed, WebSocketException

from games.engine.records import final_match
from games.rooms.choices import SHORTEST_TURN
from tests.support.sockets import Client, deal, on_turn, play_match, seat_guests
from tests.support.waiting import wait_until

pytestmark = pytest.mark.long

TABLES = 8
KILLS = 3


class StubbornTable:
    """Plays its match through every break in the connection, and remembers each move that it was shown."""

    def __init__(self, site):
        self.site = site
        self.clients = seat_guests(site, "mexican_train", options={"last_engine": 9})
        self.code, self.tokens = self.clients[0].code, [client.token for client in self.clients]
        self.sockets = list(self.clients)

    def play(self, given_up):
        while not given_up.is_set():
            try:
                self.clients = self.clients or self.reconnect()
                return play_match(self.clients)
            except (OSError, WebSocketException):
                self.clients = None
                time.sleep(0.1)
        return None

    def reconnect(self):
        clients = [Client(self.site, self.code, token) for token in self.tokens]
        self.sockets += clients
        return clients

    @property
    def shown(self):
        return [state for client in self.sockets for state in list(client.received) if state["round"]]


def test_every_move_that_was_shown_survives_repeated_kills_under_load(start_server):
    site, chance, given_up = start_server(), Random(3), Event()
    tables = [StubbornTable(site) for _ in range(TABLES)]
    with ThreadPoolExecutor(TABLES) as pool:
        playing = [pool.submit(table.play, given_up) for table in tables]
        try:
            for _ in range(KILLS):
                enough = chance.randrange(30, 150)
                wait_until(lambda enough=enough: site.metric("dominoes_moves_total") >= enough, 60)
                assert not all(match.done() for match in playing)
                site.kill()
                site.start()
            last_states = [match.result(240) for match in playing]
        finally:
            given_up.set()
    for table, last in zip(tables, last_states, strict=True):
        record = site.api(f"rooms/{table.code}/record")
        assert list(final_match(record).scores) == last["scores"]
        for state in table.shown:
            assert record["rounds"][state["round"] - 1]["moves"][: len(state["moves"])] == state["moves"]


def test_sigterm_tells_clients_to_reconnect_and_loses_nothing(start_server):
    site = start_server()
    clients = seat_guests(site)
    deal(clients)
    before = on_turn(clients).move()
    site.stop()
    assert (site.process.returncode, "Traceback" in site.log) == (0, False)
    for client in clients:
        with pytest.raises(ConnectionClosed, match="4012"):
            client.next("never")
    site.start()
    after = Client(site, clients[0].code, clients[before["seat"]].token).state
    assert after | dict.fromkeys(("now", "claim_at", "rev")) == before | dict.fromkeys(("now", "claim_at", "rev"))


def test_a_clock_stands_still_while_the_server_is_down(start_server):
    site = start_server()
    clients = seat_guests(site, turn_seconds=SHORTEST_TURN)
    deal(clients)
    deadline = clients[0].state["deadline"]
    site.kill()
    wait_until(lambda: time.time() * 1000 > deadline)
    site.start()
    turn = clients[0].state["turn"]
    waiting = Client(site, clients[0].code, clients[1 - turn].token).state
    assert 0 < waiting["deadline"] - waiting["held_until"] <= SHORTEST_TURN * 1000
    client = Client(site, clients[0].code, clients[turn].token)
    assert (client.state["seq"], client.state["events"], client.state["held_until"]) == (0, [], None)
    assert 0 < client.state["deadline"] - client.state["now"] <= SHORTEST_TURN * 1000
    assert [event["type"] for event in client.until(lambda state: state["seq"])["events"]] == ["timeout"]


SLEEPER = """
import signal, time
from dominoes_site.cli import main
from games.base import clock
signal.signal(signal.SIGUSR1, lambda *_: setattr(clock, "now", lambda: time.time_ns() // 10**6 + 3_600_000))
main()
"""


def test_a_computer_that_sleeps_for_an_hour_runs_nobodys_clock(start_server):
    site = start_server(command=[sys.executable, "-c", SLEEPER])
    clients = seat_guests(site, turn_seconds=60)
    deal(clients)
    site.process.send_signal(signal.SIGUSR1)
    woken = clients[0].next("state")
    assert (woken["events"], woken["deadline"] > woken["now"] > time.time() * 1000 + 3_000_000) == ([], True)


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="limiting another process's files needs Linux")
def test_a_full_disk_refuses_the_move_and_play_resumes_by_itself(start_server):
    site = start_server()
    clients = seat_guests(site, options={"rounds": 1})
    deal(clients)
    mover = on_turn(clients)
    # With no file allowed past its first byte, every write fails as on a full disk.
    usual = resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, (1, usual[1]))
    mover.send("move", seq=0, move=mover.state["legal"][0])
    assert mover.next("error")["code"] == "unavailable"
    assert (site.request("GET", "/healthz")[0], mover.state["seq"]) == (503, 0)
    resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, usual)
    site.wait_until_healthy()
    assert play_match(clients)["winners"]
