import json
from itertools import combinations
from random import Random
from statistics import fmean

import pytest

from games.bots.choice import tactics_for
from games.bots.review import review_round, summarise
from games.bots.review.reasons import reason_for
from games.engine.catalog import VARIANTS, make_rules
from games.engine.errors import DominoesError
from games.engine.records import replay, write_record
from games.engine.view import seat_view
from tests.games.bots.positions import arranged, random_play, random_rules


def review(match, effort=0.02):
    record = write_record(match)
    numbers = range(1, len(record["rounds"]) + 1)
    return summarise(record, [json.loads(json.dumps(review_round(record, number, 1, effort))) for number in numbers])


def check(match, summary):
    rules, choices = match.rules, summary["choices"]
    assert json.loads(json.dumps(summary, allow_nan=False)) == summary
    moments = {(len(at.rounds), len(at.rounds[-1].moves)): at for at in replay(write_record(match)) if at.legal}
    for choice in choices:
        moment = moments[choice["round"], choice["move"]]
        assert len(moment.legal) > 1
        assert choice["seat"] == moment.turn
        assert choice["played"] == match.rounds[choice["round"] - 1].moves[choice["move"]]
        assert choice["best"] in moment.legal
        assert choice["cost"] >= 0
        assert not choice["mistake"] or choice["cost"] > choice["error"] > 0
        assert choice["best"] != choice["played"] or (choice["cost"], choice["reason"]) == (0, None)
    for seat, total in enumerate(summary["seats"]):
        own = [choice for choice in choices if choice["seat"] == seat]
        mistakes = sorted((choice for choice in own if choice["mistake"]), key=lambda choice: -choice["cost"])
        assert [choices[index] for index in summary["costliest"][seat]] == mistakes[:3]
        assert (total["choices"], total["mistakes"]) == (len(own), len(mistakes))
        assert total["luck"] + total["play"] == pytest.approx(total["margin"])
        assert total["play"] == pytest.approx(total["others_cost"] - total["side_cost"])
        assert total["side_cost"] == pytest.approx(sum(summary["seats"][each]["cost"] for each in rules.side_of[seat]))
        for split in summary["rounds"]:
            assert split["luck"][seat] + split["play"][seat] == pytest.approx(split["margin"][seat])
        assert all(summary["seats"][partner]["play"] == total["play"] for partner in rules.side_of[seat])
    for part in ("margin", "luck", "play"):
        assert sum(total[part] for total in summary["seats"]) == pytest.approx(0, abs=0.1 * rules.seats)
    margins = [total["margin"] for total in summary["seats"]]
    assert margins.index(max(margins)) in rules.best_seats(match.scores, range(rules.seats))


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("seed", range(3))
def test_a_review_adds_up_under_random_rules(variant, seed):
    random = Random(seed)
    *_, match = random_play(random_rules(variant, random), random, 1 if variant == "mexican_train" else 2)
    summary = review(match)
    assert summary["choices"]
    check(match, summary)


def test_partners_share_their_luck_and_play():
    *_, match = random_play(make_rules("fives", 4, {"teams": True}), Random(1))
    summary = review(match)
    check(match, summary)
    assert summary["seats"][0]["play"] == -summary["seats"][1]["play"] != 0


def test_a_review_is_repeatable():
    *_, match = random_play(make_rules("fives"), Random(2))
    assert review(match) == review(match)


def missed_twenty(rival="6-4 2-0 3-0 1-0", boneyard=""):
    return arranged("fives", ["6-6 4-4 4-1 4-2", rival], "6-6 6-4@6-6 4-1@6-4", boneyard).stop("resigned", 0)


def test_a_missed_score_is_a_mistake_with_its_reason():
    summary = review(missed_twenty(), effort=0.1)
    check(missed_twenty(), summary)
    choice = summary["choices"][summary["costliest"][0][0]]
    assert (choice["move"], choice["best"]) == (2, "4-4@6-4")
    assert choice["reason"] == {"code": "missed_points", "points": 20}


def test_the_verdict_does_not_depend_on_what_the_player_could_not_see():
    assert review(missed_twenty()) == review(missed_twenty("6-4 5-5 5-1 3-1", boneyard="0-0 5-4"))


def test_in_a_stopped_round_every_mistake_counts_as_play():
    summary = review(missed_twenty())
    (cost,) = [choice["cost"] for choice in summary["choices"] if choice["cost"]]
    assert cost > 10
    assert summary["rounds"] == [{"margin": [0, 0], "luck": [cost, -cost], "play": [-cost, cost]}]


