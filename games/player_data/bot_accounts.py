"""Marking an account as a bot, which only the site's staff can undo."""

from django.db import transaction
from django.dispatch import Signal
from django.utils.translation import gettext_lazy as _

from games.base.refusals import Refusal
from games.models import Player, StaffAction
from games.results.writing import lock_results
from games.storage import membership

# Sent with `player`, inside the transaction, to whatever keeps boards of its own.
mark_changed = Signal()


def mark(player: Player) -> None:
    """A guest cannot be one, because logging in would hand its results to a person."""
    if player.is_guest:
        raise Refusal("forbidden", _("Only an account can be marked as a bot. Sign up first."))
    if _set_mark(player, True):
        membership.refresh_player(player)


def unmark(player: Player, by: Player | None) -> None:
    with transaction.atomic():
        if _set_mark(player, False):
            StaffAction.objects.create(kind=StaffAction.Kind.UNMARK, player=player, by=by)
    membership.refresh_player(player)


@transaction.atomic
def _set_mark(player: Player, is_bot: bool) -> bool:
    """False if it was so already."""
    lock_results()
    player.is_bot = is_bot
    if is_changed := bool(Player.objects.filter(pk=player.pk, is_bot=not is_bot).update(is_bot=is_bot)):
        mark_changed.send(Player, player=player)
    return is_changed
