from random import Random

import pytest

from games.engine.catalog import make_rules
from games.engine.tiles import pips_in
from games.engine.view import public_view
from tests.support.matches import random_match


@pytest.mark.parametrize("love", [True, False])
@pytest.mark.parametrize(("seats", "teams"), [(2, False), (3, False), (4, False), (4, True)])
def test_totals_and_leads_agree_with_a_tally_kept_beside_the_engine(seats, teams, love):
    rules, wipes = make_rules("six_love", seats, {"teams": teams, "love": love, "target": 3}), 0
    side = [seat % 2 if teams else seat for seat in range(seats)]
    for seed in range(8):
        totals, winner, was_tied = [0] * seats, None, False
        for match in random_match(Random(seed), rules):
            hands = match.rounds[-1].position.hands
            if not match.rounds[-1].moves:
                assert not match.rounds[-1].position.boneyard
                must_lead_six = was_tied or not any(totals)
                assert match.legal == (("6-6",) if must_lead_six else hands[winner])
            elif match.phase != "playing":
                held = [pips_in(hand) if hand else -1 for hand in hands]
                lightest = [seat for seat in range(seats) if held[seat] == min(held)]
                stake, winner, was_tied = 1 + was_tied, lightest[0], len({side[seat] for seat in lightest}) > 1
                if not was_tied:
                    totals = [total + stake * (side[seat] == side[winner]) for seat, total in enumerate(totals)]
                if love and all(totals):
                    totals, wipes = [0] * seats, wipes + 1
                assert list(match.scores) == totals
                assert (match.phase == "finished") == (max(totals) >= 3)
    assert bool(wipes) == love


def test_a_wipe_is_itemised_and_the_pad_falls():
    rules = make_rules("six_love", 4, {"teams": True})
    match = next(match for match in random_match(Random(1), rules) if match.pad and min(match.pad[-1]) < 0)
    sheet, before = public_view(match)["sheet"], match.rounds[-1].opening_scores
    assert [item["kind"] for item in sheet["items"]] == ["round", "wipe", "wipe"]
    for seat in (0, 1):
        itemised = sum(item["points"] for item in sheet["items"] if item["seat"] % 2 == seat)
        assert itemised == sheet["bonus"][seat] == match.pad[-1][seat] == -before[seat]


def test_three_play_without_the_double_blank():
    assert make_rules("six_love", 3).traits(1)["held_out"] == ("0-0",)


@pytest.mark.parametrize("variant", ["six_love", "fives_threes"])
def test_a_match_ends_after_two_hundred_rounds(variant):
    assert [make_rules(variant).is_match_over(rounds, (1, 0)) for rounds in (199, 200)] == [False, True]
