"""Playing a round to its end on the engine, to see what a move leads to."""

from typing import Any, NamedTuple

from games.bots.expert.tactics.base import Tactics
from games.bots.margins import margin, match_result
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
    rules, view = tactics.rules, tactics.view
    lead = margin(rules, position.scores, view.seat)
    result = match_result(rules, view.round, position.scores, view.seat)
    return Playout(lead, tactics.scale * lead + _FOR_THE_MATCH * result, steps)
