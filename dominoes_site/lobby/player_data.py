"""A player's saved house rules."""

from collections.abc import Iterable

from django.utils.translation import gettext

from dominoes_site.lobby import saved_rules
from dominoes_site.lobby.models import SavedRules
from games.models import Player
from games.player_data.registry import PlayerData, as_json, first_few, register


@register
class Lobby(PlayerData):
    models = (SavedRules,)

    def describe(self, player: Player) -> Iterable[str]:
        saved = saved_rules.of(player)
        return first_few((gettext("The house rules “%(name)s”") % {"name": each.title} for each in saved), len(saved))

    def merge(self, guest: Player, heir: Player) -> Iterable[str]:
        saved_rules.inherit(guest, heir)
        return ()

    def export(self, player: Player) -> dict[str, bytes]:
        return {"lobby.json": as_json(house_rules=player.saved_rules.values("title", "choices"))}

    def delete(self, player: Player) -> None:
        player.saved_rules.all().delete()