def test_a_match_stopped_before_any_choice_has_an_empty_review():
    summary = review(arranged("draw", ["6-6 4-4 4-1", "6-4 2-0 3-0"]).stop("called_off"))
    assert summary["choices"] == []
    figures = ("margin", "luck", "play", "mistakes", "choices", "cost", "side_cost", "others_cost")
    assert summary["seats"] == [dict.fromkeys(figures, 0)] * 2


@pytest.mark.parametrize("number", [0, 2])
def test_a_round_that_was_not_played_is_refused(number):
    with pytest.raises(DominoesError, match=f"no round {number}"):
        review_round(write_record(missed_twenty()), number, 1)


TRAIN_RIVAL = "12-0 1-0 2-0 3-0"
OPENING = "12-5@s0 12-0@s1"


@pytest.mark.parametrize(
    ("match", "played", "best", "reason"),
    [
        (
            arranged("draw", ["6-6 6-5 6-0 1-1", "6-1 2-0 3-0 4-0"], "6-6 6-1@6-6"),
            "6-0@6-6",
            "6-5@6-6",
            {"code": "kept_heavy", "points": 11},
        ),
        (
            arranged("block", ["6-6 6-3 6-4 4-2", "6-1 2-0 3-0 4-0"], "6-6 6-1@6-6"),
            "6-3@6-6",
            "6-4@6-6",
            {"code": "lost_options"},
        ),
        (
            arranged("block", ["6-6 6-1 3-1 6-2 2-1", "2-0 3-0 4-0 5-0 5-4"], "6-6 pass 6-1@6-6 pass 6-2@6-6 2-0@6-2"),
            "3-1@6-1",
            "2-1@6-1",
            None,
        ),
        (
            arranged("mexican_train", ["12-5 5-5 12-7 5-1", TRAIN_RIVAL], f"{OPENING} 12-7@p0 1-0@s1"),
            "5-1@s0",
            "5-5@s0",
            {"code": "missed_out"},
        ),
        (
            arranged("mexican_train", ["12-5 5-5 12-7 9-8", TRAIN_RIVAL], OPENING),
            "5-5@s0",
            "12-7@p0",
            {"code": "left_double"},
        ),
        (
            arranged("mexican_train", ["12-5 6-5 5-4 4-3", TRAIN_RIVAL], OPENING),
            "6-5@s0",
            "5-4@s0",
            {"code": "broke_chain"},
        ),
        (
            arranged("mexican_train", ["9-8 7-6 5-4 3-2", TRAIN_RIVAL], "draw pass 12-0@s1 draw", "11-11 12-9"),
            "12-9@p0",
            "12-9@s0",
            {"code": "left_marked"},
        ),
        (
            arranged("block", ["6-6 6-1 1-1 3-1 4-4", "2-0 3-0 4-0 5-0 5-4"], "6-6 pass 6-1@6-6 pass"),
            "3-1@6-1",
            "1-1@6-1",
            {"code": "missed_block"},
        ),
    ],
)
def test_reasons(match, played, best, reason):
    assert {played, best} <= set(match.legal)
    assert reason_for(tactics_for(seat_view(match, match.turn)), played, best) == reason


def test_points_given_away_are_the_mean_best_reply_over_every_hand_that_the_rival_could_hold():
    match = arranged("fives", ["6-6 5-4 4-1 4-2 4-0", "6-4 2-0 3-0 5-0 1-0"], "6-6 6-4@6-6")
    rules, table = match.rules, match.play("5-4@6-4").rounds[-1].position.table
    tactics = tactics_for(seat_view(match, 0))
    replies = [
        max(rules.points_for(table, reply) for reply in rules.legal_moves(hand, table, 1, False))
        for hand in combinations(tactics.knowledge.unseen, 4)
    ]
    assert tactics.features("5-4@6-4")["reply"] == pytest.approx(fmean(replies))
    assert reason_for(tactics, "5-4@6-4", "4-1@6-4") == {"code": "gave_points", "points": round(fmean(replies))}


def test_where_the_last_tile_goes_is_no_choice_unless_it_scores():
    hands, moves = ["6-6 6-5 5-4", "6-4 6-0 2-0"], "6-6 6-4@6-6 6-5@6-6 6-0@6-6"
    for variant, is_choice in (("draw", False), ("fives", True)):
        summary = review(arranged(variant, hands, f"{moves} 5-4@6-4"))
        assert any(choice["move"] == 4 for choice in summary["choices"]) == is_choice
