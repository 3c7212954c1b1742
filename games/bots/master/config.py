"""Which rules the master has a network for, and how each network is trained and used."""

from collections.abc import Hashable
from functools import cache
from typing import Any, NamedTuple

from games.engine.catalog import PRESETS, make_rules
from games.engine.rules import Rules


class Recipe(NamedTuple):
    """A network learns `preset` at each of these numbers of seats, in this many thousand rounds.

    `work` is about how many positions the master weighs for one choice, and with none it trusts the network. It reads
    what the last `moves_read` moves say of the other hands, and plays on for `choices_ahead` more choices of its own.
    """

    preset: str
    seats: tuple[int, ...]
    thousands: int
    work: int = 0
    moves_read: int = 24
    choices_ahead: int = 1

    def rules(self) -> list[Rules[Any]]:
        preset = PRESETS[self.preset]
        return [make_rules(preset.variant, seats, preset.options) for seats in self.seats]


# Four is the usual number, so it comes up most.
_CROWDS = (4, 3, 5, 4, 6, 7, 8, 4)
RECIPES = {
    "draw": Recipe("draw", (2,), 500, 8000),
    "fives": Recipe("fives", (2,), 600, 8000),
    "all_fives": Recipe("all_fives", (2,), 200, 8000),
    "block": Recipe("block", (2,), 400, 8000),
    "partners": Recipe("partners", (4,), 700, 20_000, choices_ahead=4),
    "cuban": Recipe("cuban", (4,), 150),
    "six_love": Recipe("six_love", (4,), 200),
    "mexican_train": Recipe("mexican_train", (2,), 100, moves_read=0),
    "chicken_foot": Recipe("chicken_foot", (2,), 60, moves_read=0),
    "chicken_foot_crowd": Recipe("chicken_foot", _CROWDS, 64, moves_read=0),
}
# A network serves all rules that agree with its own on these options. The others change who leads, when a match ends
# or a bonus, which leaves good play much the same.
_OPTIONS_THAT_MATTER = ("set", "hand", "teams", "spinners", "drawing", "opening", "after_double", "public_trains")


def network_name_for(rules: Rules[Any]) -> str | None:
    """The name of the network that suits these rules, if there is one."""
    return _networks_by_key().get(_key(rules))


@cache
def _networks_by_key() -> dict[Hashable, str]:
    return {_key(rules): name for name, recipe in RECIPES.items() for rules in recipe.rules()}


def _key(rules: Rules[Any]) -> Hashable:
    # Good play is quite different when a blocked round goes to the last player and not to the fewest pips.
    goes_by_pips = rules.options.get("blocked") != "last_player"
    return type(rules), rules.seats, goes_by_pips, *map(rules.options.get, _OPTIONS_THAT_MATTER)
