"""How strong each level has been measured to be, and the rating that this gives it."""

import math
from functools import cache
from itertools import accumulate

from games.bots.levels import LEVELS, Level

# The share of matches that medium wins against easy, expert against medium, and master against expert, on each board's
# standard preset at its fewest seats. They are the arena's figures in docs/programming/bots.md.
WIN_RATES: dict[str, tuple[float, ...]] = {
    "draw": (0.704, 0.815, 0.58),
    "fives": (0.87, 0.80, 0.59),
    "block": (0.81, 0.77, 0.645),
    "partners": (0.915, 0.833, 0.85),
    "cuban": (0.83, 0.56, 0.57),
    "mexican_train": (0.995, 0.69, 0.64),
    "six_love": (0.94, 0.87, 0.70),
    "fives_threes": (0.86, 0.71),
    "chicken_foot": (0.99, 0.975, 0.875),
}
# These stand in for whatever has not been measured, as in a new game.
_USUAL_RATES = (0.85, 0.75, 0.6)
# A few hundred matches cannot tell higher rates apart, and a rate of 1 would put two levels infinitely far apart.
_HIGHEST_RATE = 0.97

MEDIUM_RATING = 1000
# Elo's scale: a lead of 400 points is odds of ten to one.
LOG_ODDS_A_POINT = math.log(10) / 400


@cache
def anchors(board: str) -> dict[Level, float]:
    """Each level's rating on a board."""
    measured = WIN_RATES.get(board, ())
    rates = (min(max(rate, 0.5), _HIGHEST_RATE) for rate in (*measured, *_USUAL_RATES[len(measured) :]))
    gaps = (math.log(rate / (1 - rate)) / LOG_ODDS_A_POINT for rate in rates)
    over_easy = dict(zip(LEVELS, accumulate(gaps, initial=0.0), strict=True))
    return {level: MEDIUM_RATING + lead - over_easy["medium"] for level, lead in over_easy.items()}
