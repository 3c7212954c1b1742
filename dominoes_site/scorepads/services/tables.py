"""Pads that another feature opens for its tables. They have no keeper and no club, and last until it deletes them."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import F

from dominoes_site.scorepads.models import TITLE_LENGTH, Pad, PadSeat
from dominoes_site.scorepads.services import access
from dominoes_site.scorepads.services.pads import Sitter, blank_pad, replace_seats, seats_for
from games.engine.rules import Rules
from games.rooms.choices import preset_key


class NewPad(NamedTuple):
    """`players` go by seat. Anyone who has the pad's code sees `back_url`. `bell_at` is in ms since 1970."""

    players: Sequence[Sitter]
    title: str
    back_url: str
    bell_at: int | None = None


@transaction.atomic
def open_pads(rules: Rules[Any], wanted: Sequence[NewPad], rules_name: str = "") -> list[Pad]:
    blank = partial(blank_pad, rules, preset_key(rules), rules_name=rules_name, is_for_table=True)
    pads = Pad.objects.bulk_create(
        blank(title=title[:TITLE_LENGTH], back_url=back_url, bell_at=bell_at)
        for _players, title, back_url, bell_at in wanted
    )
    seats = [seat for pad, each in zip(pads, wanted, strict=True) for seat in seats_for(pad, each.players)]
    PadSeat.objects.bulk_create(seats)
    return pads


def set_locked(pad_ids: Iterable[int], is_locked: bool) -> None:
    """Nobody can write on a locked pad."""
    _update(pad_ids, is_locked=is_locked)


def set_bell(pad_ids: Iterable[int], bell_at: int | None) -> None:
    _update(pad_ids, bell_at=bell_at)


def set_title(pad_ids: Iterable[int], title: str) -> None:
    _update(pad_ids, title=title[:TITLE_LENGTH])


@transaction.atomic
def reseat(pad_id: int, players: Sequence[Sitter]) -> None:
    pad = access.locked(Pad(pk=pad_id))
    replace_seats(pad, seats_for(pad, players))


def delete_pads(pad_ids: Iterable[int]) -> None:
    pad_ids = list(pad_ids)
    Pad.objects.filter(pk__in=pad_ids, is_for_table=True).delete()
    access.announce(pad_ids)


def _update(pad_ids: Iterable[int], **fields: object) -> None:
    pad_ids = list(pad_ids)
    Pad.objects.filter(pk__in=pad_ids).update(rev=F("rev") + 1, **fields)
    access.announce(pad_ids)
