"""Playing a round to its end on the engine, to see what a move leads to."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from games.bots.tactics.base import Tactics
from games.engine.rules import Position, Rules
from games.engine.tiles import Move

# When a round settles the match, winning it is worth this many points more, and losing it this many less.
_FOR_THE_MATCH = 30
# A 95% interval reaches this many standard errors either way.
Z_95 = 1.96


class Playout(NamedTuple):
    """The result of playing a round out, which took `steps` moves.

    `margin` is the choosing seat's lead at the end. `worth` is that lead on the tactics' scale, adjusted for a match
    that is won or lost.
    """

    margin: float
    worth: float
    steps: int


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


def play_out(tactics: Tactics, position: Position[Any], move: Move) -> Playout:
    """Make a move, and then play every seat by the heuristic until the round ends."""
    play, heuristic_move = tactics.rules.play, tactics.heuristic_move
    position, steps = play(position, move), 1
    while legal := position.legal:
        position = play(position, legal[0] if len(legal) == 1 else heuristic_move(position))
        steps += 1
    return Playout(*margin_and_worth(tactics, position), steps)


def margin_and_worth(tactics: Tactics, ended: Position[Any]) -> tuple[float, float]:
    """What a finished round means for the choosing seat, as in `Playout`."""
    rules, view = tactics.rules, tactics.view
    lead = margin(rules, ended.scores, view.seat)
    worth = tactics.scale * lead
    if rules.is_match_over(view.round, ended.scores):
        winners = rules.best_seats(ended.scores, range(rules.seats))
        share = len(rules.side_of[view.seat]) / len(winners) if view.seat in winners else 0
        worth += _FOR_THE_MATCH * (2 * share - 1)
    return lead, worth


def blend(expected: float, expected_error: float, measured: float, variance: float) -> tuple[float, float]:
    """Combine an expected gap with one that playouts measured, each weighted by its precision.

    `expected_error` is a standard error, and `variance` is that of `measured`. Returns the gap and its `Gap.error`.
    """
    trust = expected_error**2 / (expected_error**2 + variance)
    return expected + trust * (measured - expected), Z_95 * math.sqrt(trust * variance)
