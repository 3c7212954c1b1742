"""What the replay's addresses give away, and to whom."""

import re
from typing import get_args

import pytest
from django.utils import translation

from dominoes_site.play.views.replay import turning_point_in_words
from games.base import limits
from games.engine.records import replay, write_record
from games.engine.turning_point import Kind, TurningPoint
from games.models import Review
from games.rooms import leaving, voting
from tests.support.tables import act, dealt, finished, guest, round_played, seated, started

pytestmark = pytest.mark.django_db(transaction=True)


def players(count=2):
    return [guest(f"Player {number}") for number in range(count)]


def test_an_unfinished_match_shows_no_hands(client):
    room = dealt(round_played(started(players(), "draw")))
    assert client.get(f"/r/{room.code}/replay").url == f"/r/{room.code}"
    base = f"/r/{room.code}/replay"
    for response in (client.get(f"{base}/rounds/2"), client.get(f"{base}/review"), client.post(f"{base}/review")):
        assert response.status_code == 409
        assert response.json() == {"code": "illegal", "message": "Only a finished match can be replayed."}


def test_a_room_that_was_never_dealt_has_no_replay(client):
    people = players()
    room = act(seated(people), voting.call_off, people[0])
    assert client.get(f"/r/{room.code}/replay").url == f"/r/{room.code}"
    assert client.get("/r/NOSUCH/replay").status_code == 404


def test_frames_and_the_chart_follow_the_record(client):
    room = finished(seated(players(4), "fives", options={"teams": True, "rounds": 3}))
    positions = [match.rounds[-1].position for match in replay(write_record(room.match))]
    rounds = [client.get(f"/r/{room.code.lower()}/replay/rounds/{number}").json()["frames"] for number in (1, 2, 3)]
    assert [(frame["hands"], frame["scores"]) for frames in rounds for frame in frames] == [
        (list(map(list, position.hands)), list(position.scores)) for position in positions
    ]
    changes = client.get(f"/r/{room.code}/replay").context["replay"]["changes"]
    assert changes[-1]["scores"] == room.match.scores
    for change in changes:
        assert list(change["scores"]) == rounds[change["round"] - 1][change["move"]]["scores"]
    for number in (0, 4):
        assert client.get(f"/r/{room.code}/replay/rounds/{number}").json()["code"] == "not_found"


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("kind", get_args(Kind))
def test_every_kind_of_turning_point_has_a_sentence_that_lacks_only_the_names(kind, language):
    with translation.override(language):
        words = turning_point_in_words(TurningPoint(kind, 7, 7, (0, 2), 35))
    assert "7" in words
    assert re.findall(r"%\S*s", words) == ([] if kind == "called_off" else ["%(name)s"])


def test_a_match_resigned_before_any_move_has_one_frame(client):
    people = players()
    room = act(started(people), leaving.resign, people[0])
    assert client.get(f"/r/{room.code}/replay").status_code == 200
    played = client.get(f"/r/{room.code}/replay/rounds/1").json()
    assert (len(played["frames"]), played["sheet"]["reason"]) == (1, "stopped")


def test_only_a_post_starts_a_review_and_only_a_new_one_counts_to_the_limit(client, settings, monkeypatch):
    first, second = (finished(seated(players(), "fives", options={"rounds": 1})) for _ in range(2))
    settings.RATE_LIMITS = True
    monkeypatch.setattr(limits, "REVIEWS", limits.REVIEWS._replace(most=1, seconds=10**9))
    assert client.get(f"/r/{first.code}/replay/review").json()["status"] == "none"
    for _ in range(2):
        assert client.post(f"/r/{first.code}/replay/review").json()["status"] == "queued"
    assert client.post(f"/r/{second.code}/replay/review").status_code == 429
    assert Review.objects.count() == 1
