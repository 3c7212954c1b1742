"""Solving the end of a round exactly, once a seat can tell where every tile in play is."""

import math
from typing import Any

from games.bots.expert.playouts import margin_and_worth
from games.bots.expert.tactics.base import Tactics
from games.bots.knowledge import Knowledge
from games.engine.rules import Position
from games.engine.tiles import Hand, Move, Tile

_MOST_TILES = 14


class _OutOfStepsError(Exception):
    pass


def solved_move(tactics: Tactics, steps: int) -> Move | None:
    """The best move against the best defence, by alpha-beta search.

    Returns None if the hands are not known, or if `steps` moves are too few to finish the search.
    """
    knowledge, view = tactics.knowledge, tactics.view
    rules = knowledge.rules
    if len(rules.sides) > 2 or sum(view.hand_sizes) > _MOST_TILES or not knowledge.is_drawing_over:
        return None
    hands = known_hands(knowledge)
    if hands is None:
        return None
    own_side = rules.side_of[view.seat]

    def solve(position: Position[Any], at_least: float, at_most: float) -> float:
        nonlocal steps
        if (steps := steps - 1) < 0:
            raise _OutOfStepsError
        if not position.legal:
            return margin_and_worth(tactics, position)[1]
        is_ours = position.turn in own_side
        for move in position.legal:
            worth = solve(rules.play(position, move), at_least, at_most)
            if is_ours:
                at_least = max(at_least, worth)
            else:
                at_most = min(at_most, worth)
            if at_least >= at_most:
                break
        return at_least if is_ours else at_most

    boneyard = tuple([tile for tile in knowledge.unseen if not any(tile in hand for hand in hands)])
    position = knowledge.position_with(hands, boneyard)
    judged = tactics.judged
    best, best_worth = None, -math.inf
    try:
        # Among moves that are equal against the best defence, the one that is judged best is kept.
        for move in sorted(judged, key=judged.__getitem__, reverse=True):
            if (worth := solve(rules.play(position, move), best_worth, math.inf)) > best_worth:
                best, best_worth = move, worth
    except _OutOfStepsError:
        return None
    return best


def known_hands(knowledge: Knowledge) -> tuple[Hand, ...] | None:
    """Every seat's hand, if all of them can be worked out by elimination."""
    view = knowledge.view
    possible = {seat: set(slots[-1]) if slots else set() for seat, slots in enumerate(knowledge.slots)}
    known: dict[int, set[Tile]] = {view.seat: set(view.hand)}
    del possible[view.seat]
    while possible:
        for seat, tiles in possible.items():
            nobody_elses = tiles.difference(*(others for other, others in possible.items() if other != seat))
            certain = nobody_elses if not view.boneyard and len(nobody_elses) == view.hand_sizes[seat] else tiles
            if len(certain) == view.hand_sizes[seat]:
                known[seat] = certain
                break
        else:
            return None
        possible = {other: tiles - certain for other, tiles in possible.items() if other != seat}
    return tuple([tuple(sorted(known[seat])) for seat in range(len(known))])
