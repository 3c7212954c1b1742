"""Who leads, who wins a block, and what is paid beside the pips."""

import pytest

from games.engine.view import public_view
from tests.support.matches import arranged, arranged_deal, played

# Seat 0 lays three tiles, and nobody else can play.
ALONE = ["2-1 3-2 3-1", "6-6 5-5 4-4", "6-5 6-4 5-4", "0-0 6-0 5-0"]
ALONE_MOVES = "2-1 pass pass pass 3-2@2-1 pass pass pass 3-1@3-2"
# Seat 2 blocks it. The pips left are 10, 4, 2 and 6.
BLOCKED_MOVES = "6-5 5-3@6-5 3-2@5-3 2-1@3-2 6-6@6-5 4-1@2-1 pass 4-0@4-1 pass pass 0-0@4-0"
BLOCKED = ["6-5 6-6 5-5", "5-3 4-1 2-2", "0-0 3-2 1-1", "4-0 2-1 5-1"]


def partners(hands, moves, **options):
    return played(arranged("block", hands, teams=True, lead="lot", **options), moves)


def items(match):
    return [(item["kind"], item["seat"], item["points"]) for item in public_view(match)["sheet"]["items"]]


def next_deal(match, first=0):
    return match.deal(arranged_deal(match, ALONE, first=first))


def test_the_sheet_itemises_what_going_out_earned():
    match = partners(ALONE, ALONE_MOVES, capicua=30, chuchazo=40, early_bonus=True, pass_bonus=25, target=1000)
    sheet = public_view(match)["sheet"]
    assert items(match) == [("capicua", 0, 30), ("early", 0, 100)]
    assert (sheet["play"], sheet["bonus"]) == ([50, 0, 50, 0], (171, 0, 171, 0))
    assert match.rounds[0].points == (0, 0, 0, 0, 25, 0, 0, 0, 25)


def test_the_early_bonus_falls_over_four_rounds():
    match, paid = partners(ALONE, ALONE_MOVES, early_bonus=True, target=1000), []
    for _ in range(5):
        paid.append(sum(points for _, _, points in items(match)))
        match = played(next_deal(match), ALONE_MOVES)
    assert paid == [100, 75, 50, 25, 0]


def test_a_double_is_no_capicua_and_the_double_blank_is_a_chuchazo():
    hands, moves = ["1-0 2-1 0-0", "6-6 5-5 4-4"], "1-0 pass 2-1@1-0 pass 0-0@1-0"
    assert items(played(arranged("block", hands, lead="lot", capicua=30, chuchazo=40), moves)) == [("chuchazo", 0, 40)]


def test_a_tile_that_fits_one_way_is_no_capicua():
    hands, moves = ["1-0 2-1 3-2", "6-6 5-5 4-4"], "1-0 pass 2-1@1-0 pass 3-2@2-1"
    assert items(played(arranged("block", hands, lead="lot", capicua=30), moves)) == []


def test_a_spinners_tip_is_a_place_for_a_capicua():
    hands, moves = (
        ["1-1 2-1 3-1 4-2 4-1", "6-6 5-5 6-5 6-0 5-0"],
        "1-1 pass 2-1@1-1 pass 3-1@1-1 pass 4-2@2-1 pass 4-1@4-2",
    )
    assert items(played(arranged("block", hands, lead="lot", capicua=30, spinners="all"), moves)) == [
        ("capicua", 0, 30)
    ]
    assert items(played(arranged("block", hands, lead="lot", capicua=30), moves)) == []


def test_a_pass_bonus_that_reaches_the_target_is_all_that_is_paid():
    match = partners(ALONE, ALONE_MOVES, capicua=30, pass_bonus=25, target=50)
    assert (match.scores, match.winners, public_view(match)["sheet"]["reason"]) == ((50, 0, 50, 0), (0, 2), "target")


def test_a_blocked_round_earns_no_bonus():
    assert items(partners(BLOCKED, BLOCKED_MOVES, capicua=30, chuchazo=40, early_bonus=True)) == []


def test_opponents_who_share_the_lightest_hand_score_nothing():
    match = played(arranged("block", ["6-6 2-0 3-0", "6-5 1-1 2-1"], blocked="lightest_hand"), "6-6 6-5@6-6")
    assert (match.phase, match.scores) == ("waiting", (0, 0))


@pytest.mark.parametrize(
    ("options", "leader"),
    [
        ({"later_lead": "next_seat"}, 1),
        ({"later_lead": "round_winner", "blocked": "lightest_hand"}, 2),
        ({"later_lead": "round_winner", "blocked": "last_player"}, 2),
        ({"later_lead": "round_winner"}, 1),
        ({"later_lead": "as_first"}, 3),
    ],
)
def test_who_leads_after_a_block(options, leader):
    match = next_deal(partners(BLOCKED, BLOCKED_MOVES, **options), first=3)
    assert (match.turn, match.legal) == (leader, tuple(ALONE[leader].split()))


def test_after_a_round_that_nobody_won_the_first_leads_rule_holds():
    hands = ["6-6 2-0 3-0", "6-5 1-1 2-1"]
    match = played(arranged("block", hands, later_lead="round_winner"), "6-6 6-5@6-6")
    assert match.deal(arranged_deal(match, hands)).legal == ("6-6",)


@pytest.mark.parametrize(("left", "score"), [("1-0 2-1 1-1", 0), ("1-0 2-1 2-2", 10)])
def test_leftover_pips_must_be_enough_to_get_in(left, score):
    match = arranged("fives", ["6-6 6-4 4-3", left], drawing="never", get_in=10)
    assert played(match, "6-6 pass 6-4@6-6 pass 4-3@6-4").scores[0] == 15 + (score or 5)
    match = arranged("fives", ["4-4 6-4 6-3", left], drawing="never", get_in=10)
    assert played(match, "4-4 pass 6-4@4-4 pass 6-3@6-4").scores[0] == score
