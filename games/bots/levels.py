"""The computer opponents by name, weakest first."""

from typing import Any, Literal, get_args

from games.bots.master.config import network_name_for
from games.engine.rules import Rules

Level = Literal["easy", "medium", "expert", "master"]
LEVELS: tuple[Level, ...] = get_args(Level)


def levels_for(rules: Rules[Any]) -> tuple[Level, ...]:
    """The levels that are worth offering under these rules."""
    return LEVELS if network_name_for(rules) else LEVELS[:-1]


def level_in(rules: Rules[Any], level: Level) -> Level:
    """The level that plays when this one is asked for: where there is no master, the expert."""
    offered = levels_for(rules)
    return level if level in offered else offered[-1]
