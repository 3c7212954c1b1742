"""Deleting a player. Their matches belong to their opponents too, so those stay, without a name."""

from django.db import transaction

from games.models import Player
from games.player_data.registry import features
from games.results.writing import lock_results
from games.storage import membership


def delete_player(player: Player) -> None:
    """The guests that were merged into them go too."""
    everyone = [player, *player.merged_guests.all()]
    for each in everyone:
        membership.withdraw_player(each)
    with transaction.atomic():
        # Saving takes them off the leaderboards, and that lock comes before their own row.
        lock_results()
        for feature in features():
            for each in everyone:
                feature.delete(each)
    for each in everyone:
        membership.refresh_player(each)
