import math
import subprocess
import sys
from collections import Counter
from itertools import permutations
from random import Random

import numpy as np
import pytest

from games.bots.arena import greedy_move
from games.bots.choice import choose_move, tactics_for
from games.bots.expert.playouts import margin_and_worth
from games.bots.knowledge import Knowledge
from games.bots.margins import margin
from games.bots.master import suits
from games.bots.master.beliefs import sample_beliefs
from games.bots.master.config import TRAINING_CONFIGS, network_name_for
from games.bots.master.endgame import known_hands, solved_move
from games.bots.master.evaluation import Evaluation
from games.bots.master.features import features_of
from games.bots.master.training import dealt_at_random, train
from games.bots.master.value_network import NETWORKS, Network, trained_network
from games.bots.matches import play_match
from games.engine.catalog import PRESETS, make_rules
from games.engine.tiles import HALVES
from games.engine.view import seat_view
from tests.games.bots.positions import arranged, random_play


def view_of(match):
    return seat_view(match, match.turn)


def presets_with_networks():
    return {key: preset.rules for key, preset in PRESETS.items() if network_name_for(preset.rules)}


def chance_that_it_holds(beliefs, step, tile):
    high, low = HALVES[tile]
    return beliefs.weights @ (beliefs.rounds.hands[step, high] >> low & 1)


def believed(match, deals, moves_read):
    network = trained_network(network_name_for(match.rules))
    return sample_beliefs(Knowledge(view_of(match)), network, deals, moves_read, np.random.default_rng(1))


def test_each_training_config_has_a_network_of_its_own_and_no_other_is_shipped():
    assert [network_name_for(PRESETS[name].rules) for name in TRAINING_CONFIGS] == list(TRAINING_CONFIGS)
    assert {path.stem for path in NETWORKS.iterdir()} == set(TRAINING_CONFIGS)


@pytest.mark.parametrize("preset", presets_with_networks())
def test_it_moves_legally_and_its_deals_fit_the_true_position(preset):
    random = Random(preset)
    moments = [match for match in random_play(presets_with_networks()[preset], random, 3) if len(match.legal) > 1]
    for match in random.sample(moments, 4):
        view = view_of(match)
        assert choose_move(view, "master", 1, 0.1, time_cap=math.inf) in match.legal
        rounds = believed(match, 20, 6).rounds
        sizes = np.roll(view.hand_sizes, -view.seat)
        assert all((suits.tile_count(hand) == size).all() for hand, size in zip(rounds.hands, sizes, strict=True))
        assert (rounds.turn == view.seat).all()
        assert (rounds.boneyard == view.boneyard).all()
        assert not rounds.is_over().any()


def test_unread_deals_are_all_as_likely_as_each_other():
    """The sampled deals are compared with every way of dealing the last few tiles that agrees with the passes."""
    for seed in range(40):
        for match in random_play(PRESETS["partners"].rules, Random(seed)):
            if match.legal and len((knowledge := tactics_for(view_of(match)).knowledge).unseen) == 7:
                slots = [(seat, allowed) for seat, hand in enumerate(knowledge.slots) for allowed in hand]
                if len({allowed for _, allowed in slots}) == 3:
                    break
        else:
            continue
        break
    held, ways = Counter(), 0
    for order in permutations(knowledge.unseen):
        if all(tile in allowed for tile, (_, allowed) in zip(order, slots, strict=True)):
            ways += 1
            held.update((seat, tile) for tile, (seat, _) in zip(order, slots, strict=True))
    beliefs = believed(match, 4000, 0)
    for step in (1, 2, 3):
        for tile in knowledge.unseen:
            true_chance = held[(match.turn + step) % 4, tile] / ways
            assert chance_that_it_holds(beliefs, step, tile) == pytest.approx(true_chance, abs=0.04)


def test_a_rival_who_passed_up_twenty_points_is_unlikely_to_have_had_them():
    match = arranged("fives", ["6-4 4-1 2-0 3-0 1-0 3-1 2-1", "6-6 4-2 5-0 5-1 3-2 5-3 1-1"], "6-6 6-4@6-6 4-2@6-4")
    unread, read = (chance_that_it_holds(believed(match, 1000, moves), 1, "4-4") for moves in (0, 9))
    assert read < unread / 3


