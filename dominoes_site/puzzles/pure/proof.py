"""What every kind of proof answers, and the difficulty that follows from it."""

from abc import ABC, abstractmethod
from bisect import bisect_right

from games.bots.choice import tactics_for
from games.engine.errors import DominoesError
from games.engine.tiles import Move
from games.engine.view import SeatView

Moves = tuple[Move, ...]

# The work at which each level after the first begins.
_WORK_FOR_LEVEL = (12, 30, 70, 160)
LEVELS = range(1, len(_WORK_FOR_LEVEL) + 2)


class NoPuzzleError(DominoesError):
    """The position has no single best answer, or none that can be proved cheaply."""


class Proof(ABC):
    """Made from a seat's view and nothing else. Making one raises NoPuzzleError unless the claim holds."""

    solution: Moves
    # The positions, as the seat would see them, that had to be looked at.
    examined: int
    # Whether the move that a hasty player would make is wrong.
    has_trap: bool

    @abstractmethod
    def accepts(self, moves: Moves) -> bool: ...

    @property
    def level(self) -> int:
        return LEVELS[bisect_right(_WORK_FOR_LEVEL, self.examined * (2 if self.has_trap else 1))]


class OneMoveProof(Proof):
    """`effects` gives each legal move the first one that does the same, as on either of two like ends."""

    def __init__(self, view: SeatView) -> None:
        tactics = tactics_for(view)
        self.view, self.knowledge, self.effects = view, tactics.knowledge, tactics.equivalents
        self.choices = tuple(tactics.distinct_moves)
        if len(self.choices) < 2:
            raise NoPuzzleError("there is nothing to choose")

    def accepts(self, moves: Moves) -> bool:
        return len(moves) == 1 and moves[0] in self.best

    def _settle(self, best: list[Move]) -> None:
        if not best or best != [move for move, like in self.effects.items() if like == best[0]]:
            raise NoPuzzleError("no one move is best")
        self.best, self.solution = tuple(best), (best[0],)
