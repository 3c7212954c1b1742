"""Pads as rows of a list. The unfinished ones on a busy page are read in one query."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.db.models.functions import Coalesce
from django.utils.translation import gettext

from dominoes_site.scorepads import queries
from dominoes_site.scorepads.models import Pad, PadQuerySet, PadSeat
from games.engine.rules import Rules
from games.queries.prepared import Prepared

MOST_ROWS = 12
_COLUMNS = ("code", "preset", "rules_name", "variant", "options", "seat_count", "totals", "round_count")


class Row(NamedTuple):
    """`scores` has each side's name and total."""

    pad: Pad
    scores: list[tuple[str, int]]


def side_names(rules: Rules[Any], names: Sequence[str]) -> list[str]:
    """What to call each side, given the seats' names, which may be blank."""
    if rules.has_teams:
        unnamed = [gettext("Us"), gettext("Them")]
    else:
        unnamed = [gettext("Player %(number)s") % {"number": seat + 1} for seat in range(rules.seats)]
    given = [" & ".join(names[seat] for seat in side if names[seat]) for side in rules.sides]
    return [name or stand_in for name, stand_in in zip(given, unnamed, strict=True)]


def row_of(pad: Pad, names: Sequence[str]) -> Row:
    return Row(pad, list(zip(side_names(pad.rules, names), pad.totals, strict=True)))


def kept_by(player_id: int) -> list[Row]:
    return _rows(_kept_by(player_id))


def in_club(club_id: int) -> list[Row]:
    return _rows(_in_club(club_id))


@Prepared
def _kept_by(player_id: int) -> QuerySet[PadSeat, Any]:
    return _seats_at(queries.open_pads_kept_by(player_id))


@Prepared
def _in_club(club_id: int) -> QuerySet[PadSeat, Any]:
    return _seats_at(queries.open_pads_of(club_id))


def _seats_at(pads: PadQuerySet) -> QuerySet[PadSeat, Any]:
    seats = PadSeat.objects.filter(pad__in=pads.values("pk")[:MOST_ROWS]).order_by("-pad__changed_at", "-pad", "number")
    return seats.values_list(*(f"pad__{column}" for column in _COLUMNS), Coalesce("player__name", "name"))


def _rows(seats: list[tuple[Any, ...]]) -> list[Row]:
    return [
        row_of(Pad(**dict(zip(_COLUMNS, columns, strict=True))), [seat[-1] for seat in own])
        for columns, own in groupby(seats, lambda seat: seat[:-1])
    ]
