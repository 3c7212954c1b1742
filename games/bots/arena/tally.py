"""How a player fared in the arena, and how sure that is."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import fmean, stdev
from typing import NamedTuple

from games.bots.margins import Z_95


class Interval(NamedTuple):
    """An estimate, and the bounds of its 95% interval."""

    value: float
    low: float
    high: float


@dataclass
class Tally:
    """Each list has an entry for each match, and neighbouring matches share their deals."""

    wins: list[float] = field(default_factory=list)
    margins: list[float] = field(default_factory=list)
    choices: int = 0
    cpu_seconds: float = 0.0
    longest_cpu_seconds: float = 0.0
    luck: list[float] = field(default_factory=list)
    play: list[float] = field(default_factory=list)
    costs: list[float] = field(default_factory=list)
    mistakes: list[float] = field(default_factory=list)

    def add_choice(self, cpu_seconds: float) -> None:
        self.choices += 1
        self.cpu_seconds += cpu_seconds
        self.longest_cpu_seconds = max(self.longest_cpu_seconds, cpu_seconds)


def grouped_mean(values: Sequence[float], size: int) -> Interval:
    """Matches on the same deals are not independent, so the interval comes from the mean of each group of `size`."""
    groups = [fmean(values[start : start + size]) for start in range(0, len(values), size)]
    error = Z_95 * stdev(groups) / math.sqrt(len(groups)) if len(groups) > 1 else math.inf
    return Interval(fmean(groups), fmean(groups) - error, fmean(groups) + error)


def win_rate(wins: Sequence[float]) -> Interval:
    """Wilson's interval, which stays valid near 100%.

    It treats the matches as independent, so it is wider than the mirrored deals would justify.
    """
    count, rate = len(wins), fmean(wins)
    pull = Z_95**2 / count
    centre = (rate + pull / 2) / (1 + pull)
    error = math.sqrt(pull * rate * (1 - rate) + pull**2 / 4) / (1 + pull)
    return Interval(rate, max(0.0, centre - error), min(1.0, centre + error))
