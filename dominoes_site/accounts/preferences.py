"""The preferences that follow a player to another device. The API's `PreferenceChanges` says which there are."""

from collections.abc import Callable, Mapping

from django.db import transaction

from games import clock
from games.models import Player

Chosen = Mapping[str, object]


def change(player: Player, changes: Chosen) -> None:
    _revise(player, lambda stored: {**stored, **changes})


def inherit(guest: Player, heir: Player) -> None:
    """What the heir has chosen stands."""
    if guest.preferences:
        _revise(heir, lambda stored: {**guest.preferences, **stored})


@transaction.atomic
def _revise(player: Player, revised: Callable[[Chosen], Chosen]) -> None:
    """Read again under the lock, so that two devices that change different preferences keep both."""
    Player.objects.lock([player.pk])
    player.refresh_from_db(fields=["preferences", "preferences_at", "is_deleted"])
    chosen = revised(player.preferences)
    if chosen != player.preferences and not player.is_deleted:
        player.preferences, player.preferences_at = chosen, max(clock.now(), player.preferences_at + 1)
        player.save(update_fields=["preferences", "preferences_at"])
