"""Merging a guest into another player, who is then their heir. Each feature moves its own part of the data."""

import logging
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple

from django.db import transaction

from dominoes_site.accounts.credentials import end_logins
from games.base import clock
from games.models import Player
from games.notices.outbox import job
from games.player_data import registry
from games.storage import membership
from games.storage.pieces import with_rests

logger = logging.getLogger(__name__)

# This many pieces of history are moved before the request is answered, which covers most guests.
_PIECES_AT_ONCE = 4
_LOOKS_AGAIN_AFTER = 60 * clock.MINUTE


class Report(NamedTuple):
    """What the guest `had`, and what of it was `left` behind, with the reasons."""

    had: list[str]
    left: list[str]
    lives_on: bool


def preview(guest: Player, heir: Player) -> Report:
    """The merge itself, rolled back."""
    with transaction.atomic():
        report = _merge(guest.pk, heir.pk)
        transaction.set_rollback(True)
    return report


def merge(guest: Player, heir: Player) -> Report:
    """One transaction does all but a long history, and posts the job that moves the rest in pieces."""
    with transaction.atomic():
        report = _merge(guest.pk, heir.pk)
    try:
        if heir.face is None and guest.face is not None:
            heir.refresh_from_db(fields=["face"])
            membership.refresh_player(heir)
        list(islice(_moving_history(guest.pk, heir.pk), _PIECES_AT_ONCE))
    except Exception:  # The merge stands, and so must the login that it is part of.
        logger.exception("A merged guest's history is left to its job")
    return report


def _merge(guest_id: int, heir_id: int) -> Report:
    # Both players are read again, because features change these objects and a preview must leave the caller's alone.
    guest, heir = (Player.objects.get(pk=each) for each in (guest_id, heir_id))
    had = registry.describe(guest)
    left = [line for feature in registry.features() for line in feature.merge(guest, heir)]
    lives_on = _plays_against(guest, heir)
    guest.heir, guest.recovery_digest = heir, None
    guest.is_staff = guest.is_superuser = False
    guest.save(update_fields=["heir", "recovery_digest", "is_staff", "is_superuser"])
    guest.merged_guests.exclude(pk=heir_id).update(heir=heir)
    # The heir may once have been merged into this guest and lived on. That link must not become a loop.
    Player.objects.filter(pk=heir_id, heir=guest).update(heir=None)
    if lives_on:
        retire_later.post(str(guest_id), delay=_LOOKS_AGAIN_AFTER, guest_id=guest_id)
    else:
        _retire(guest)
    move_history.post(delay=clock.SECOND, guest_id=guest_id, heir_id=heir_id)
    return Report(had, left, lives_on)


def _plays_against(guest: Player, heir: Player) -> bool:
    """Nobody may hold two seats of a room, so such a guest lives on until that match is over."""
    return membership.shared_seats(guest, heir).filter(is_open=True).exists()


def _retire(guest: Player) -> None:
    """Deactivate a merged guest.

    Their name stays on the matches that they played against the heir, until the heir is deleted.
    """
    guest.is_active, guest.is_deleted, guest.preferences = False, True, {}
    guest.set_unusable_password()
    guest.save(update_fields=["is_active", "is_deleted", "preferences", "password"])
    for blocks in (guest.blocks, guest.blocked_by):
        blocks.all().delete()
    end_logins(guest)


@job("merged guest", life=365 * clock.DAY, queue="merges")
def retire_later(guest_id: int) -> None:
    guest = Player.objects.filter(pk=guest_id, is_active=True, heir__is_active=True).first()
    if guest is None or guest.heir is None:
        return
    if _plays_against(guest, guest.heir):
        retire_later.post(str(guest_id), delay=_LOOKS_AGAIN_AFTER, guest_id=guest_id)
    else:
        merge(guest, guest.heir)


@job("merge", life=365 * clock.DAY, queue="merges")
def move_history(guest_id: int, heir_id: int) -> None:
    if with_rests(partial(next, _moving_history(guest_id, heir_id), False)):
        move_history.post(guest_id=guest_id, heir_id=heir_id)


def _moving_history(guest_id: int, heir_id: int) -> Iterator[bool]:
    """Each step moves one piece of the guest's history, and gives True."""
    players = Player.objects.select_related("heir").in_bulk([guest_id, heir_id])
    if len(players) < 2:  # A guest who never played may have been deleted by housekeeping.
        return
    guest, heir = players[guest_id], players[heir_id].heir or players[heir_id]
    for feature in registry.features():
        while guest != heir and feature.merge_more(guest, heir):
            yield True
