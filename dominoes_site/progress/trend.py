"""What a player's latest weeks in one game say, and how surely."""

import math
from collections import Counter
from collections.abc import Sequence
from datetime import date
from typing import Literal, NamedTuple

from dominoes_site.progress.models import WeekTally
from games.bots.margins import Z_95
from games.bots.review.reasons import CODES

# Most choices cost nothing and a few cost much, so the mean of fewer than this many says little.
ENOUGH_CHOICES = 50
ENOUGH_OF_A_KIND = 3


class Spell(NamedTuple):
    """Some weeks together. `mean` is the cost of a choice, and `variance` is that of the mean."""

    since: date
    choices: int
    mean: float
    variance: float

    @classmethod
    def of(cls, weeks: Sequence[WeekTally]) -> "Spell":
        choices = sum(week.choices for week in weeks)
        mean = sum(week.cost for week in weeks) / choices
        spread = max(0.0, sum(week.squares for week in weeks) / choices - mean**2)
        return cls(weeks[0].monday, choices, mean, spread / max(1, choices - 1))

    @property
    def is_enough(self) -> bool:
        return self.choices >= ENOUGH_CHOICES


class Change(NamedTuple):
    verdict: Literal["better", "worse", "unclear"]
    before: Spell
    after: Spell


class Habit(NamedTuple):
    """`times` of `mistakes` had the reason `code`."""

    code: str
    times: int
    mistakes: int


def change_in(weeks: Sequence[WeekTally]) -> Change | None:
    """The later weeks against the earlier, or None if either has too few choices. The oldest week comes first.

    They are parted where the choices are most evenly shared. Parting them where the costs differ most would find
    changes in noise.
    """
    halves = [(Spell.of(weeks[:cut]), Spell.of(weeks[cut:])) for cut in range(1, len(weeks))]
    if not (halves := [(before, after) for before, after in halves if before.is_enough and after.is_enough]):
        return None
    before, after = min(halves, key=lambda pair: abs(pair[0].choices - pair[1].choices))
    if abs(after.mean - before.mean) <= Z_95 * math.sqrt(before.variance + after.variance):
        return Change("unclear", before, after)
    return Change("better" if after.mean < before.mean else "worse", before, after)


def habit_in(weeks: Sequence[WeekTally]) -> Habit | None:
    """The commonest kind of mistake. Of two that are as common, it is the more important."""
    counts = sum((Counter(week.mistakes) for week in weeks), Counter[str]())
    code = max(CODES, key=counts.__getitem__)
    return Habit(code, counts[code], counts.total()) if counts[code] >= ENOUGH_OF_A_KIND else None
