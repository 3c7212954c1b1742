"""Merging a guest into another player, who is then their heir. Each feature moves its own part of the data."""

import logging
import time
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from dominoes_site.accounts.credentials import end_logins
from games import clock
from games.models import Player
from games.notices.outbox import errand
from games.player_data import registry
from games.refusals import Refusal
from games.results.writing import lock_results
from games.storage import membership

logger = logging.getLogger(__name__)

# So many pieces of history move before the request is answered, which is all that most guests have.
_PIECES_AT_ONCE = 4
# A job ends well within the time for which it is held, and posts the next.
_PIECES_A_JOB = 50
# Between two pieces, moves and pages have the write lock and the interpreter to themselves.
_REST_SECONDS = 0.02


class Report(NamedTuple):
    """`left` is what, of all that the guest `had`, did not move, and why."""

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
        _move_history(guest.pk, heir.pk, _PIECES_AT_ONCE, rest_seconds=0)
    except Exception:  # The merge stands, and so must the login that it is part of.
        logger.exception("A merged guest's history is left to its job")
    return report


def _merge(guest_id: int, heir_id: int) -> Report:
    # Read afresh, since features change them and a preview must leave no trace.
    guest, heir = (Player.objects.get(pk=each) for each in (guest_id, heir_id))
    had = registry.describe(guest)
    left = [line for feature in registry.features() for line in feature.merge(guest, heir)]
    # Rooms are locked first, so only now is it sure that another request has not merged one of the two.
    lock_results()
    Player.objects.lock([guest_id, heir_id])
    if Player.objects.filter(pk__in=(guest_id, heir_id), is_active=True).count() < 2 or not guest.is_guest:
        raise Refusal("stale", _("That guest has just changed in another browser. Nothing was moved."))
    # Nobody may hold two seats of a room, so a guest who is playing against the heir lives on for that match.
    lives_on = membership.shared_seats(guest, heir).filter(is_open=True).exists()
    if not lives_on:
        _retire(guest, heir)
    move_history.post(delay=clock.SECOND, guest_id=guest_id, heir_id=heir_id)
    return Report(had, left, lives_on)


def _retire(guest: Player, heir: Player) -> None:
    """Their name stays on the matches that they played against the heir, until the heir is deleted."""
    guest.heir, guest.is_active, guest.is_deleted = heir, False, True
    guest.is_staff = guest.is_superuser = False
    guest.preferences = {}
    guest.set_unusable_password()
    guest.save()
    guest.merged_guests.update(heir=heir)
    for blocks in (guest.blocks, guest.blocked_by):
        blocks.all().delete()
    end_logins(guest)


@errand("merge", life=365 * clock.DAY, lane="merges")
def move_history(guest_id: int, heir_id: int) -> None:
    if _move_history(guest_id, heir_id, _PIECES_A_JOB, _REST_SECONDS):
        move_history.post(guest_id=guest_id, heir_id=heir_id)


def _move_history(guest_id: int, heir_id: int, pieces: int, rest_seconds: float) -> bool:
    """Whether there is more to move."""
    players = Player.objects.select_related("heir").in_bulk([guest_id, heir_id])
    if len(players) < 2:  # One who never played may have been cleared away.
        return False
    guest, heir = players[guest_id], players[heir_id].heir or players[heir_id]
    for feature in registry.features():
        while guest != heir and feature.merge_more(guest, heir):
            pieces -= 1
            if not pieces:
                return True
            time.sleep(rest_seconds)
    return False
