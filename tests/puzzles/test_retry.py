"""Trying a review's mistake again: what the page knows, what the verdict says, and who may ask."""

import json
import re

import pytest

from games.base import clock, limits
from games.engine.tiles import tile_of
from games.engine.view import seat_view
from games.models import Review, Room
from tests.support.reviews import GAMES, with_a_mistake
from tests.support.tables import guest, started

pytestmark = pytest.mark.django_db(transaction=True)


def address(room, choice):
    return f"/r/{room.code}/replay/try/{choice['round']}.{choice['move']}"


def verdict(client, page, *moves):
    return client.post(f"{page}/verdict", {"moves": moves}, "application/json")


@pytest.mark.parametrize("variant", GAMES)
def test_the_page_has_what_the_seat_knew_and_the_verdict_compares_all_three(client, variant):
    room, match, choice, third = with_a_mistake(variant)
    page, view = address(room, choice), seat_view(match, choice["seat"])
    data = client.get(page).context["data"]
    state = data["state"]
    seen = {*view.hand, *map(tile_of, view.moves), *state["rules"]["held_out"]}
    assert set(re.findall(r"\b\d+-\d+\b", json.dumps(data))) <= seen
    assert (state["moves"], state["legal"], state["scores"]) == (view.moves, view.legal, view.scores)
    assert not re.search("best|played|winners|rating", json.dumps(data))

    for name in ("best", "played"):
        said = verdict(client, page, choice[name]).json()
        assert (said["same_as"], said["weighing"], said["choice"]["cost"]) == (name, None, 4.0)
    said = verdict(client, page, third).json()
    assert said["same_as"] is None
    assert said["weighing"]["over_played"]["error"] > 0
    shown = {name: frame["moves"][-1] for name, frame in said["frames"].items()}
    assert shown == {"tried": third, "played": choice["played"], "best": choice["best"]}


def test_only_a_reviewed_mistake_of_a_match_that_can_be_replayed(client, settings, monkeypatch):
    room, _, choice, third = with_a_mistake()
    page = address(room, choice)
    assert verdict(client, page, "pass").status_code == verdict(client, page, third, third).status_code == 409
    assert verdict(client, page).status_code == 400
    other = address(room, {"round": 99, "move": 0})
    assert client.get(other).status_code == verdict(client, other, third).status_code == 404

    settings.RATE_LIMITS = True
    monkeypatch.setattr(limits, "TRIES", limits.TRIES._replace(most=1, seconds=10**9))
    assert [verdict(client, page, choice["best"]).status_code for _ in range(2)] == [200, 429]

    Review.objects.update(status="running")
    assert client.get(page).status_code == 404

    unfinished = started([guest(), guest()])
    assert client.get(address(unfinished, choice)).url == f"/r/{unfinished.code}"
    assert verdict(client, address(unfinished, choice), third).status_code == 409


def test_a_sealed_match_is_refused_as_its_replay_is(client):
    room, _, choice, third = with_a_mistake()
    Room.objects.update(sealed_until=clock.now() + clock.DAY)
    client.force_login(Room.objects.get().seats.first().player)
    assert client.get(address(room, choice)).url == client.get(f"/r/{room.code}/replay").url
    refused = verdict(client, address(room, choice), third)
    assert (refused.status_code, refused.json()) == (403, client.get(f"/r/{room.code}/replay/review").json())
