"""Which rules the master has a network for, and the settings with which each network is trained and used."""

from collections.abc import Hashable
from functools import cache
from typing import Any, NamedTuple

from games.engine.catalog import PRESETS
from games.engine.rules import Rules


class TrainingConfig(NamedTuple):
    """How a preset's network is trained, at its fewest seats, and how far the master trusts it."""

    generations: int
    # In training, a move that is this many points worse than the best is still tried often.
    exploration: float
    # This is the standard error of the network's gap between two moves, in points.
    typical_error: float
    rounds: int = 3000
    # This is set for games with large hands. The master then reads no choices, and looks ahead only once some hand is
    # down to this many tiles.
    endgame_hand: int | None = None


TRAINING_CONFIGS = {
    "draw": TrainingConfig(400, 0.6, 2.0),
    "fives": TrainingConfig(400, 1.0, 3.5),
    "block": TrainingConfig(500, 0.6, 2.5),
    "partners": TrainingConfig(400, 0.8, 3.0),
    "mexican_train": TrainingConfig(250, 1.0, 3.0, rounds=1000, endgame_hand=3),
}
# A network serves all rules that agree with its preset on these options. The others change who leads, when a match ends
# or a bonus, which leaves good play much the same.
_OPTIONS_THAT_MATTER = ("set", "hand", "teams", "spinners", "drawing", "opening", "after_double", "public_trains")


def network_name_for(rules: Rules[Any]) -> str | None:
    """The preset whose network suits these rules, if there is one."""
    return _networks_by_key().get(_key(rules))


@cache
def _networks_by_key() -> dict[Hashable, str]:
    return {_key(PRESETS[name].rules): name for name in TRAINING_CONFIGS}


def _key(rules: Rules[Any]) -> Hashable:
    # Good play is quite different when a blocked round goes to the last player and not to the fewest pips.
    goes_by_pips = rules.options.get("blocked") != "last_player"
    return type(rules), rules.seats, goes_by_pips, *map(rules.options.get, _OPTIONS_THAT_MATTER)
