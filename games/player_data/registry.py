"""Each feature says here what it holds about a player, so that no login, download or deletion can forget it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, ClassVar, TypeVar

import orjson
from django.db.models import Model, QuerySet
from django.utils.translation import ngettext

from games.models import Player

_NAMED_AT_MOST = 5


class PlayerData:
    """Subclass it in a feature's `player_data.py`, and decorate it with `register`."""

    # Every model of the feature that points at a player. A test fails if one is in no such list.
    models: ClassVar[Sequence[type[Model]]] = ()
    # Features are merged and deleted in this order, lowest first. It must be the order in which they take their locks.
    order: ClassVar[int] = 50
    # Whether its files are also in the download of a player's matches.
    goes_with_records: ClassVar[bool] = False

    def describe(self, player: Player) -> Iterable[str]:
        """What the player would miss, as lines of a list."""
        return ()

    def merge(self, guest: Player, heir: Player) -> Iterable[str]:
        """Give the heir what is the guest's, and say what was dropped or could not move.

        It runs in a transaction that may be rolled back, and moves wait for it. Leave a long history to `merge_more`.
        """
        return ()

    def merge_more(self, guest: Player, heir: Player) -> bool:
        """Move one small piece of a long history, in a transaction that it opens itself. False once nothing is left.

        It is called again after a crash, and two processes may call it at once.
        """
        return False

    def export(self, player: Player) -> dict[str, bytes]:
        """Files by name. They hold no secret, and no tile that is still hidden."""
        return {}

    def delete(self, player: Player) -> None:
        """Called in the transaction that deletes the player, under the results' lock."""


Feature = TypeVar("Feature", bound=type[PlayerData])
_features: list[PlayerData] = []


def register(feature: Feature) -> Feature:
    _features.append(feature())
    _features.sort(key=lambda each: each.order)
    return feature


def features() -> Sequence[PlayerData]:
    return _features


def describe(player: Player) -> list[str]:
    return [line for feature in features() for line in feature.describe(player)]


def first_few(lines: Iterable[str], total: int) -> Iterator[str]:
    """Keeps a list short enough to read."""
    for _place, line in zip(range(_NAMED_AT_MOST), lines, strict=False):
        yield line
    if (more := total - _NAMED_AT_MOST) > 0:
        yield ngettext("and %(count)s more like these", "and %(count)s more like these", more) % {"count": more}


def as_json(**parts: Any) -> bytes:
    """A part may be a query of `values`."""
    listed = {name: list(part) if isinstance(part, QuerySet) else part for name, part in parts.items()}
    return orjson.dumps(listed, option=orjson.OPT_INDENT_2)
