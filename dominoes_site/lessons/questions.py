"""Ideas that leave the choice to the learner, and what the coach then makes of the move.

A question has an aim, which gives the values for a remark if a move meets it, and otherwise None. It is asked only
when there are moves of both kinds.
"""

from collections.abc import Callable
from typing import TypedDict

from dominoes_site.lessons.ideas import Idea, Turn, Values
from games.engine.tiles import SUITS, Move, tile_of

Aim = Callable[[Turn, Move], Values | None]


class Remark(TypedDict):
    """On the answer to the question `idea`. Its values describe a right move, which is the learner's if that was one:
    the tile `better` goes on the number `end`, and leaves the ends `left`.
    """

    idea: str
    values: Values
    is_right: bool


def _forces_a_pass(turn: Turn, move: Move) -> Values | None:
    return {"seat": turn.next_seat} if turn.forces_a_pass(move) else None


def _spares_the_partner(turn: Turn, move: Move) -> Values | None:
    return {"seat": turn.partner} if turn.passed_on(turn.partner).isdisjoint(turn.ends_after(move)) else None


def _keeps_an_end(turn: Turn, move: Move) -> Values | None:
    view = turn.view
    unplayed = set(turn.rules.tiles(view.round)).difference(map(tile_of, (*view.moves, move)))
    for number in turn.ends_after(move):
        if (rest := SUITS[number] & unplayed) and rest.issubset(view.hand):
            return {"number": number}
    return None


def _right_moves(turn: Turn, aim: Aim) -> dict[Move, Values]:
    """There are none unless there is a wrong move too."""
    right = {move: values for move in turn.plays if (values := aim(turn, move))}
    return right if len(right) < len(turn.plays) and len(turn.view.hand) > 1 else {}


def _passes_of(turn: Turn, seat: int) -> Values:
    return {"seat": seat, "numbers": sorted(turn.passed_on(seat))}


def force_a_pass(turn: Turn) -> Values | None:
    return _passes_of(turn, turn.next_seat) if _right_moves(turn, _forces_a_pass) else None


def spare_the_partner(turn: Turn) -> Values | None:
    return _passes_of(turn, turn.partner) if _right_moves(turn, _spares_the_partner) else None


def keep_an_end(turn: Turn) -> Values | None:
    return {} if _right_moves(turn, _keeps_an_end) else None


AIMS: dict[Idea, Aim] = {
    force_a_pass: _forces_a_pass,
    spare_the_partner: _spares_the_partner,
    keep_an_end: _keeps_an_end,
}


def remark_on(turn: Turn, idea: Idea, move: Move) -> Remark | None:
    """On the move that followed an idea, if that was a question."""
    if idea not in AIMS:
        return None
    right = _right_moves(turn, AIMS[idea])
    better = move if move in right else next(iter(right))
    described: Values = {"better": str(tile_of(better)), "end": turn.joined(better), "left": turn.ends_after(better)}
    return {"idea": idea.__name__, "values": right[better] | described, "is_right": move in right}
