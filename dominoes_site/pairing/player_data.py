"""A player's search for opponents."""

from collections.abc import Iterable

from django.db.models import Q
from django.utils.translation import gettext

from dominoes_site.pairing import pairs
from dominoes_site.pairing.models import Pair, Seek
from games.models import Player
from games.player_data.registry import PlayerData, as_json, register


@register
class Searches(PlayerData):
    models = (Pair, Seek)

    def merge(self, guest: Player, heir: Player) -> Iterable[str]:
        return [gettext("The guest’s search for opponents ends.")] if _stop_searching(guest) else ()

    def export(self, player: Player) -> dict[str, bytes]:
        held = as_json(
            searches=Seek.objects.filter(player=player).values("game", "since"),
            pairs=Pair.objects.filter(Q(host=player) | Q(friend=player)).values("game", "made_at"),
        )
        return {"pairing.json": held}

    def delete(self, player: Player) -> None:
        _stop_searching(player)


def _stop_searching(player: Player) -> bool:
    had_pair = pairs.leave(player.pk)
    return bool(Seek.objects.filter(player=player).delete()[0]) or had_pair
