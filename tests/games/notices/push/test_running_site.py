"""Real servers and sockets, with the stand-in service."""

import sqlite3
from contextlib import closing

import pytest

from tests.support.sockets import Client, deal, on_turn, seat_guests
from tests.support.stand_ins.push_service import SILENCE, PushService
from tests.support.waiting import wait_until

pytestmark = pytest.mark.long


@pytest.fixture
def service():
    with PushService() as running:
        yield running


@pytest.fixture
def site(start_server, service):
    server = start_server(DOMINOES_PUSH_ORIGINS=f"https://push.example, {service.origin}")
    yield server
    assert "Traceback" not in server.log, server.log


def subscribed(site, service, client):
    device = service.device(site.api("push/key")["key"])
    assert site.request("POST", "/api/v1/push/subscriptions", device.subscription, client.token)[0] == 201
    return device


def duel(site):
    """The player who is to lead, and the other."""
    deal(clients := seat_guests(site, social=True))
    leader = on_turn(clients)
    return leader, clients[1 - clients.index(leader)]


def hide(client, is_hidden=True):
    client.send("attention", away=False, hidden=is_hidden)
    client.send("ping")
    client.next("pong")


def test_a_hidden_page_and_one_that_closes_as_its_turn_begins_are_told(site, service):
    ada, bo = duel(site)
    adas, bos = subscribed(site, service, ada), subscribed(site, service, bo)
    hide(bo)
    ada.move()
    assert bos.wait_for(1)["url"] == f"{site.url}/r/{bo.code}"
    with Client(site, bo.code, social=True) as watcher:
        assert watcher.next("presence")["online"] == [0, 1], "a hidden page keeps its place"
    # He has been told of this turn, so looking at it and away again is no news.
    hide(bo, False)
    hide(bo)
    while on_turn([ada, bo]) is bo:
        bo.move()
    assert adas.requests == []
    ada.close()
    assert (adas.wait_for(1)["title"], bos.titles) == ("Your turn", ["Your turn"])


def test_a_silent_device_holds_up_neither_the_move_nor_another_device_and_a_crash_loses_nothing(site, service):
    ada, bo = duel(site)
    silent, prompt = subscribed(site, service, bo), subscribed(site, service, bo)
    silent.answers += [SILENCE] * 9
    hide(bo)
    ada.move()
    prompt.wait_for(1)
    wait_until(lambda: silent.requests)
    assert "did not answer" not in site.log
    with closing(sqlite3.connect(site.data_dir / "dominoes.sqlite3", isolation_level=None)) as database:
        wait_until(lambda: database.execute("SELECT count(*) FROM games_outboxentry").fetchone() == (1,))
        site.kill()
        # As if the time had passed for which a dead process holds its entry.
        database.execute("UPDATE games_outboxentry SET due_at = 0")
    silent.answers.clear()
    site.start()
    assert (silent.wait_for(1)["title"], prompt.titles) == ("Your turn", ["Your turn"])
