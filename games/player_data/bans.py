"""Banning a player, and lifting a ban."""

from django.db import transaction
from django.dispatch import Signal

from games.models import Player
from games.notices.revocations import end_sockets
from games.storage import membership

# Sent with `player`, inside the transaction, to whatever keeps other ways of logging in.
ban_lifted = Signal()
# Sent with `player`, once they have been taken from their tables.
player_banned = Signal()


def ban_player(player: Player) -> None:
    """Ban a player. Their logins and tokens stop working, but still identify them, so that they can be told why."""
    player.is_active = False
    player.save(update_fields=["is_active"])
    end_sockets(player.pk)
    membership.withdraw_player(player)
    player_banned.send(Player, player=player)


@transaction.atomic
def lift_ban(player: Player) -> None:
    """Lift a ban. An account's old logins are ended, since whoever misused it may still hold one."""
    # A guest has no password: without the cookie, nobody could be that player again.
    if not player.is_guest:
        player.begin_login_epoch()
    ban_lifted.send(Player, player=player)
    player.is_active = True
    player.save(update_fields=["is_active"])
