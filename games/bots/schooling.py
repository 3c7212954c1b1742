"""Which rules the master has a network for."""

from collections.abc import Hashable
from functools import cache
from typing import Any, NamedTuple

from games.engine.catalog import PRESETS, make_rules
from games.engine.rules import Rules


class Course(NamedTuple):
    """How a preset's network is trained, at its fewest seats, and how far the master goes by it."""

    generations: int
    # In training, a move that is this many points worse than the best is still tried often.
    wobble: float
    # How far the network's gap between two moves is typically off, in points.
    doubt: float
    rounds: int = 3000
    # With large hands, no choices are read, and it looks ahead only once some hand is down to so many tiles.
    endgame_hand: int | None = None


COURSES = {
    "draw": Course(400, 0.6, 2.0),
    "fives": Course(400, 1.0, 3.5),
    "block": Course(500, 0.6, 2.5),
    "partners": Course(400, 0.8, 3.0),
    "mexican_train": Course(250, 1.0, 3.0, rounds=1000, endgame_hand=3),
}
# The other options change who leads, when a match ends or a bonus, and leave good play much the same.
_SHAPE_THE_PLAY = ("set", "hand", "teams", "spinners", "drawing", "opening", "after_double", "public_trains")


def rules_of_course(name: str) -> Rules[Any]:
    preset = PRESETS[name]
    return make_rules(preset.variant, preset.seat_counts[0], preset.options)


def course_for(rules: Rules[Any]) -> str | None:
    return _courses_by_shape().get(_shape(rules))


@cache
def _courses_by_shape() -> dict[Hashable, str]:
    return {_shape(rules_of_course(name)): name for name in COURSES}


def _shape(rules: Rules[Any]) -> Hashable:
    # A block that goes to the last player is played for quite otherwise than one that goes by pips.
    goes_by_pips = rules.options.get("blocked") != "last_player"
    return type(rules), rules.seats, goes_by_pips, *map(rules.options.get, _SHAPE_THE_PLAY)
