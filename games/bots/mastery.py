"""The master's move. Without a network for the rules in play, it searches as the expert does, for longer."""

from random import Random
from typing import TYPE_CHECKING, NamedTuple

from games.bots.endings import solved_move
from games.bots.schooling import course_for
from games.bots.search import search
from games.bots.tactics import Tactics
from games.engine.tiles import Move
from games.engine.view import SeatView

if TYPE_CHECKING:
    from games.bots.master.deliberation import Deliberation

_STEPS_TO_SOLVE = 10_000
_TIMES_THE_EXPERTS_SEARCH = 4


class Means(NamedTuple):
    """What the master may use. The arena takes each away, to see what it is worth."""

    looks_ahead: bool = True
    reads_choices: bool = True
    solves_endings: bool = True


ALL_MEANS = Means()


def masters_move(tactics: Tactics, seed: int, effort: float, deadline: float, means: Means = ALL_MEANS) -> Move:
    judged = tactics.judge_all()
    if len(judged) == 1:
        return next(iter(judged))
    if means.solves_endings and (solved := solved_move(tactics, round(effort * _STEPS_TO_SOLVE))):
        return solved
    if course_for(tactics.knowledge.rules):
        return deliberate(tactics.view).best(Random(seed), effort * means.looks_ahead, means.reads_choices, deadline)
    steps = round(effort * _TIMES_THE_EXPERTS_SEARCH * tactics.search_steps())
    return search(tactics, judged, Random(seed), steps, deadline)


def deliberate(view: SeatView) -> "Deliberation":
    """For rules that have a network."""
    # Imported late, so that a process that never thinks for a master does not carry NumPy.
    from games.bots.master.deliberation import Deliberation

    return Deliberation(view)
