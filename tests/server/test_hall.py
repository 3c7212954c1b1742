"""Three hundred people behind one address, with limits on. The clock stands still, so it all falls in one window."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.test import Client
from websockets.asyncio.client import connect

from games.base import limits
from games.base.names import new_code
from games.models import Player, Room
from games.storage import finding
from tests.support.tables import dealt, send
from tests.support.visitors import PASSWORD, who

HALL = 300
pytestmark = pytest.mark.long


def expect(response, status):
    assert response.status_code == status, response.request
    return response


def arrive(number):
    """From a chat app's own browser first, as a guest. Then they sign up in their real one, and fumble the password."""
    expect(Client().post("/", {"game": "draw", "level": "easy"}), 302)
    browser, name = Client(), f"Player {number}"
    expect(browser.post("/signup", {"username": name, "password": PASSWORD, "email": f"p{number}@example.org"}), 302)
    second_device = Client()
    expect(second_device.post("/login", {"username": name, "password": "oops"}), 200)
    expect(second_device.post("/login", {"username": name, "password": PASSWORD}), 302)
    if number % 3 == 0:
        expect(Client().post("/reset", {"email": f"p{number}@example.org"}), 302)
    return browser


def play(host, friend):
    """The friend mistypes the code, both ask for a rematch, and one for a review."""
    code = expect(host.post("/", {"game": "draw"}), 302).url.rpartition("/")[2]
    for typed in ("", code[:-1], new_code(), new_code()):
        expect(friend.get("/join", {"code": typed}), 404)
    expect(friend.get("/join", {"code": code}), 302)
    expect(friend.post(f"/r/{code}/join"), 302)
    send(dealt(finding.room_state(code)), who(friend), "resign")
    rematch = expect(host.post(f"/r/{code}/rematch", {"preset": "draw"}), 302).url
    expect(friend.post(f"/r/{code}/rematch", {"preset": "draw"}), 409)
    expect(friend.post(f"{rematch}/join"), 302)
    expect(friend.post(f"/r/{code}/replay/review"), 200)


@pytest.mark.django_db
def test_a_hall_gets_through_an_evening(settings, fake_clock, monkeypatch):
    settings.RATE_LIMITS = settings.MAIL_CONFIGURED = True
    spent, spend = [], limits.Rate.spend
    monkeypatch.setattr(limits.Rate, "spend", lambda rate, key: spent.append(rate) or spend(rate, key))
    hall = [arrive(number) for number in range(HALL)]
    for host, friend in zip(hall[::2], hall[1::2], strict=True):
        play(host, friend)
    assert Player.objects.filter(is_guest=False).count() == HALL
    assert spent.count(limits.CONFIRMATIONS_AN_ADDRESS) == HALL
    assert spent.count(limits.ROOMS) == Room.objects.count() == 2 * HALL
    assert spent.count(limits.REVIEWS) == HALL // 2


def test_everyone_in_a_hall_can_have_two_pages_open(start_server):
    site = start_server(DOMINOES_RATE_LIMITS="on")
    code = site.api("rooms", {"variant": "draw"}, site.guest())["code"]

    async def open_pages():
        pages = [await connect(f"ws://127.0.0.1:{site.port}/ws/v1/rooms/{code}", proxy=None) for _ in range(2 * HALL)]
        first_messages = [json.loads(await page.recv())["type"] for page in pages]
        await asyncio.gather(*(page.close() for page in pages))
        return first_messages

    # In a thread of its own, since a browser test may have left a loop running in this one.
    with ThreadPoolExecutor(1) as thread:
        assert set(thread.submit(asyncio.run, open_pages()).result()) == {"state"}
