"""Choosing a bot's move at each level. A bot is given its seat's view and nothing else."""

import math
import time
from collections.abc import Callable
from hashlib import sha256
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from games.bots.expert.search import search
from games.bots.expert.tactics import feet, line, trains
from games.bots.expert.tactics.base import PlainTactics, Tactics
from games.bots.knowledge import Knowledge, points_now, rules_of
from games.bots.levels import LEVELS
from games.bots.master.config import RECIPES, network_name_for
from games.engine.errors import DominoesError
from games.engine.match import Match
from games.engine.options import require
from games.engine.tiles import Move
from games.engine.view import SeatView

if TYPE_CHECKING:
    from games.bots.master.evaluation import Evaluation

TIME_CAP = 0.25
# The search reads the clock only between deals, so it stops this early to leave time for the last one.
_TIME_TO_FINISH = 0.03
# At an effort of 0, a round with more moves than this is not replayed to learn from its draws and passes.
_MOVES_REPLAYED_AT_NO_EFFORT = 30
_EASY_NOTICES_A_SCORE = 0.5
# The first class that applies to a position is used, so the special cases come before the general ones.
_TACTICS: tuple[type[Tactics], ...] = (
    line.FivesThreesTactics,
    line.FivesTactics,
    line.SixLoveTactics,
    line.CubanTactics,
    line.DrawTactics,
    line.LineTactics,
    trains.OpeningChainTactics,
    trains.TrainTactics,
    feet.FootTactics,
    PlainTactics,
)


class Strategy(NamedTuple):
    """How a level plays. `choose` takes a view, a seed, an effort and a deadline; `time_factor` scales the time cap."""

    choose: Callable[[SeatView, int, float, float], Move]
    time_factor: float = 1.0


def choose_move(view: SeatView, level: str, seed: int, effort: float = 1.0, *, time_cap: float = TIME_CAP) -> Move:
    """The same view, level, seed and effort give the same move, unless `time_cap` seconds run out first.

    `effort` scales the playouts, from none at 0 to all at 1. At 0, or where it has no network, the master plays as
    the expert does.
    """
    strategy = _STRATEGIES[require("level", level, LEVELS)]
    deadline = time.monotonic() + time_cap * strategy.time_factor - _TIME_TO_FINISH
    if not view.legal:
        raise DominoesError(f"seat {view.seat} has no move to make")
    if len(view.legal) == 1:
        return view.legal[0]
    return _tactics_class(view).obvious_move(view) or strategy.choose(view, seed, min(effort, 1), deadline)


def exact_move(view: SeatView, level: str, seed: int) -> Move:
    """The move at full effort with no time cap, which is the same on any machine under any load."""
    return choose_move(view, level, seed, 1.0, time_cap=math.inf)


def seed_for(match: Match) -> int:
    """A seed for the next move, so that the same deal and moves always get the same reply.

    It comes from the round's secret, and cannot be worked out from the public commitment.
    """
    return int.from_bytes(sha256(f"{match.rounds[-1].deal.secret}|bot|{match.seq}".encode()).digest()[:8])


def tactics_for(view: SeatView, use_history: bool = True) -> Tactics:
    return _tactics_class(view)(Knowledge(view, use_history))


def evaluate(knowledge: Knowledge, name: str) -> "Evaluation":
    """A seat's moves as the network of that name sees them."""
    # This is imported late, so that a process which never thinks for a master does not load NumPy.
    from games.bots.master.evaluation import Evaluation

    return Evaluation(knowledge, name)


def _tactics_class(view: SeatView) -> type[Tactics]:
    rules = rules_of(view)
    return next(each for each in _TACTICS if each.applies_to(rules, view.table))


def _easy_move(view: SeatView, seed: int, effort: float, deadline: float) -> Move:
    random, scoring = Random(seed), [move for move in view.legal if points_now(view, move)]
    return random.choice(scoring if scoring and random.random() < _EASY_NOTICES_A_SCORE else view.legal)


def _medium_move(view: SeatView, seed: int, effort: float, deadline: float) -> Move:
    return tactics_for(view, use_history=False).own_heuristic_move()


def _expert_move(view: SeatView, seed: int, effort: float, deadline: float) -> Move:
    tactics = tactics_for(view, use_history=effort > 0 or len(view.moves) <= _MOVES_REPLAYED_AT_NO_EFFORT)
    return search(tactics, Random(seed), round(effort * tactics.search_steps()), deadline)


def _master_move(view: SeatView, seed: int, effort: float, deadline: float) -> Move:
    name = network_name_for(rules_of(view))
    if not name or effort <= 0:
        return _expert_move(view, seed, effort, deadline)
    return evaluate(Knowledge(view), name).best(Random(seed), effort * RECIPES[name].work, deadline)


_STRATEGIES = {
    "easy": Strategy(_easy_move),
    "medium": Strategy(_medium_move),
    "expert": Strategy(_expert_move),
    "master": Strategy(_master_move, time_factor=3.5),
}
