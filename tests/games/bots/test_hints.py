"""A hint's reason is checked against the engine, and against every move that it is said to beat."""

from collections import Counter

import pytest

from games.bots.choice import choose_move, tactics_for
from games.bots.review.hints import explain, hint_for
from games.bots.review.reasons import CODES, true_reasons
from games.engine.catalog import VARIANTS
from games.engine.tiles import PIPS, tile_of
from games.engine.view import seat_view
from tests.games.bots.positions import arranged, some_choices
from tests.support.server import ROOT


def hint(match):
    return hint_for(seat_view(match, match.turn), "expert", seed=1, effort=0)


def rivals(match, move, than):
    if than == "every_move":
        return [other for other in match.legal if other != move]
    if than == "every_tile":
        return [other for other in match.legal if tile_of(other) != tile_of(move)]
    return [than]


def scored(match, move):
    return match.play(move).rounds[-1].points[-1]


@pytest.mark.parametrize("variant", list(VARIANTS))
def test_every_reason_is_true_of_the_moves_that_it_names(variant):
    seen = Counter()
    for match in (match for seed in range(3) for match in some_choices(variant, seed, 8)):
        view = seat_view(match, match.turn)
        move, reason = hint(match)
        assert move == choose_move(view, "expert", 1, 0)
        seen[reason["code"]] += 1
        if reason["code"] == "alike":
            assert {tile_of(other) for other in match.legal} == {tile_of(move)}
            assert {scored(match, other) for other in match.legal} == {scored(match, move)}
        if reason["code"] not in CODES:
            continue
        beaten = rivals(match, move, reason["than"])
        assert beaten
        for other in beaten:
            assert reason["code"] in [each["code"] for each in true_reasons(tactics_for(view), other, move)]
        if reason["code"] == "missed_points":
            assert reason["points"] == scored(match, move) - max(scored(match, other) for other in beaten)
        if reason["code"] == "kept_heavy":
            assert reason["points"] == PIPS[tile_of(move)] > max(PIPS.get(tile_of(other), 0) for other in beaten)
    assert seen.keys() & set(CODES)


def test_a_forced_move_and_like_places_are_said_to_be_so():
    assert hint(arranged("draw", ["6-6 2-1 3-1", "5-4 2-0 3-0"])) == ("6-6", {"code": "forced"})
    assert hint(arranged("draw", ["6-6 2-1 3-1", "5-4 2-0 3-0"], "6-6")) == ("draw", {"code": "forced"})
    both_fours = arranged("block", ["6-6 6-5 4-1 2-2", "6-4 5-4 2-0 3-0"], "6-6 6-4@6-6 6-5@6-6 5-4@6-5")
    assert len(both_fours.legal) == 2
    assert hint(both_fours).reason == {"code": "alike"}


def test_a_lead_in_points_is_over_the_best_of_the_rest():
    match = arranged("fives", ["6-6 4-3 6-1 4-2 0-0", "6-4 2-0 3-0 5-0 1-0"], "6-6 6-4@6-6")
    assert {move: scored(match, move) for move in match.legal} == {"4-3@6-4": 15, "6-1@6-6": 5, "4-2@6-4": 0}
    assert hint(match) == ("4-3@6-4", {"code": "missed_points", "than": "every_move", "points": 10})


def test_a_move_with_nothing_plain_in_its_favour_is_given_no_reason():
    match = arranged("draw", ["6-6 6-5 6-4", "6-0 2-0 3-0"], "6-6 6-0@6-6")
    assert explain(tactics_for(seat_view(match, 0)), "6-4@6-6") == {"code": "judgement"}


def test_an_opening_chain_is_named_whole_and_can_be_laid():
    match = arranged("mexican_train", ["12-1 12-7 7-3 3-3 9-3 5-5", "2-0 4-0 6-0 8-0 10-0 11-0"], opening="chain")
    chain = ("12-7", "7-3", "3-3", "9-3")
    for laid, tile in enumerate(chain[:-1]):
        assert hint(match) == (f"{tile}@s0", {"code": "chain", "tiles": chain[laid:]})
        match = match.play(f"{tile}@s0")
    assert hint(match).move == "9-3@s0"
    assert hint(match.play("9-3@s0")) == ("done", {"code": "forced"})


def test_every_code_has_its_words():
    words = (ROOT / "static/js/board/reasons.js").read_text(encoding="utf-8")
    assert [code for code in CODES if f'case "{code}"' not in words] == []
