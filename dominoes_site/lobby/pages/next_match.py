"""Going from one table straight to the next that waits for this player."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from dominoes_site.accounts.guests import current_player
from games.names import clean_code
from games.queries.lobby import my_matches
from games.rooms.state import is_live


@require_safe
@never_cache
def go(request: HttpRequest) -> HttpResponse:
    if codes := _other_tables(request):
        return redirect("room", codes[0])
    messages.info(request, gettext("No other match is waiting for you."))
    return redirect("home")


@require_safe
@never_cache
def count(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"waiting": len(_other_tables(request))})


def _other_tables(request: HttpRequest) -> list[str]:
    """Those with a live clock come first, and then the longest wait."""
    player, here = current_player(request), clean_code(request.GET.get("after", ""))
    rooms = [match.room for match in my_matches(player) if match.status == "my_turn"] if player else []
    return [room.code for room in sorted(rooms, key=lambda room: not is_live(room.turn_seconds)) if room.code != here]
