from random import Random

import numpy as np
import pytest

from games.bots.expert.tactics.chains import longest_chain
from games.bots.margins import margin
from games.bots.master import suits
from games.bots.master.chains import longest_chains
from games.bots.master.counts import count_features
from games.bots.master.features import features_of, leads_of
from games.bots.master.rounds import Rounds, effect_of
from games.engine.catalog import PRESETS, VARIANTS
from games.engine.tiles import DRAW, HALVES, PASS, full_set, tile_of
from tests.games.bots.positions import random_play, random_rules, with_hidden

FIRST = np.zeros(1, np.intp)


def followed(rules, random):
    """Each position of a random round, with the batch that has followed it."""
    dealt, *later = random_play(rules, random)
    rounds = Rounds(rules, [dealt.rounds[0].position], [1])
    yield dealt, rounds
    for match in later:
        rounds = rounds.after(FIRST, match.rounds[0].moves[-1:])
        yield match, rounds


def many_rounds(variant, seeds=4):
    for seed in range(seeds):
        random = Random(f"{variant} {seed}")
        yield from followed(random_rules(variant, random), random)


def numbers_in(flagged):
    return set(np.flatnonzero(suits.MEMBERS[flagged[0]]).tolist())


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_arrays_follow_the_engine(variant):
    for match, rounds in many_rounds(variant):
        rules, current = match.rules, match.rounds[-1]
        position = current.position
        assert (rounds.hands[..., 0] == suits.from_hands(rounds.suit_count, position.hands)).all()
        assert rounds.sizes[:, 0].tolist() == list(map(len, position.hands))
        assert (rounds.unplayed == suits.from_hands(rounds.suit_count, [sum(position.hands, position.boneyard)])).all()
        assert (rounds.memory[0] >= suits.size_of(rounds.hands)).all(), "a seat holds more than it is thought able to"
        if position.legal and current.moves:
            assert leads_of(rounds)[0] == pytest.approx(margin(rules, position.scores, current.movers[-1]))
            plays = rules.legal_moves(rules.tiles(1), position.table, position.turn, False)
            fitting = {
                tile
                for tile in rules.tiles(1)
                if numbers_in(rounds.tables.open_numbers(rounds.turns())) & {*HALVES[tile]}
            }
            assert fitting == set(filter(None, map(tile_of, plays)))


def test_a_pass_is_remembered():
    passes = 0
    for seed in range(3):
        for match, rounds in followed(PRESETS["partners"].rules, Random(seed)):
            current = match.rounds[-1]
            if current.moves[-1:] == (PASS,):
                passes += 1
                assert not any(
                    rounds.memory[0, end.number, current.movers[-1], 0] for end in current.position.table.ends
                )
    assert passes


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_features_of_a_move_do_not_depend_on_hidden_tiles(variant):
    """This covers moves that end the round, where the engine's next position shows more than the mover knew."""
    random = Random(variant)
    for match, rounds in many_rounds(variant):
        position = match.rounds[-1].position
        if not position.legal or position.legal[0] in (DRAW, PASS) or (len(match.legal) > 2 and random.random() < 0.8):
            continue
        hidden = [tile for seat, hand in enumerate(position.hands) if seat != match.turn for tile in hand]
        hidden = random.sample([*hidden, *position.boneyard], len(hidden) + len(position.boneyard))
        hands = tuple(
            hand if seat == match.turn else tuple(hidden.pop() for _ in hand)
            for seat, hand in enumerate(position.hands)
        )
        both = rounds.redealt([position, with_hidden(match.rules, position, hands, tuple(hidden))])
        after = both.after(np.arange(2), [random.choice(position.legal)] * 2)
        for part in (*features_of(after, 20.0), leads_of(after)):
            assert np.isfinite(part).all()
            assert (part[..., 0] == part[..., 1]).all()


@pytest.mark.parametrize("variant", ["draw", "fives", "chicken_foot"])
def test_moves_that_are_weighed_as_one_leave_the_same_table(variant):
    merged = 0
    for match, rounds in many_rounds(variant):
        firsts = {}
        for move in match.legal:
            if (first := firsts.setdefault(effect_of(move), move)) != move:
                merged += 1
                tables = rounds.after(np.zeros(2, np.intp), [first, move]).tables.rows
                assert (tables[:, 0] == tables[:, 1]).all()
        assert len(rounds.choices().moves) == len(firsts)
    assert merged


@pytest.mark.parametrize("preset", ["fives", "all_fives", "fives_threes"])
def test_the_best_reply_is_the_engines(preset):
    rules, scored = PRESETS[preset].rules, 0
    for seed in range(6):
        for match, rounds in followed(rules, Random(seed)):
            position = match.rounds[-1].position
            if position.legal and not position.table.is_empty:
                hand = rounds.hands[:, position.turn]
                by_number, _ = count_features(rounds, hand, hand, hand, 0.0)
                best = max(rules.points_for(position.table, move) for move in position.legal)
                scored += best > 0
                assert by_number[4].max() == best
    assert scored > 10


def test_the_chains_are_as_long_as_the_experts():
    random = Random(1)
    hands = [tuple(random.sample(full_set(12), random.randint(1, 13))) for _ in range(200)]
    held = suits.from_hands(13, hands)
    lengths = suits.tile_count(held) - suits.tile_count(longest_chains(held, np.full(len(hands), 5)).loose)
    assert list(lengths) == [len(longest_chain(5, hand)) for hand in hands]
