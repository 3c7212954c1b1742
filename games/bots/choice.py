"""A bot's move, from nothing but its seat's view."""

import time
from collections.abc import Callable
from random import Random
from typing import Any

from games.bots.foot_tactics import FootTactics
from games.bots.knowledge import Knowledge, points_now
from games.bots.levels import LEVELS
from games.bots.line_tactics import LineTactics
from games.bots.love_tactics import LoveTactics
from games.bots.mastery import masters_move
from games.bots.peg_tactics import PegTactics
from games.bots.search import search
from games.bots.tactics import PlainTactics, Tactics
from games.bots.train_tactics import TrainTactics
from games.engine.chicken_foot import ChickenFoot
from games.engine.errors import DominoesError
from games.engine.fives_threes import FivesThrees
from games.engine.line import LineRules
from games.engine.mexican_train import MexicanTrain
from games.engine.options import require
from games.engine.six_love import SixLove
from games.engine.tiles import Move
from games.engine.view import SeatView

TIME_CAP = 0.25
# The master is allowed this many times as long.
_MASTERS_SHARE = 3.5
# The clock is read between deals, so the search stops early enough to finish the one in hand.
_TIME_TO_FINISH = 0.03
# With no effort to spend, a longer round than this takes too long to replay.
_MOVES_RECALLED_FREELY = 30
_EASY_NOTICES_A_SCORE = 0.5
# The first that fits is taken.
_TACTICS: dict[type, Callable[[Knowledge, Any], Tactics]] = {
    FivesThrees: PegTactics,
    SixLove: LoveTactics,
    LineRules: LineTactics,
    MexicanTrain: TrainTactics,
    ChickenFoot: FootTactics,
}


def choose_move(view: SeatView, level: str, seed: int, effort: float = 1.0, *, time_cap: float = TIME_CAP) -> Move:
    """The same view, level, seed and effort give the same move, unless `time_cap` seconds run out first.

    `effort` scales the playouts, from none at 0 to all at 1. At 0 the master has only the expert's judgement.
    """
    deadline = time.monotonic() + time_cap * (_MASTERS_SHARE if level == "master" else 1) - _TIME_TO_FINISH
    require("level", level, LEVELS)
    if not view.legal:
        raise DominoesError(f"seat {view.seat} has no move to make")
    if len(view.legal) == 1:
        return view.legal[0]
    can_recall = effort > 0 or len(view.moves) <= _MOVES_RECALLED_FREELY
    tactics = tactics_for(view, recall=level in ("expert", "master") and can_recall)
    if evident := tactics.evident_move():
        return evident
    if level == "easy":
        return _beginners_move(view, Random(seed))
    if level == "medium":
        return tactics.own_habit()
    if level == "master" and effort > 0:
        return masters_move(tactics, seed, min(effort, 1), deadline)
    return search(tactics, tactics.judge_all(), Random(seed), round(min(effort, 1) * tactics.search_steps()), deadline)


def tactics_for(view: SeatView, recall: bool = True) -> Tactics:
    knowledge = Knowledge(view, recall)
    for kind, tactics in _TACTICS.items():
        if isinstance(knowledge.rules, kind):
            return tactics(knowledge, knowledge.rules)
    return PlainTactics(knowledge)


def _beginners_move(view: SeatView, random: Random) -> Move:
    scoring = [move for move in view.legal if points_now(view, move)]
    return random.choice(scoring if scoring and random.random() < _EASY_NOTICES_A_SCORE else view.legal)
