"""A player's own mistakes as puzzles: which come back, when, and to whom."""

import json
import re

import pytest

from dominoes_site.progress import practice
from dominoes_site.progress.models import Mistake
from games.live import housekeeping, review_queue
from games.models import Player
from tests.progress.helpers import choice, reviewed
from tests.support.results import quick_match
from tests.support.reviews import with_a_mistake
from tests.support.tables import guest
from tests.support.visitors import browser_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def made(fake_clock):
    """A mistake's address, its review's choice, and its player."""
    room, _, mistake, _ = with_a_mistake()
    review_queue.announce_some()
    return f"/mistakes/{Mistake.objects.get().pk}", mistake, Player.objects.get(pk=room.player_ids[mistake["seat"]])


def tried(browser, page, move):
    return browser.post(f"{page}/verdict", {"moves": [move]}, "application/json")


def test_it_comes_back_at_growing_intervals_until_it_is_learnt(made, fake_clock):
    page, mistake, player = made
    browser = browser_of(player)
    for days, move, said in (
        (1, "best", "in 3 days"),
        (3, "played", "in 1 day"),
        (1, "best", "in 3 days"),
        (3, "best", "in 7 days"),
        (7, "best", "will not come back"),
    ):
        fake_clock.advance(-1, days=days)
        assert browser.get("/mistakes").url == f"/players/{player.public_id}#progress"
        fake_clock.advance(1)
        assert browser.get("/mistakes").url == page
        assert said in tried(browser, page, mistake[move]).json()["standing"]
        assert "just for practice" in tried(browser, page, mistake["best"]).json()["standing"]
    fake_clock.advance(days=30)
    assert practice.due_ids(player.pk) == []
    list(housekeeping.pieces())
    assert not Mistake.objects.exists()


def test_pages_lead_to_it_only_when_it_is_due(made, fake_clock):
    _, _, player = made
    browser, paths = browser_of(player), ("/", "/puzzles", f"/players/{player.public_id}")
    assert ['href="/mistakes"' in browser.get(path).text for path in paths] == [False] * 3
    fake_clock.advance(days=1)
    assert ["1 to try again today" in browser.get(path).text for path in paths] == [True] * 3


def test_it_is_its_players_alone_and_gives_nothing_away(made, fake_clock, client):
    page, mistake, player = made
    browser, replay = browser_of(player), f"/r/{Mistake.objects.get().review.room.code}/replay"
    fake_clock.advance(days=1)
    data = browser.get(page).context["data"]
    assert data == client.get(f"{replay}/try/{mistake['round']}.{mistake['move']}").context["data"]
    assert not re.search("best|played|cost|reason", json.dumps(data))
    for other in (client, browser_of(guest())):
        assert other.get(page).status_code == tried(other, page, mistake["best"]).status_code == 404
    assert ["#progress" in each.get(replay).text for each in (browser, client)] == [True, False]
    assert client.get("/mistakes").url == "/puzzles"
    assert browser.get(f"/mistakes/{10**30}").status_code == 404
    assert [tried(browser, page, move).status_code for move in ("pass", "nonsense")] == [409, 400]
    assert Mistake.objects.get().tried_at == 0


def test_only_a_few_clear_ones_are_kept_and_fewer_are_offered(fake_clock, monkeypatch):
    monkeypatch.setattr(practice, "MOST_UNTRIED", 7)
    ada, rooms = guest(), []
    costs = [choice(0, 0, 30, error=25), choice(1, 0, 2), choice(2, 0, 9), choice(3, 0, 8), choice(4, 0, 7)]
    for _ in range(3):
        fake_clock.advance(1)
        rooms.append(quick_match([ada], bots=["easy"]))
        reviewed(rooms[-1], costs)
    kept = Mistake.objects.order_by("pk").values_list("review", "move")
    assert list(kept) == [(rooms[0].id, 2), *((room.id, move) for room in rooms[1:] for move in (2, 3, 4))]

    fake_clock.advance(days=1)
    first_day = practice.due_ids(ada.pk)
    assert [kept.get(pk=pk)[0] for pk in first_day] == [rooms[2].id] * 3 + [rooms[1].id] * 2
    for done, pk in enumerate(first_day, 1):
        practice.note_try(Mistake.objects.get(pk=pk), is_right=done > 1)
        assert practice.due_ids(ada.pk) == first_day[done:]
    fake_clock.advance(days=1)
    missed, *untried = practice.due_ids(ada.pk)
    assert (missed, len(untried)) == (first_day[0], 2)
