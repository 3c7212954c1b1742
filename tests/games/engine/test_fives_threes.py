import pytest

from games.engine.view import public_view
from tests.support.matches import arranged, arranged_deal, played

# Seat 0 counts 2, 4 and 6, going out with the last.
HANDS = ["2-0 4-2 6-4", "5-5 3-3 1-1"]
MOVES = "2-0 pass 4-2@2-0 pass 6-4@4-2"


def test_going_out_earns_one_more_and_leftovers_nothing():
    match = played(arranged("fives_threes", HANDS), MOVES)
    sheet = public_view(match)["sheet"]
    assert (match.scores, sheet["play"], sheet["bonus"]) == ((3, 0), [2, 0], (1, 0))
    assert sheet["items"] == [{"kind": "out", "seat": 0, "points": 1}]


@pytest.mark.parametrize(("target", "total", "phase"), [(6, 6, "finished"), (5, 3, "waiting")])
def test_the_last_tiles_count_and_its_extra_point_stand_or_fall_together(target, total, phase):
    match = played(arranged("fives_threes", HANDS, target=target), MOVES)
    match = match.deal(arranged_deal(match, ["2-0 4-2 6-4", "2-2 5-5 3-3"]))
    assert (match.turn, match.legal) == (1, ("2-2", "5-5", "3-3"))
    match = played(match, "2-2 2-0@2-2 pass 4-2@2-2 pass 6-4@4-2")
    assert (match.scores, match.phase) == ((total, 0), phase)


def test_a_partner_who_is_out_is_skipped_and_the_round_goes_on():
    hands = ["1-0 2-1 4-2", "6-6 5-5 6-5", "4-4 4-1 1-1", "3-3 5-3 6-3"]
    match = arranged("fives_threes", hands, teams=True)
    match = played(match, "1-0 pass 1-1@1-0 pass 2-1@1-1 pass pass pass 4-2@2-1 pass 4-4@4-2 pass")
    assert (match.phase, match.turn) == ("playing", 1)
    assert public_view(played(match, "pass 4-1@4-4"))["sheet"]["reason"] == "out"


def test_a_blocked_round_has_no_winner():
    sheet = public_view(played(arranged("fives_threes", ["2-0 6-6 6-5", "5-5 3-3 1-1"]), "2-0"))["sheet"]
    assert (sheet["reason"], sheet["winner"], sheet["bonus"]) == ("blocked", None, (0, 0))
