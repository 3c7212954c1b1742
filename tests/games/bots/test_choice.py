import itertools
import math
import os
import subprocess
import sys
from random import Random

import pytest

from games.bots import choice
from games.bots.choice import choose_move, tactics_for
from games.bots.expert import search
from games.bots.expert.tactics.base import fitted_weights
from games.bots.expert.tactics.chains import ChainPlan, longest_chain
from games.bots.levels import LEVELS
from games.engine.catalog import VARIANTS, make_rules
from games.engine.errors import DominoesError
from games.engine.tiles import PIPS, SUITS, full_set
from games.engine.view import seat_view
from tests.games.bots.positions import arranged, random_play, some_choices, with_hidden


def choose(match, level, seed=1, effort=0.05):
    return choose_move(seat_view(match, match.turn), level, seed, effort, time_cap=math.inf)


def with_hidden_tiles_swapped(match, random):
    position = match.rounds[-1].position
    hidden = [tile for seat, hand in enumerate(position.hands) if seat != match.turn for tile in hand]
    hidden += position.boneyard
    random.shuffle(hidden)
    hands = tuple(
        hand if seat == match.turn else tuple(hidden.pop() for _ in hand) for seat, hand in enumerate(position.hands)
    )
    swapped = match.rounds[-1]._replace(position=with_hidden(match.rules, position, hands, tuple(hidden)), deal=None)
    return match._replace(rounds=(*match.rounds[:-1], swapped))


@pytest.fixture
def playouts(monkeypatch):
    """The length of every playout that the search makes."""
    lengths, play_out = [], search.play_out

    def counted(*arguments):
        playout = play_out(*arguments)
        lengths.append(playout.steps)
        return playout

    monkeypatch.setattr(search, "play_out", counted)
    return lengths


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_level_moves_legally_under_random_rules(variant):
    for seed in range(20):
        for match in some_choices(variant, seed, 4):
            for level in LEVELS:
                assert choose(match, level, seed) in match.legal
            assert choose(match, "expert", seed, effort=0) in match.legal


def test_partners_move_legally_in_every_seat():
    for variant in ("draw", "fives", "block"):
        for match in random_play(make_rules(variant, 4, {"teams": True}), Random(variant)):
            assert not match.legal or choose(match, "expert") in match.legal


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_choice_stays_the_same_when_hidden_tiles_are_swapped(variant):
    for seed in range(6):
        for match in some_choices(variant, seed, 3):
            swapped = with_hidden_tiles_swapped(match, Random(seed))
            for level in LEVELS:
                assert choose(swapped, level, seed) == choose(match, level, seed)


def test_a_seed_gives_the_same_moves_in_any_process():
    program = (
        "from tests.games.bots.test_choice import *;"
        "print([choose(match, level) for variant in VARIANTS for seed in range(4)"
        " for match in some_choices(variant, seed, 3) for level in LEVELS])"
    )
    printed = {
        subprocess.check_output([sys.executable, "-c", program], env={**os.environ, "PYTHONHASHSEED": hash_seed})
        for hash_seed in "12"
    }
    assert len(printed) == 1


def test_a_forced_move_takes_no_thought(monkeypatch):
    monkeypatch.delattr(choice, "tactics_for")
    assert choose(arranged("draw", ["6-6 6-1 6-2", "1-0 2-0 3-0"]), "expert") == "6-6"


def open_lead():
    return arranged("draw", ["6-5 4-3 2-1 6-4 5-3", "1-0 2-0 3-0 4-0 5-0"], lead="lot")


@pytest.mark.parametrize("effort", [0, 0.05, 0.2])
def test_effort_scales_the_work(playouts, effort):
    choose(open_lead(), "expert", effort=effort)
    budget = effort * tactics_for(seat_view(open_lead(), 0)).search_steps()
    assert budget / 2 <= sum(playouts) <= budget + sum(playouts[-5:])


def test_the_search_stops_at_the_time_cap(playouts, monkeypatch):
    clock = type("Clock", (), {"monotonic": staticmethod(itertools.count(0, 0.1).__next__)})
    monkeypatch.setattr(search, "time", clock)
    monkeypatch.setattr(choice, "time", clock)
    assert choose_move(seat_view(open_lead(), 0), "expert", 1) in open_lead().legal
    assert len(playouts) == 2 * len(open_lead().legal)


def test_an_unknown_level_or_a_seat_not_to_move_is_refused():
    with pytest.raises(DominoesError, match="level: must be one of"):
        choose(open_lead(), "wizard")
    with pytest.raises(DominoesError, match="seat 1 has no move"):
        choose_move(seat_view(open_lead(), 1), "easy", 1)


@pytest.mark.parametrize(("level", "effort"), [("medium", 0), ("expert", 0), ("expert", 1)])
def test_a_large_score_is_taken(level, effort):
    match = arranged("fives", ["6-6 4-4 4-1", "6-4 2-0 3-0"], "6-6 6-4@6-6")
    assert choose(match, level, effort=effort) == "4-4@6-4"


@pytest.mark.parametrize("level", ["medium", "expert"])
def test_a_train_starts_with_its_longest_chain(level):
    match = arranged("mexican_train", ["12-11 12-1 2-1 3-2 4-3", "5-0 6-0 7-0 8-0 9-0"])
    assert choose(match, level) == "12-1@s0"


def test_the_chain_is_as_long_as_any():
    def longest(number, tiles):
        return max((1 + longest(PIPS[tile] - number, tiles - {tile}) for tile in tiles & SUITS[number]), default=0)

    random = Random(1)
    for _ in range(100):
        hand = tuple(random.sample(full_set(6), 8))
        number, chain = 6, longest_chain(6, hand)
        assert len(set(chain)) == len(chain) == longest(6, set(hand))
        for tile in chain:
            assert tile in SUITS[number]
            number = PIPS[tile] - number


def test_a_plan_follows_its_chain_and_takes_in_a_drawn_tile():
    plan = ChainPlan()
    assert plan.chain(6, ("6-1", "2-1", "5-4")) == ("6-1", "2-1")
    assert plan.chain(1, ("2-1", "5-4")) == ("2-1",)
    assert plan.chain(1, ("2-1", "5-4", "4-2")) == ("2-1", "4-2", "5-4")
    assert plan.chain(1, ("2-1", "5-4")) == ("2-1",)


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_weights_were_fitted_to_the_present_features(variant):
    match = next(match for match in random_play(make_rules(variant), Random(1)) if len(match.legal) > 1)
    features = tactics_for(seat_view(match, match.turn)).features(match.legal[0])
    assert {standing: set(weights) for standing, weights in fitted_weights()[variant].items()} == {
        "ahead": set(features),
        "behind": set(features),
    }
