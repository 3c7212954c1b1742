"""From a seat's view to the simulator."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from games.bots.knowledge import rules_of
from games.bots.master import suits
from games.bots.master.line_rounds import LineRounds
from games.bots.master.rounds import Rounds
from games.bots.master.suits import TILE_INDEX
from games.bots.master.train_rounds import TrainRounds
from games.engine.line import LineRules
from games.engine.mexican_train import MexicanTrain
from games.engine.rules import Rules
from games.engine.tiles import HALVES, Move
from games.engine.view import SeatView

# A round is remembered after each so many moves, since the next choice in it begins with the same ones.
_STRIDE = 4


class Start(NamedTuple):
    rules: Rules[Any]
    round: int
    leader: int
    stake: int


def table_after(view: SeatView, moves: int) -> Rounds:
    """The viewer's round after so many of its moves, as a batch of one. Its hands and scores mean nothing."""
    leader = view.movers[0] if view.movers else view.turn
    start = Start(rules_of(view), view.round, leader, getattr(view.table, "stake", 0))
    return _replayed(start, view.moves[:moves]).take(np.zeros(1, np.intp))


def as_seen(view: SeatView) -> Rounds:
    """The round now, with the viewer on turn. The other hands mean nothing."""
    rounds = table_after(view, len(view.moves))
    halves = np.array([HALVES[tile] for tile in view.hand], np.int8).T
    rounds.hands[0] = np.bitwise_or.reduce(suits.one_tile(rounds.suit_count, *halves), axis=1, keepdims=True)
    set_scores(rounds, view)
    return rounds


def set_scores(rounds: Rounds, view: SeatView) -> None:
    rounds.scores[:] = [[view.scores[side[0]]] for side in rounds.rules.sides]


@lru_cache(maxsize=256)
def _replayed(start: Start, moves: tuple[Move, ...]) -> Rounds:
    if not moves:
        return _dealt(start)
    known = (len(moves) - 1) // _STRIDE * _STRIDE
    rounds = _replayed(start, moves[:known]).take(np.zeros(1, np.intp))
    for move in moves[known:]:
        rounds.follow(move)
    return rounds


def _dealt(start: Start) -> Rounds:
    rules, leaders = start.rules, np.array([start.leader])
    orders = np.array([[TILE_INDEX[tile] for tile in rules.tiles(start.round)]])
    if isinstance(rules, MexicanTrain):
        return TrainRounds(rules, orders, leaders, rules.engine(start.round))
    assert isinstance(rules, LineRules)
    return LineRounds(rules, orders, leaders, start.stake)
