"""Playing a round to its end on the engine, to see what a move leads to."""

from typing import Any, NamedTuple

from games.bots.expert.tactics.base import Tactics
from games.bots.margins import margin
from games.engine.rules import Position
from games.engine.tiles import Move

# When a round settles the match, winning it is worth this many points more, and losing it this many less.
_FOR_THE_MATCH = 30


class Playout(NamedTuple):
    """The result of playing a round out, which took `steps` moves.

    `margin` is the choosing seat's lead at the end. `worth` is that lead on the tactics' scale, adjusted for a match
    that is won or lost.
    """

    margin: float
    worth: float
    steps: int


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
