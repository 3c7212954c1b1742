"""A small network that says what the rest of a round is worth, in points, to the seat that has just laid a tile.

One layer looks at each number by itself, with the same weights for all; two more join what it found.
"""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from games.bots.master.sight import Sight
from games.bots.master.suits import Array

# The network's output is near 1 when a round is worth this many points.
UNIT = 20.0
_WIDTHS = (64, 96, 32)
# So many positions at a time stay in the processor's cache.
_CHUNK = 256


class Layers(NamedTuple):
    """The inputs of each layer, kept for learning. `whole` ends in a row of ones, whose weights are the biases."""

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
    def untrained(cls, examples: Sight, random: np.random.Generator) -> "Network":
        """With random weights, and its inputs scaled to suit the examples."""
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

    def worth(self, sight: Sight) -> Array:
        chunks = (slice(start, start + _CHUNK) for start in range(0, sight.whole.shape[-1], _CHUNK))
        outputs = [self.layers(Sight(sight.by_number[..., part], sight.whole[..., part])).output for part in chunks]
        return UNIT * np.concatenate(outputs)

    def layers(self, sight: Sight) -> Layers:
        arrays = self.arrays
        facts, numbers, count = sight.by_number.shape
        by_number = sight.by_number.astype(np.float32, order="C")
        by_number -= arrays["mean_by_number"]
        by_number *= arrays["scale_by_number"]
        by_number = by_number.reshape(facts, -1)
        whole = np.ones((len(sight.whole) + 1, count), np.float32)
        whole[:-1] = (sight.whole - arrays["mean_whole"]) * arrays["scale_whole"]
        first = (arrays["first"] @ by_number).reshape(-1, numbers, count)
        first += (arrays["first_whole"] @ whole)[:, None]
        pooled = _rectified(first).sum(axis=1) / np.float32(np.sqrt(numbers))
        second = _rectified(arrays["second"] @ pooled + arrays["second_whole"] @ whole)
        third = _rectified(arrays["third"] @ second + arrays["third_whole"] @ whole)
        return Layers(by_number, whole, first, pooled, second, third, (arrays["output"] @ third)[0])

    def gradients(self, layers: Layers, errors: Array) -> dict[str, Array]:
        """Of half the mean squared error, for each array of weights."""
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
