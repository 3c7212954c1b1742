"""Playing a round to its end on the engine, to see what a move leads to."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from games.bots.tactics import Tactics
from games.engine.rules import Position, Rules
from games.engine.tiles import Move

# What winning the match is worth beyond the points, when this round settles it.
_FOR_THE_MATCH = 30


class Playout(NamedTuple):
    """`margin` is the chooser's lead at the end. `worth` is on the tactics' scale, with a match won or lost."""

    margin: float
    worth: float
    steps: int


def margin(rules: Rules[Any], scores: Sequence[int], seat: int) -> float:
    """A side's lead over the mean of the other sides. Positive is good in every game."""
    others = [scores[side[0]] for side in rules.sides if seat not in side]
    lead = scores[seat] - sum(others) / len(others)
    return -lead if rules.low_score_wins else lead


def play_out(tactics: Tactics, position: Position[Any], move: Move) -> Playout:
    play, habit = tactics.knowledge.rules.play, tactics.habit_at
    position, steps = play(position, move), 1
    while legal := position.legal:
        position = play(position, legal[0] if len(legal) == 1 else habit(position))
        steps += 1
    return Playout(
        margin(tactics.knowledge.rules, position.scores, tactics.view.seat), worth_of(tactics, position), steps
    )


def worth_of(tactics: Tactics, ended: Position[Any]) -> float:
    rules, view = tactics.knowledge.rules, tactics.view
    worth = tactics.scale * margin(rules, ended.scores, view.seat)
    if rules.is_match_over(view.round, ended.scores):
        winners = rules.best_seats(ended.scores, range(rules.seats))
        share = len(rules.side_of[view.seat]) / len(winners) if view.seat in winners else 0
        worth += _FOR_THE_MATCH * (2 * share - 1)
    return worth