def test_a_partners_choices_tell_where_the_tiles_are():
    """Over seeded rounds, the partner's true tiles seem likelier once its choices are read."""
    rules, gains = make_rules("block", 4, {"teams": True, "rounds": 1}), []
    for seed in range(8):
        views = []

        def by_network(view, views=views):
            views.append(view)
            return Evaluation(Knowledge(view)).favourite

        played = play_match(rules, by_network, Random(seed)).rounds[0]
        view = next(view for view in views if len(view.moves) >= 10)
        partner = (view.seat + 2) % 4
        hand = [tile for tile in played.deal.order[7 * partner :][:7] if not any(m[:3] == tile for m in view.moves)]
        unread, read = (
            sample_beliefs(Knowledge(view), trained_network("partners"), 200, n, np.random.default_rng(1))
            for n in (0, 24)
        )
        gains += [chance_that_it_holds(read, 2, tile) - chance_that_it_holds(unread, 2, tile) for tile in hand]
    assert np.mean(gains) > 0.02


@pytest.mark.parametrize("name", TRAINING_CONFIGS)
def test_each_network_outscores_greedy(name):
    preset = PRESETS[name]
    length = {"first_engine": 12, "last_engine": 12} if preset.variant == "mexican_train" else {"rounds": 1}
    rules, lead = make_rules(preset.variant, preset.seat_counts[0], preset.options | length), 0
    for deal in range(3 if preset.variant == "mexican_train" else 8):
        for side in rules.sides:

            def choose(view, side=side):
                return Evaluation(Knowledge(view)).favourite if view.seat in side else greedy_move(view)

            lead += margin(rules, play_match(rules, choose, Random(deal)).scores, side[0])
    assert lead > 0


def test_a_solved_ending_is_as_good_as_a_full_search_finds():
    def value(tactics, position):
        if not position.legal:
            return margin_and_worth(tactics, position)[1]
        pick = max if position.turn in rules.side_of[tactics.view.seat] else min
        return pick(value(tactics, rules.play(position, move)) for move in position.legal)

    solved = 0
    for rules in (make_rules("block", 2, {"hand": 14}), PRESETS["partners"].rules):
        for seed in range(40):
            for match in random_play(rules, Random(seed)):
                if len(match.legal) < 2 or sum(view_of(match).hand_sizes) > 10:
                    continue
                tactics, position = tactics_for(view_of(match)), match.rounds[-1].position
                if hands := known_hands(tactics.knowledge):
                    assert list(map(set, hands)) == list(map(set, position.hands))
                    assert value(tactics, rules.play(position, solved_move(tactics, 10_000))) == value(
                        tactics, position
                    )
                    assert solved_move(tactics, 0) is None
                    solved += 1
                else:
                    assert solved_move(tactics, 10_000) is None
    assert solved > 20


def test_a_networks_gradients_are_those_of_its_error():
    random = np.random.default_rng(1)
    features = features_of(dealt_at_random(PRESETS["draw"].rules, 8, random))
    network = Network({name: a.astype(float) for name, a in Network.untrained(features, random).arrays.items()})
    layers = network.layers(features)
    for name, gradient in network.gradients(layers, layers.output).items():
        nudge = 1e-6 * random.normal(size=gradient.shape)
        nudged = Network(network.arrays | {name: network.arrays[name] + nudge}).layers(features).output
        assert np.mean(nudged**2 - layers.output**2) / 2 == pytest.approx((gradient * nudge).sum(), rel=0.01)


def test_training_is_repeatable_and_its_network_can_be_stored(tmp_path):
    rules, config = PRESETS["block"].rules, TRAINING_CONFIGS["block"]._replace(generations=2, rounds=40)
    features = features_of(dealt_at_random(rules, 8, np.random.default_rng(1)))
    worth = (network := train(rules, config)).worth(features)
    assert (train(rules, config).worth(features) == worth).all()
    network.save(tmp_path / "block.npz")
    assert Network.load(tmp_path / "block.npz").worth(features) == pytest.approx(worth, abs=0.1)


def test_numpy_is_imported_only_once_a_master_thinks():
    program = (
        "import sys; from tests.games.bots.positions import *; from games.bots.review import hints;"
        "from games.engine.view import seat_view;"
        "match = arranged('draw', ['6-5 4-3 2-1', '1-0 2-0 3-0'], lead='lot');"
        "hints.hint_for(seat_view(match, 0), 'master', 1, effort=0); sys.exit('numpy' in sys.modules)"
    )
    assert subprocess.call([sys.executable, "-c", program]) == 0
