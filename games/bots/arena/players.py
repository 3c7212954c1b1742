"""Who can play in the arena: a bot by its name, or anyone's function, whose faults are caught and named."""

import math
import reprlib
import traceback
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import NamedTuple

from games.bots.choice import choose_move
from games.bots.knowledge import points_now
from games.bots.levels import LEVELS
from games.engine.errors import DominoesError, MalformedError
from games.engine.tiles import DONE, Move, parse_move, weight
from games.engine.view import SeatView

PLAYERS = (*LEVELS, "greedy")

Function = Callable[[SeatView], Move]


class PlayerError(DominoesError):
    """A player that cannot be found, or a function that raised an exception or gave no legal move."""


class Player(NamedTuple):
    """A bot has no `function`."""

    name: str
    function: Function | None = None

    def move(self, view: SeatView, seed: int, effort: float) -> Move:
        if self.function is None:
            return named_move(view, self.name, seed, effort)
        try:
            answer = self.function(view)
        except (Exception, SystemExit) as error:
            raise PlayerError(f"{self.name} raised {_summary(error)}\n{_position(view)}{_trace(error)}") from error
        with suppress(MalformedError):
            if (move := parse_move(answer)) in view.legal:
                return move
        fault = "an illegal move" if isinstance(answer, str) else f"of type {type(answer).__name__} and not a string"
        raise PlayerError(f"{self.name} returned {reprlib.repr(answer)}, which is {fault}\n{_position(view)}")


def greedy_move(view: SeatView) -> Move:
    """The baseline player: it takes the most points now, or else plays its heaviest tile."""
    if len(view.legal) == 1:
        return view.legal[0]
    plays = [move for move in view.legal if move != DONE]
    return max(plays, key=lambda move: (points_now(view, move), weight(move.partition("@")[0])))


def named_move(view: SeatView, name: str, seed: int, effort: float) -> Move:
    """The move of one of `PLAYERS`. No time cap applies, so that a busy machine cannot change it."""
    return greedy_move(view) if name == "greedy" else choose_move(view, name, seed, effort, time_cap=math.inf)


def find_player(given: str | Function) -> Player:
    """`given` is one of `PLAYERS`, `MODULE:FUNCTION`, or the function itself."""
    if callable(given):
        return Player(getattr(given, "__name__", type(given).__name__), given)
    return Player(given, None if given in PLAYERS else _imported(given))


def _imported(name: str) -> Function:
    module_name, _, path = name.partition(":")
    if not all(part.isidentifier() for part in f"{module_name}.{path}".split(".")) or module_name.endswith(".py"):
        raise PlayerError(
            f"{name!r} is not a player: give one of {', '.join(PLAYERS)}, "
            "or MODULE:FUNCTION, as in mine:choose for the function choose in mine.py"
        )
    try:
        module = import_module(module_name)
    except (Exception, SystemExit) as error:
        raise PlayerError(f"{name} cannot be imported: {_summary(error)}{_trace(error)}") from error
    found: object = module
    for part in path.split("."):
        found = getattr(found, part, None)
    if not callable(found):
        # The file is named because a module of Python's, or of the site's, may have the same name.
        raise PlayerError(f"{name}: there is no function {path} in {getattr(module, '__file__', None) or module_name}")
    return found


def _position(view: SeatView) -> str:
    return (
        f"  at: round {view.round}, move {len(view.moves) + 1}, seat {view.seat}\n"
        f"  hand: {' '.join(view.hand)}\n"
        f"  legal: {' '.join(view.legal)}"
    )


def _summary(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}".removesuffix(": ")


def _trace(error: BaseException) -> str:
    """The traceback from where it enters the player's own code, after a line break. It is empty if it never does."""
    frames = traceback.extract_tb(error.__traceback__)[1:]
    lines = traceback.format_list([frame for frame in frames if "importlib" not in frame.filename])
    return "\nTraceback (most recent call last):\n" + "".join(lines).rstrip() if lines else ""
