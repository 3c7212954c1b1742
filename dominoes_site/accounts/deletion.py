"""Deleting a player. Their matches belong to their opponents too, so those stay, without a name."""

from django.db import transaction

from dominoes_site.accounts.credentials import end_logins
from dominoes_site.accounts.signals import player_deleted
from games.models import Player
from games.results.writing import lock_results
from games.storage import membership


def delete_player(player: Player) -> None:
    membership.withdraw_player(player)
    player.username = player.last_login = None
    player.name = player.email = player.language = ""
    player.is_active = player.is_staff = player.is_superuser = player.wants_turn_emails = False
    player.email_is_unconfirmed, player.is_deleted = False, True
    player.preferences, player.preferences_at = {}, 0
    player.set_unusable_password()
    with transaction.atomic():
        # Saving takes them off the leaderboards, and that lock comes before their own row.
        lock_results()
        player.save()
        for personal in (player.chat_lines, player.blocks, player.blocked_by):
            personal.all().delete()
        end_logins(player)
        player_deleted.send(Player, player=player)
    membership.refresh_player(player)
