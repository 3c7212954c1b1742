"""The value network, which predicts what the rest of a round is worth to the seat that has just moved.

Two layers look at each number by itself, with the same weights for all, and the second also hears from the numbers to
which tiles join it. Two more combine their results.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from games.bots.master import suits
from games.bots.master.features import Features
from games.bots.master.suits import Array

NETWORKS = Path(__file__).with_name("networks")

# The outputs: the change in the seat's lead, and the same with a prize for winning the match.
POINTS, WORTH = range(2)
_WIDTHS = (64, 48, 128, 48)
# This many of the first layer's outputs are passed along each of the two sets of tiles.
_MESSAGE = 12
# Positions are evaluated this many at a time, so that they stay in the processor's cache.
_CHUNK = 128


class Layers(NamedTuple):
    """Each layer's input, kept for backpropagation.

    `first` is followed by what each number hears. `summary` has a row of ones for the biases, the features of the whole
    position, and the sums of the first two layers over the numbers.
    """

    by_number: Array
    graphs: Array
    first: Array
    second: Array
    summary: Array
    third: Array
    fourth: Array
    output: Array


class Network:
    def __init__(self, arrays: dict[str, Array]) -> None:
        self.arrays = arrays
        # An output of 1 stands for this many points, which is the size of a typical round's result.
        self.unit = float(arrays["unit"])

    @classmethod
    def untrained(cls, examples: Features, unit: float, random: np.random.Generator) -> "Network":
        """A network with random weights, whose inputs are normalised to suit the examples."""
        whole = len(examples.whole) + 1
        first, second, third, fourth = _WIDTHS
        shapes = {
            "first": (first, len(examples.by_number)),
            "first_whole": (first, whole),
            "second": (second, first + 2 * _MESSAGE),
            "second_whole": (second, whole + first),
            "third": (third, whole + first + second),
            "fourth": (fourth, third),
            "output": (2, fourth),
        }
        arrays = {name: random.normal(0, 0.7 / np.sqrt(shape[1]), shape) for name, shape in shapes.items()}
        for name, values in (("by_number", examples.by_number), ("whole", examples.whole)):
            axes = tuple(range(1, values.ndim))
            spread = values.std(axis=axes, keepdims=True, dtype=float)
            arrays[f"mean_{name}"] = values.mean(axis=axes, keepdims=True, dtype=float)
            # A feature that never varies in this game is switched off, so that it cannot mislead under other options.
            arrays[f"scale_{name}"] = (spread > 1e-6) / (spread + 0.15)
        return cls({name: np.asarray(values, np.float32) for name, values in (arrays | {"unit": unit}).items()})

    @classmethod
    def load(cls, path: Path) -> "Network":
        with np.load(path) as stored:
            return cls({name: stored[name].astype(np.float32) for name in stored.files})

    def save(self, path: Path) -> None:
        np.savez_compressed(path, allow_pickle=False, **{name: a.astype(np.float16) for name, a in self.arrays.items()})

    def predict(self, features: Features) -> Array:
        """Both outputs for each position, in points."""
        starts = range(0, features.whole.shape[-1], _CHUNK)
        return self.unit * np.hstack([self.layers(features.take(slice(at, at + _CHUNK))).output for at in starts])

    def layers(self, features: Features) -> Layers:
        arrays, kind = self.arrays, self.arrays["first"].dtype
        facts, numbers, count = features.by_number.shape
        width, whole_end = len(arrays["first"]), len(features.whole) + 1
        first_end = whole_end + width
        by_number = features.by_number.astype(kind, order="C")
        by_number -= arrays["mean_by_number"]
        by_number *= arrays["scale_by_number"]
        by_number = by_number.reshape(facts, -1)
        summary = np.ones((arrays["third"].shape[1], count), kind)
        summary[1:whole_end] = (features.whole - arrays["mean_whole"]) * arrays["scale_whole"]
        graphs = ((features.graphs[:, :, None] & suits.bits(numbers)) > 0).astype(kind)
        graphs[1] *= 3 / numbers

        first = np.empty((width + 2 * _MESSAGE, numbers, count), kind)
        own = np.matmul(arrays["first"], by_number, out=first[:width].reshape(width, -1)).reshape(-1, numbers, count)
        own += (arrays["first_whole"] @ summary[:whole_end])[:, None]
        summary[whole_end:first_end] = _rectified(own).sum(axis=1) * (2 / numbers)
        _passed_along(graphs, first[: 2 * _MESSAGE], first[width:])
        second = (arrays["second"] @ first.reshape(len(first), -1)).reshape(-1, numbers, count)
        second += (arrays["second_whole"] @ summary[:first_end])[:, None]
        summary[first_end:] = _rectified(second).sum(axis=1) * (2 / numbers)
        third = _rectified(arrays["third"] @ summary)
        fourth = _rectified(arrays["fourth"] @ third)
        return Layers(by_number, graphs, first, second, summary, third, fourth, arrays["output"] @ fourth)

    def gradients(self, layers: Layers, errors: Array) -> dict[str, Array]:
        """The gradient of half the summed squared error, for each array of weights."""
        arrays, (_, numbers, count) = self.arrays, layers.first.shape
        (width, whole_end), first_end = arrays["first_whole"].shape, arrays["second_whole"].shape[1]
        fourth = arrays["output"].T @ errors * (layers.fourth > 0)
        third = arrays["fourth"].T @ fourth * (layers.third > 0)
        summary = arrays["third"].T @ third
        second = summary[first_end:, None] * (2 / numbers) * (layers.second > 0)
        second_whole = second.sum(axis=1)
        summary[:first_end] += arrays["second_whole"].T @ second_whole
        second = second.reshape(len(second), -1)
        heard = (arrays["second"].T @ second).reshape(-1, numbers, count)
        first = heard[:width]
        first[: 2 * _MESSAGE] += _passed_along(layers.graphs, heard[width:], np.empty_like(heard[width:]))
        first += summary[whole_end:first_end, None] * (2 / numbers)
        first *= layers.first[:width] > 0
        return {
            "output": errors @ layers.fourth.T,
            "fourth": fourth @ layers.third.T,
            "third": third @ layers.summary.T,
            "second": second @ layers.first.reshape(len(layers.first), -1).T,
            "second_whole": second_whole @ layers.summary[:first_end].T,
            "first": first.reshape(width, -1) @ layers.by_number.T,
            "first_whole": first.sum(axis=1) @ layers.summary[:whole_end].T,
        }


def _passed_along(graphs: Array, messages: Array, heard: Array) -> Array:
    """Fill `heard` with the sum of the messages from each number's neighbours."""
    shape = (2, _MESSAGE, *messages.shape[1:])
    np.einsum("gijb,gcjb->gcib", graphs, messages.reshape(shape), out=heard.reshape(shape))
    return heard


def _rectified(values: Array) -> Array:
    rectified: Array = np.maximum(values, 0, out=values)
    return rectified


@cache
def trained_network(name: str) -> Network:
    return Network.load(NETWORKS / f"{name}.npz")
