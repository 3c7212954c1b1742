"""Solving the end of a round exactly, once a seat can tell where every tile in play is."""

import math
from typing import Any

from games.bots.knowledge import Knowledge
from games.bots.playouts import worth_of
from games.bots.tactics import Tactics
from games.engine.rules import Position
from games.engine.tiles import Hand, Move, Tile

_MOST_TILES = 14


class _OutOfStepsError(Exception):
    pass


def solved_move(tactics: Tactics, steps: int) -> Move | None:
    """The move that is best against the best defence; None if the hands are not known or `steps` are too few."""
    knowledge, view = tactics.knowledge, tactics.view
    rules = knowledge.rules
    if (
        len(rules.sides) > 2
        or sum(view.hand_sizes) > _MOST_TILES
        or rules.may_draw(knowledge.unseen[: view.boneyard], False)
    ):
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
            return worth_of(tactics, position)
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

    asleep = tuple([tile for tile in knowledge.unseen if not any(tile in hand for hand in hands)])
    position = Position(hands, asleep, view.table, view.turn, view.has_drawn, view.scores, view.legal)
    judged = tactics.judge_all()
    best, best_worth = None, -math.inf
    try:
        # Of moves that are equal against the best defence, the one that is judged best stands.
        for move in sorted(judged, key=judged.__getitem__, reverse=True):
            if (worth := solve(rules.play(position, move), best_worth, math.inf)) > best_worth:
                best, best_worth = move, worth
    except _OutOfStepsError:
        return None
    return best


def known_hands(knowledge: Knowledge) -> tuple[Hand, ...] | None:
    """Every hand, if elimination settles them all."""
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
