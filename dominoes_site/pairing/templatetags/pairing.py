from typing import Any

from django import template

from dominoes_site.pairing import services
from dominoes_site.pairing.views import about
from games.protocol.outgoing import State
from games.rooms.kinds import FRIENDLY

register = template.Library()


@register.filter
def search_at(state: State) -> dict[str, Any] | None:
    """What the search is for, if one may go on at this table. Nobody is called away from people, or from a clock."""
    others = [player for seat, player in enumerate(state["players"]) if seat != state["seat"]]
    is_alone = state["seat"] is not None and all(player["bot"] and not player["id"] for player in others)
    game = state["preset"] or ""
    is_free_to_go = is_alone and state["kind"] == FRIENDLY and not state["turn_seconds"]
    return about(game) if is_free_to_go and services.is_offered(game) else None
