"""The value network, which predicts what the rest of a round is worth to the seat that has just laid a tile.

The first layer looks at each number by itself, with the same weights for all. Two more layers combine its results.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from games.bots.master.features import Features, features_of
from games.bots.master.rounds import Plays, Rounds
from games.bots.master.suits import NONE, Array

NETWORKS = Path(__file__).with_name("networks")

# The network's output is near 1 when a round is worth this many points.
UNIT = 20.0
_WIDTHS = (64, 96, 32)
# Positions are evaluated this many at a time, so that they stay in the processor's cache.
_CHUNK = 256


class Layers(NamedTuple):
    """Each layer's input, kept for backpropagation. `whole` ends in a row of ones, whose weights are the biases."""

    by_number: Array
    whole: Array
    first: Array
    pooled: Array
    second: Array
    third: Array
    output: Array


class Network:
    def __init__(self, arrays: dict[str, Array]) -> None:
        self.arrays = arrays

    @classmethod
    def untrained(cls, examples: Features, random: np.random.Generator) -> "Network":
        """A network with random weights, whose inputs are normalised to suit the examples."""
        facts, whole = len(examples.by_number), len(examples.whole) + 1
        first, second, third = _WIDTHS
        shapes = {
            "first": (first, facts),
            "first_whole": (first, whole),
            "second": (second, first),
            "second_whole": (second, whole),
            "third": (third, second),
            "third_whole": (third, whole),
            "output": (1, third),
        }
        arrays = {name: random.normal(0, 0.6 / np.sqrt(shape[1]), shape) for name, shape in shapes.items()}
        for name, values in examples._asdict().items():
            axes = tuple(range(1, values.ndim))
            arrays[f"mean_{name}"] = values.mean(axis=axes, keepdims=True)
            arrays[f"scale_{name}"] = 1 / (values.std(axis=axes, keepdims=True) + 0.15)
        return cls({name: values.astype(np.float32) for name, values in arrays.items()})

    @classmethod
    def load(cls, path: Path) -> "Network":
        with np.load(path) as stored:
            return cls({name: stored[name].astype(np.float32) for name in stored.files})

    def save(self, path: Path) -> None:
        np.savez_compressed(path, allow_pickle=False, **{name: a.astype(np.float16) for name, a in self.arrays.items()})

    def worth(self, features: Features) -> Array:
        chunks = (slice(start, start + _CHUNK) for start in range(0, features.whole.shape[-1], _CHUNK))
        outputs = [
            self.layers(Features(features.by_number[..., part], features.whole[..., part])).output for part in chunks
        ]
        return UNIT * np.concatenate(outputs)

    def layers(self, features: Features) -> Layers:
        arrays = self.arrays
        facts, numbers, count = features.by_number.shape
        by_number = features.by_number.astype(np.float32, order="C")
        by_number -= arrays["mean_by_number"]
        by_number *= arrays["scale_by_number"]
        by_number = by_number.reshape(facts, -1)
        whole = np.ones((len(features.whole) + 1, count), np.float32)
        whole[:-1] = (features.whole - arrays["mean_whole"]) * arrays["scale_whole"]
        first = (arrays["first"] @ by_number).reshape(-1, numbers, count)
        first += (arrays["first_whole"] @ whole)[:, None]
        pooled = _rectified(first).sum(axis=1) / np.float32(np.sqrt(numbers))
        second = _rectified(arrays["second"] @ pooled + arrays["second_whole"] @ whole)
        third = _rectified(arrays["third"] @ second + arrays["third_whole"] @ whole)
        return Layers(by_number, whole, first, pooled, second, third, (arrays["output"] @ third)[0])

    def gradients(self, layers: Layers, errors: Array) -> dict[str, Array]:
        """The gradient of half the mean squared error, for each array of weights."""
        arrays, numbers = self.arrays, layers.first.shape[1]
        output = errors[None] / len(errors)
        third = arrays["output"].T * output * (layers.third > 0)
        second = arrays["third"].T @ third * (layers.second > 0)
        first = (arrays["second"].T @ second / np.float32(np.sqrt(numbers)))[:, None] * (layers.first > 0)
        return {
            "output": output @ layers.third.T,
            "third": third @ layers.second.T,
            "third_whole": third @ layers.whole.T,
            "second": second @ layers.pooled.T,
            "second_whole": second @ layers.whole.T,
            "first": first.reshape(len(first), -1) @ layers.by_number.T,
            "first_whole": first.sum(axis=1) @ layers.whole.T,
        }


def _rectified(values: Array) -> Array:
    rectified: Array = np.maximum(values, 0, out=values)
    return rectified


class Prediction(NamedTuple):
    """The network's values for some plays, which are in the order of their rounds.

    `lead` is the lead of the mover's side once the tile is down, and `worth` is the lead that it can expect at the
    round's end. `starts` has the index of each round's first play.
    """

    plays: Plays
    features: Features
    lead: Array
    worth: Array
    starts: Array

    def spread(self, by_round: Array) -> Array:
        """Repeat each round's value once for each of its plays."""
        return np.repeat(by_round, np.diff(self.starts, append=len(self.worth)))

    def best(self, worth: Array) -> Array:
        """The index of each round's best play, by this measure."""
        is_best = worth == self.spread(np.maximum.reduceat(worth, self.starts))
        best: Array = np.maximum.reduceat(np.arange(len(worth)) * is_best, self.starts)
        return best


class Turn:
    """The next move of every round in a batch. Forced moves are filled in, and `choices` has the other plays."""

    def __init__(self, rounds: Rounds) -> None:
        self._rounds = rounds
        self._places, self._showing = np.full((2, len(rounds)), NONE, np.int8)
        plays = rounds.plays()
        self.choose(plays)
        self.choices = plays.take(np.flatnonzero(np.bincount(plays.rounds)[plays.rounds] > 1))

    @property
    def has_choices(self) -> bool:
        return len(self.choices.rounds) > 0

    def choose(self, plays: Plays) -> None:
        self._places[plays.rounds], self._showing[plays.rounds] = plays.places, plays.showing

    def play(self) -> None:
        self._rounds.play(self._places, self._showing)


@cache
def trained_network(name: str) -> Network:
    return Network.load(NETWORKS / f"{name}.npz")


def predict(network: Network, rounds: Rounds, plays: Plays) -> Prediction:
    after = rounds.take(plays.rounds)
    after.lay(plays.places, plays.showing)
    features = features_of(after)
    lead = after.leads(after.scores)[after.side, np.arange(len(after))]
    return Prediction(
        plays, features, lead, lead + network.worth(features), np.flatnonzero(np.diff(plays.rounds, prepend=NONE))
    )
