import subprocess
import sys

import numpy as np
import pytest

from games.bots.master.network import Network
from games.bots.master.self_play import SelfPlay
from games.bots.master.training import train
from games.engine.catalog import PRESETS

LEARN_THE_TOY = """
import numpy as np
from tests.games.catalog.toy import Heap
from games.bots.master.rounds import Rounds
from games.bots.master.training import train
from games.bots.master.turns import Turn
rules = Heap(2, {})
network = train([rules], 4000)
order = ("1-0", "6-5", "2-0", "3-0", "0-0", "1-1", "6-6", "2-1")
order += tuple(tile for tile in rules.tiles(1) if tile not in order)
rounds = Rounds(rules, [rules.deal(1, order, ("6-6", "0-0"), (0, 0), None)], [1])
while not rounds.are_over()[0]:
    turn = Turn(network, rounds)
    rounds = turn.after.take(turn.best())
print(rounds.positions[0].hands[1])
"""


def some_features(rules):
    return SelfPlay(rules, 2, np.random.default_rng(1)).play_at_random(20.0)[0]


def test_a_networks_gradients_are_those_of_its_error():
    random, features = np.random.default_rng(1), some_features(PRESETS["draw"].rules)
    network = Network({name: a.astype(float) for name, a in Network.untrained(features, 20.0, random).arrays.items()})
    layers = network.layers(features)
    gradients = network.gradients(layers, layers.output)
    assert set(gradients) == {name for name in network.arrays if not name.startswith(("mean", "scale", "unit"))}
    for name, gradient in gradients.items():
        nudge = 1e-8 * random.normal(size=gradient.shape)
        nudged = Network(network.arrays | {name: network.arrays[name] + nudge}).layers(features).output
        assert np.sum(nudged**2 - layers.output**2) / 2 == pytest.approx((gradient * nudge).sum(), rel=0.01)


def test_training_is_repeatable_and_its_network_can_be_stored(tmp_path):
    rules = PRESETS["block"].rules
    features, network = some_features(rules), train([rules], 40)
    predicted = network.predict(features)
    assert (train([rules], 40).predict(features) == predicted).all()
    network.save(tmp_path / "block.npz")
    assert Network.load(tmp_path / "block.npz").predict(features) == pytest.approx(predicted, abs=0.1)


def test_a_new_game_is_learnt_from_its_rules_alone():
    """The second seat of the toy game never lays its last tile, so it should keep the lightest."""
    kept = subprocess.check_output([sys.executable, "-c", LEARN_THE_TOY], text=True).strip()
    assert kept in ("('0-0',)", "('1-1',)")
