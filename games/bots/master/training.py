"""`python -m games.bots.master.training [NAME…]`: each network learns from matches that it plays against itself."""

import gc
import math
import sys
import time
from collections import deque
from collections.abc import Sequence
from statistics import fmean, pstdev
from typing import Any

import numpy as np

from games.bots.master.config import RECIPES
from games.bots.master.network import NETWORKS, Network
from games.bots.master.optimiser import Soap
from games.bots.master.self_play import Examples, SelfPlay, joined
from games.engine.rules import Rules

SEED = 1
_ROUNDS_AT_ONCE = 1000
_EXAMPLES_A_STEP = 768
# Playing costs more than learning, so each example is learnt from in this many generations.
_TIMES_LEARNT = 3
_FIRST_RATE, _WEIGHT_DECAY = 5e-3, 0.02
# At the end of training, a move that is worse than the best by this share of a typical round is still often tried.
_EXPLORATION = 0.03
# Random play shows how large the inputs are. This many rounds of a few matches reach the end of most.
_MATCHES_SAMPLED, _ROUNDS_SAMPLED = 20, 13


def train(rule_sets: Sequence[Rules[Any]], rounds: int) -> Network:
    """A network for these rule sets, which take turns. They must be one game, for two seats or else for more."""
    random = np.random.default_rng(SEED)
    network = _untrained(rule_sets, random)
    players = [SelfPlay(rules, min(rounds, _ROUNDS_AT_ONCE), random) for rules in rule_sets]
    optimisers = {name: Soap(weights) for name, weights in network.arrays.items()}
    generations = math.ceil(rounds / _ROUNDS_AT_ONCE)
    recent: deque[Examples] = deque(maxlen=_TIMES_LEARNT)
    for generation in range(generations):
        left = 1 - generation / generations
        recent.append(players[generation % len(players)].play(network, _EXPLORATION * network.unit * (1 + left)))
        features, targets = joined([each.features for each in recent]), np.hstack([each.targets for each in recent])
        count = targets.shape[1]
        for step in np.array_split(random.permutation(count), math.ceil(count / _EXAMPLES_A_STEP)):
            layers = network.layers(features.take(step))
            errors = (layers.output - targets[:, step] / network.unit) / len(step)
            for name, gradient in network.gradients(layers, errors).items():
                optimisers[name].step(gradient, _FIRST_RATE * left, _WEIGHT_DECAY)
    return network


def _untrained(rule_sets: Sequence[Rules[Any]], random: np.random.Generator) -> Network:
    players = [SelfPlay(rules, _MATCHES_SAMPLED, random) for rules in rule_sets] * _ROUNDS_SAMPLED
    # The unit is rounded as it will be in the network's file.
    unit = float(np.float16(fmean(pstdev(player.play_at_random(1)[1]) for player in players)))
    return Network.untrained(joined([player.play_at_random(unit)[0] for player in players]), unit, random)


def main(names: list[str]) -> None:
    if unknown := [name for name in names if name not in RECIPES]:
        sys.exit(f"There is no network for {unknown[0]}; there are {', '.join(RECIPES)}.")
    # Positions hold no cycles, and looking for them would take a third of the time.
    gc.disable()
    for name in names or RECIPES:
        started = time.process_time()
        train(RECIPES[name].rules(), 1000 * RECIPES[name].thousands).save(NETWORKS / f"{name}.npz")
        print(f"trained {name} in {(time.process_time() - started) / 60:.1f} minutes", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
