"""The simulator is held to the engine: the same choices at every turn, the same end and the same scores."""

from random import Random

import numpy as np
import pytest

from games.bots.expert.tactics.chains import longest_chain
from games.bots.master import suits
from games.bots.master.features import features_of, longest_chains
from games.bots.master.line_rounds import LineRounds
from games.bots.master.train_rounds import TrainRounds
from games.engine.catalog import make_rules
from games.engine.dealing import random_deal
from games.engine.match import Match
from games.engine.tiles import DRAW, HALVES, PASS, full_set, tile_of


def random_rules(random, variant):
    if variant == "mexican_train":
        seats, highest = random.choice([(2, 12), (2, 6), (3, 6), (4, 6), (4, 9), (8, 12)])
        options = {"set": highest, "first_engine": 3, "double_blank": random.choice([0, 50])}
        return make_rules(variant, seats, options | {"public_trains": random.randint(1, max(1, 8 - seats))})
    seats = random.choice([2, 2, 3, 4, 4])
    choices = {
        "set": [6, 6, 6, 9],
        "spinners": ["all", "first", "none"],
        "drawing": ["until_playable", "once", "never"],
        "lead": ["highest_double", "lot"],
        "blocked": ["lightest", "lightest_hand", "last_player"],
        "teams": [False, seats == 4],
        "target": [30, 60],
    }
    if variant == "fives":
        choices |= {"lead_scores": [False, True], "get_in": [0, 10, 15]}
    else:
        choices |= {"pips_of": ["opponents", "everyone"]}
    if variant == "block":
        choices |= {"capicua": [0, 25], "chuchazo": [0, 10], "pass_bonus": [0, 25], "early_bonus": [False, True]}
    return make_rules(variant, seats, {name: random.choice(values) for name, values in choices.items()})


def simulated(match):
    rules, current = match.rules, match.rounds[-1]
    orders, leaders = np.array([[suits.TILE_INDEX[tile] for tile in current.deal.order]]), np.array([match.turn])
    if rules.surface == "trains":
        rounds = TrainRounds(rules, orders, leaders, current.position.table.engine)
    else:
        rounds = LineRounds(rules, orders, leaders, current.position.table.stake)
    rounds.scores[:, 0] = by_side(match)
    return rounds


def by_side(match):
    return [match.scores[side[0]] for side in match.rules.sides]


def tiles_in(held):
    return {tile for tile in full_set(len(held) - 1) if held[HALVES[tile][0], 0] >> HALVES[tile][1] & 1}


def assert_alike(rounds, match):
    position, seats = match.rounds[-1].position, match.rules.seats
    assert not rounds.is_over()[0]
    assert (rounds.turn[0], rounds.boneyard[0]) == (match.turn, len(position.boneyard))
    assert list(rounds.scores[:, 0]) == by_side(match)
    for step, held in enumerate(rounds.hands):
        hand = position.hands[(match.turn + step) % seats]
        assert (tiles_in(held), rounds.sizes[step, 0]) == (set(hand), len(hand))
        assert (suits.size_of(held) <= rounds.may_hold[step]).all()
    plays = rounds.plays()
    if not tile_of(match.legal[0]):
        assert not len(plays.rounds)
        assert match.legal == ((DRAW,) if rounds.may_draw()[0] else (PASS,))
    elif not getattr(position.table, "forced_lead", False):
        located = {(rounds.standing_for(place), showing) for place, showing in map(rounds.locate, match.legal)}
        assert sorted(zip(plays.places, plays.showing, strict=True)) == sorted(located)


@pytest.mark.parametrize("variant", ["draw", "block", "fives", "mexican_train"])
def test_the_simulator_plays_as_the_engine_does(variant):
    random, endings = Random(variant), set()
    for _ in range(8 if variant == "mexican_train" else 30):
        match = Match(random_rules(random, variant))
        while match.phase != "finished":
            match = match.deal(random_deal(match, random))
            rounds = simulated(match)
            while match.phase == "playing":
                assert_alike(rounds, match)
                move = random.choice(match.legal)
                rounds.follow(move)
                match = match.play(move)
            assert rounds.is_over()[0]
            assert list(rounds.totals()[:, 0]) == by_side(match)
            endings.add(match.rounds[-1].position.outcome.reason)
    assert endings >= {"out", "blocked"}


@pytest.mark.parametrize("variant", ["draw", "fives", "mexican_train"])
def test_a_network_is_shown_nothing_of_other_hands(variant):
    random = Random(variant)
    match = Match(make_rules(variant))
    match = match.deal(random_deal(match, random))
    rounds = simulated(match)
    while match.phase == "playing":
        blind = rounds.take(np.arange(1))
        blind.hands[1:], blind.orders = 0, np.zeros_like(rounds.orders)
        for seen, unaided in zip(features_of(rounds), features_of(blind), strict=True):
            assert (seen == unaided).all()
        move = random.choice(match.legal)
        rounds.follow(move)
        match = match.play(move)


def test_many_chains_at_once_are_as_long_as_those_found_one_by_one():
    random = Random(1)
    hands = [tuple(random.sample(full_set(12), random.randint(1, 13))) for _ in range(200)]
    held = np.zeros((13, len(hands)), np.uint16)
    for index, hand in enumerate(hands):
        for high, low in map(HALVES.get, hand):
            held[high, index] |= 1 << low
            held[low, index] |= 1 << high
    loose = longest_chains(held, np.full(len(hands), 5)).loose
    lengths = suits.tile_count(held) - suits.tile_count(loose)
    assert list(lengths) == [len(longest_chain(5, hand)) for hand in hands]
