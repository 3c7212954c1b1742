"""Sharing the pen. A link's key is derived from the site's secret, so none is stored."""

from typing import Any

from django.db import transaction
from django.db.models import F
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext_lazy as _

from dominoes_site.clubs.access import refuse_if_removed
from dominoes_site.scorepads import limits
from dominoes_site.scorepads.models import Pad, Pen
from dominoes_site.scorepads.services import access
from games.base.refusals import Refusal
from games.models import Player

_KEY_LENGTH = 16


def pen_key(pad: Pad, side: int | None = None) -> str:
    return salted_hmac("pen", f"{pad.code} {pad.pen_number} {side}", algorithm="sha256").hexdigest()[:_KEY_LENGTH]


def pen_path(pad: Pad, side: int | None = None) -> str:
    """A secret link by which anyone may write, or with `side`, write for that side."""
    return reverse("scorepad-pen", args=[pad.code, pen_key(pad, side)])


def check_key(pad: Pad, key: str) -> int | None:
    """The side whose key this is, or None if it is for anyone. Raises Refusal."""
    sides: list[int | None] = [None, *range(len(pad.rules.sides))]
    for side in sides:
        if constant_time_compare(key, pen_key(pad, side)):
            return side
    raise Refusal("forbidden", _("This link no longer lets you write. Ask whoever keeps score for a new one."))


@transaction.atomic
def take(pad: Pad, player: Player, key: str) -> None:
    pad = access.locked(pad)
    side = check_key(pad, key)
    if pad.club:
        refuse_if_removed(pad.club, player.pk)
    if pad.pens.exclude(player=player).count() >= limits.PENS_A_PAD:
        raise Refusal("pens_limit", _("At most %(most)s people may write on one score pad."), most=limits.PENS_A_PAD)
    hand(pad, player, side)


def hand(pad: Pad, player: Player, side: int | None = None) -> None:
    """Give someone a pen, with no link. One who has a side's pen keeps that side, unless another is given."""
    pad.pens.update_or_create(player=player, defaults={} if side is None else {"side": side})
    access.announce([pad.pk])


@transaction.atomic
def withdraw(pad: Pad, player_id: int | None) -> None:
    """Take back every pen, also from the pads that "Rematch" has joined to this one. Each gets a new link."""
    pad = access.locked(pad)
    access.require_keeper(pad, player_id)
    limits.WRITES.spend(player_id)
    series = _series(pad)
    Pen.objects.filter(pad__in=series).delete()
    Pad.objects.filter(pk__in=series).update(pen_number=F("pen_number") + 1, rev=F("rev") + 1)
    access.announce(series)


def _series(pad: Pad) -> set[int]:
    """The ids of this pad and of its keeper's pads before and after it."""
    theirs = Pad.objects.filter(keeper=pad.keeper_id, club=pad.club_id, again__isnull=False)
    later = dict[int, Any](theirs.filter(again__keeper=pad.keeper_id).values_list("pk", "again"))
    series = {pad.pk}
    for step in (later, {after: before for before, after in later.items()}):
        at = pad.pk
        while at in step:
            series.add(at := step[at])
    return series
