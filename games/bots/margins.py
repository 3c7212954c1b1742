"""How far a side is ahead, and how much better one move is than another."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from games.engine.rules import Rules, Scores

# A 95% interval reaches this many standard errors either way.
Z_95 = 1.96


class Gap(NamedTuple):
    """How much better one move is than another.

    `error` is half the width of the 95% interval of `points`. `worth` also counts the chance of winning the match.
    """

    points: float
    error: float
    worth: float


def margin(rules: Rules[Any], scores: Sequence[int], seat: int) -> float:
    """A side's lead over the mean of the other sides. Positive is good in every game."""
    others = [scores[side[0]] for side in rules.sides if seat not in side]
    lead = scores[seat] - sum(others) / len(others)
    return -lead if rules.low_score_wins else lead


def blend(expected: float, expected_error: float, measured: float, variance: float) -> tuple[float, float]:
    """Combine an expected gap with one that playouts measured, each weighted by its precision.

    `expected_error` is a standard error, and `variance` is that of `measured`. Returns the gap and its `Gap.error`.
    """
    trust = expected_error**2 / (expected_error**2 + variance)
    return expected + trust * (measured - expected), Z_95 * math.sqrt(trust * variance)


def match_result(rules: Rules[Any], rounds_played: int, scores: Scores, seat: int) -> float:
    """1 if the seat's side has won the match, -1 if it has lost, and 0 if it goes on. A shared win is between."""
    if not rules.is_match_over(rounds_played, scores):
        return 0
    return 2 * win_share(rules, rules.best_seats(scores, range(rules.seats)), seat) - 1


def win_share(rules: Rules[Any], winners: Sequence[int], seat: int) -> float:
    """The share of a win that goes to a seat's side. Sides that tie share it."""
    return len(rules.side_of[seat]) / len(winners) if seat in winners else 0
