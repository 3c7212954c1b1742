"""What the bots must get right in the games with twists of their own."""

import math
from random import Random

import pytest

from games.bots.choice import choose_move
from games.bots.levels import LEVELS
from games.bots.review import review_round
from games.engine.catalog import make_rules
from games.engine.records import write_record
from games.engine.tiles import PIPS, SUITS
from games.engine.view import seat_view
from tests.games.bots.positions import arranged, random_play


def choose(match, level):
    return choose_move(seat_view(match, match.turn), level, 1, 0.1, time_cap=math.inf)


def best_run(number, hand):
    """The length and pips of the best chain, found by trying every one."""
    runs = [(tile, best_run(PIPS[tile] - number, hand - {tile})) for tile in hand & SUITS[number]]
    return max(((1 + length, PIPS[tile] + pips) for tile, (length, pips) in runs), default=(0, 0))


@pytest.mark.parametrize("level", LEVELS)
def test_in_a_chain_a_bot_lays_its_longest_and_then_heaviest_train(level):
    for seed in range(25):
        match = next(random_play(make_rules("mexican_train", 2, {"opening": "chain"}), Random(seed)))
        seat = match.turn
        while match.turn == seat:
            match = match.play(choose(match, level))
        laid = [move.partition("@")[0] for move in match.rounds[0].moves if "@" in move]
        assert (len(laid), sum(map(PIPS.get, laid))) == best_run(12, {*laid, *match.rounds[0].position.hands[seat]})


def test_a_review_calls_a_chain_that_stopped_short_a_mistake():
    hands = ["12-4 9-4 9-8 8-7 7-6 6-5 0-0", "12-1 3-3 2-2 11-11 10-10 11-10 11-3"]
    match = arranged("mexican_train", hands, "12-4@s0 done", opening="chain", last_engine=12).stop("resigned", 1)
    (choice,) = review_round(write_record(match), 1, seed=1, effort=0.1)["choices"]
    assert (choice["best"], choice["mistake"], choice["reason"]) == ("9-4@s0", True, {"code": "broke_chain"})


@pytest.mark.parametrize("level", ["medium", "expert"])
def test_a_bot_takes_the_exact_finish_and_not_the_bigger_count(level):
    hands = ["6-6 6-0 6-3 2-2", "4-4 5-5 1-1 4-2"]
    match = arranged("fives_threes", hands, "6-6 pass", target=8)
    assert choose(match, level) == "6-0@6-6"


@pytest.mark.parametrize("level", ["medium", "expert"])
def test_a_bot_gets_rid_of_the_double_blank(level):
    hands = ["9-0 9-8 0-0 8-7 1-1", "9-1 9-2 3-3 4-4 5-5"]
    match = arranged("chicken_foot", hands, "9-0@9-9 9-1@9-9 9-8@9-9 9-2@9-9")
    assert choose(match, level) == "0-0@9-0"
