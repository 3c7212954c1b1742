"""A rating against the computer: Glicko's update, against bots whose own ratings are fixed."""

import math
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import Any, NamedTuple

from games.bots.levels import Level, levels_for
from games.bots.strength import LOG_ODDS_A_POINT, MEDIUM_RATING, anchors
from games.engine.rules import Rules

_LOWEST = 100
_FIRST_DEVIATION = 250
# Against the nearest level, one to one, it takes about eight matches to come under this.
_PROVISIONAL_DEVIATION = 115
# How far a player's strength may move from one match to the next. It makes old matches fade.
_DRIFT = 10


class Encounter(NamedTuple):
    """A match against bots. `opponents` has the levels on each other side."""

    won: bool
    partners: Sequence[Level]
    opponents: Sequence[Sequence[Level]]


class SoloRating(NamedTuple):
    """`change` is what the latest match did to it."""

    board: str
    value: float = MEDIUM_RATING
    deviation: float = _FIRST_DEVIATION
    change: int = 0

    @property
    def is_provisional(self) -> bool:
        return self.deviation > _PROVISIONAL_DEVIATION

    def suggested_level(self, rules: Rules[Any]) -> Level:
        """The one that is nearest in strength, of those that these rules have."""
        return min(levels_for(rules), key=lambda level: abs(anchors(self.board)[level] - self.value))


def rating_from(board: str, oldest_first: Iterable[Encounter]) -> SoloRating:
    rating = SoloRating(board)
    for encounter in oldest_first:
        rating = _after(rating, encounter)
    return rating


def _after(rating: SoloRating, encounter: Encounter) -> SoloRating:
    """A side is as strong as the mean of its players, and wins in proportion to its odds against each other side."""
    of_level = anchors(rating.board).__getitem__
    own = fmean([rating.value, *map(of_level, encounter.partners)])
    leads = (fmean([*map(of_level, side)]) - own for side in encounter.opponents)
    chance = 1 / (1 + sum(math.exp(lead * LOG_ODDS_A_POINT) for lead in leads))
    # With a partner, the result depends half as much on the player, and so says less about them.
    slope = LOG_ODDS_A_POINT / (1 + len(encounter.partners))
    variance = 1 / (1 / (rating.deviation**2 + _DRIFT**2) + slope**2 * chance * (1 - chance))
    value = max(_LOWEST, rating.value + variance * slope * (encounter.won - chance))
    return SoloRating(rating.board, value, math.sqrt(variance), round(value) - round(rating.value))
