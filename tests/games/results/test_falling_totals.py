"""Six Love takes points away, and all that is stored or told of a match must follow."""

import pytest

from games.bots.review import review_round, summarise
from games.engine.records import write_record
from games.models import MatchScore, RoundScore, Standing
from tests.support.seeds import use_seed
from tests.support.tables import finished, guest, started

pytestmark = pytest.mark.django_db


@pytest.fixture
def wiped():
    use_seed(2)
    room = finished(started([guest("Ada"), guest("Ben")], "six_love", options={"target": 3}))
    assert min(map(min, room.match.pad)) < 0
    return room


def test_the_rows_of_each_round_add_up_to_the_totals(wiped):
    for score in MatchScore.objects.filter(room=wiped.id):
        points = list(RoundScore.objects.filter(room=wiped.id, seat=score.seat).values_list("points", flat=True))
        assert points == [line[score.seat] for line in wiped.match.pad]
        assert sum(points) == score.total
    assert sorted(Standing.objects.filter(board="six_love", period="ever").values_list("wins", flat=True)) == [0, 1]


def test_the_chart_falls_with_the_totals_and_no_tile_is_singled_out(wiped, client):
    summary = client.get(f"/r/{wiped.code}/summary").json()
    assert summary["best_play"] is None
    steps = summary["course"]["steps"]
    assert [step["values"] for step in steps[1:]] == [list(each.position.scores) for each in wiped.match.rounds]


def test_the_reviews_margins_add_up_to_the_final_lead(wiped):
    record, scores = write_record(wiped.match), wiped.match.scores
    rounds = [review_round(record, number, 1, effort=0.005) for number in range(1, len(record["rounds"]) + 1)]
    assert summarise(record, rounds)["seats"][0]["margin"] == scores[0] - scores[1]
