"""Building the simulator's rounds from a deal, or from a seat's view."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from games.bots.knowledge import rules_of
from games.bots.master import suits
from games.bots.master.line_rounds import LineRounds
from games.bots.master.rounds import Rounds
from games.bots.master.suits import TILE_INDEX, Array
from games.bots.master.train_rounds import TrainRounds
from games.engine.rules import Rules
from games.engine.tiles import HALVES, Move
from games.engine.variants.line import LineRules
from games.engine.variants.mexican_train import MexicanTrain
from games.engine.view import SeatView

# A replayed round is cached at every multiple of this many moves, since the next choice in it begins with the same
# moves.
_STRIDE = 4


class Start(NamedTuple):
    rules: Rules[Any]
    round: int
    leader: int
    stake: int


def new_rounds(rules: Rules[Any], round_number: int, orders: Array, leaders: Array, stake: int = 0) -> Rounds:
    """A batch that has just been dealt, with a round for each row of `orders`."""
    if isinstance(rules, MexicanTrain):
        return TrainRounds(rules, orders, leaders, rules.engine(round_number))
    assert isinstance(rules, LineRules)
    return LineRounds(rules, orders, leaders, stake)


def table_after(view: SeatView, moves: int) -> Rounds:
    """The viewer's round after its first `moves` moves, as a batch of one. Its hands and scores are arbitrary."""
    leader = view.movers[0] if view.movers else view.turn
    start = Start(rules_of(view), view.round, leader, getattr(view.table, "stake", 0))
    return _replayed(start, view.moves[:moves]).take(np.zeros(1, np.intp))


def as_seen(view: SeatView) -> Rounds:
    """The current round, with the viewer on turn. The other seats' hands are arbitrary."""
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
        orders = np.array([[TILE_INDEX[tile] for tile in start.rules.tiles(start.round)]])
        return new_rounds(start.rules, start.round, orders, np.array([start.leader]), start.stake)
    known = (len(moves) - 1) // _STRIDE * _STRIDE
    rounds = _replayed(start, moves[:known]).take(np.zeros(1, np.intp))
    for move in moves[known:]:
        rounds.follow(move)
    return rounds
