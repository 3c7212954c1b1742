"""The two lists that choose a game: its family or a player's own rules, and then which of that family."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.translation import gettext

from dominoes_site.common.house_rules import Setting
from games.engine.catalog import PRESETS
from games.words.catalog import families, family_of, title_of


def offered(seats: int | None = None) -> list[Sequence[str]]:
    """The presets of each family, or only those for so many `seats`."""
    fitting = ([key for key in each.presets if seats in (None, *PRESETS[key].seat_counts)] for each in families())
    return [keys for keys in fitting if keys]


def chosen_preset(first: str, version: str) -> str:
    """`version` counts only if it is of the family in the first list, which may have changed since it was drawn."""
    return version if any(first in each.presets and version in each.presets for each in families()) else first


def lists(own: Mapping[str, str], chosen: str, seats: int | None = None, label: str = "") -> dict[str, Any]:
    """For common/game_picker.html. `own` has the titles of the player's own rules, and `chosen` may be one of them."""
    games = offered(seats)
    heads = _titled([keys[0] for keys in games])
    groups = ((gettext("My rules"), list(own.items())), (gettext("Games"), heads)) if own else ()
    head = next((keys[0] for keys in games if chosen in keys), chosen)
    return {
        "games": Setting("preset", label or gettext("Game"), heads, head, groups),
        "versions": {keys[0]: _kinds(keys) for keys in games if len(keys) > 1},
        "chosen": chosen,
    }


def _titled(keys: Sequence[str]) -> list[tuple[str, str]]:
    return [(key, str(title_of(key))) for key in keys]


def _kinds(keys: Sequence[str]) -> list[tuple[str, str]]:
    """The list above has already named the family's own game."""
    return [(key, gettext("Standard") if key == family_of(key).key else title) for key, title in _titled(keys)]
