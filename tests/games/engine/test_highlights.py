"""The best play and the course of a match."""

from random import Random

import pytest

from games.engine.highlights import Play, best_play, course
from games.engine.tiles import pips_in
from tests.support.matches import arranged, played, random_match


def test_the_best_play_is_the_tile_that_scored_most():
    match = arranged("fives", ["5-5 6-1 2-1", "5-0 3-2 4-3"], rounds=1, lead="lot", lead_scores=True)
    match = played(match, "5-5").stop("resigned", 0)
    assert best_play(match) == Play(1, 1, 0, "5-5", 10, "scored")


def test_going_out_counts_what_the_round_brought():
    match = arranged("block", ["6-6 5-4 3-2", "6-5 4-3 2-1"], rounds=1, lead="lot")
    match = played(match, "6-6 6-5@6-6 5-4@6-5 4-3@5-4 3-2@4-3")
    assert best_play(match) == Play(1, 5, 0, "3-2", 3, "out")
    of, steps = course(match)
    assert of == "pips"
    assert [step.values for step in steps] == [(26, 21), (14, 21), (14, 10), (5, 10), (5, 3), (0, 3)]


def test_a_match_that_was_given_up_at_once_has_neither():
    match = arranged("fives", ["5-5 6-1 2-1", "5-0 3-2 4-3"]).stop("resigned", 0)
    assert (best_play(match), course(match)) == (None, None)


@pytest.mark.parametrize("seed", range(60))
def test_both_agree_with_the_record_in_any_game(seed):
    *_, match = random_match(Random(seed))
    rules, best, drawn = match.rules, best_play(match), course(match)
    if drawn and drawn.of == "totals":
        assert (drawn.steps[0].values, drawn.steps[-1].values) == (match.rounds[0].opening_scores, match.scores)
    elif drawn:
        hands = match.rounds[0].position.hands
        assert drawn.steps[-1].values == tuple(sum(pips_in(hands[seat]) for seat in side) for side in rules.side_of)
    most_in_play = max(points for each in match.rounds for points in (0, *each.points))
    assert (best.points if best else 0) >= most_in_play
    if best:
        its_round = match.rounds[best.round - 1]
        assert its_round.moves[best.move - 1].startswith(best.tile)
        assert its_round.movers[best.move - 1] == best.seat
        if best.kind in ("out", "left"):
            assert not its_round.position.hands[best.seat]
        if best.kind == "left":
            assert best.points == sum(its_round.earned) - its_round.earned[best.seat]
        else:
            assert best.points <= its_round.earned[best.seat]
