"""A player's saved house rules, and their search for opponents."""

from collections.abc import Iterable

from django.db.models import Q
from django.utils.translation import gettext

from dominoes_site.lobby import pairs, saved_rules
from dominoes_site.lobby.models import Pair, SavedRules, Seek
from games.models import Player
from games.player_data.registry import PlayerData, as_json, first_few, register


@register
class Lobby(PlayerData):
    models = (SavedRules, Pair, Seek)

    def describe(self, player: Player) -> Iterable[str]:
        saved = saved_rules.of(player)
        return first_few((gettext("The house rules “%(name)s”") % {"name": each.title} for each in saved), len(saved))

    def merge(self, guest: Player, heir: Player) -> Iterable[str]:
        saved_rules.inherit(guest, heir)
        return [gettext("The guest’s search for opponents ends.")] if _stop_searching(guest) else ()

    def export(self, player: Player) -> dict[str, bytes]:
        held = as_json(
            house_rules=player.saved_rules.values("title", "choices"),
            searches=Seek.objects.filter(player=player).values("game", "since"),
            pairs=Pair.objects.filter(Q(host=player) | Q(friend=player)).values("game", "made_at"),
        )
        return {"lobby.json": held}

    def delete(self, player: Player) -> None:
        player.saved_rules.all().delete()
        _stop_searching(player)


def _stop_searching(player: Player) -> bool:
    had_pair = pairs.leave(player.pk)
    return bool(Seek.objects.filter(player=player).delete()[0]) or had_pair
