"""What becomes of a player's house rules and pair when they log in from being a guest, or are deleted."""

from dominoes_site.lobby import pairs, saved_rules
from games.models import Player


def hand_over(guest: Player, heir: Player, **_signal: object) -> None:
    saved_rules.inherit(guest, heir)
    pairs.leave(guest.pk)


def forget(player: Player, **_signal: object) -> None:
    player.saved_rules.all().delete()
    pairs.leave(player.pk)
