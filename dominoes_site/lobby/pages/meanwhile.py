"""Playing the computer while waiting for an opponent, and turning down the one who comes."""

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from dominoes_site.accounts.guests import current_player
from dominoes_site.lobby import meanwhile, pairing
from dominoes_site.lobby.pages import hosting
from dominoes_site.lobby.room_form import RoomForm
from games.bots.levels import LEVELS
from games.refusals import Refusal
from games.rooms import seating
from games.storage import finding
from games.storage.commit import perform


@require_POST
def play(request: HttpRequest, game: str) -> HttpResponse:
    if not pairing.is_offered(game):
        raise Http404
    player, level = current_player(request), request.POST.get("level", "")
    if player is None:
        return redirect(f"/?game={game}")
    if level not in LEVELS:
        raise Refusal("malformed", gettext("Choose one of the computer’s levels."))
    form = RoomForm({"preset": game, "level": level, "bots": pairing.seats_for(game) - 1})
    with transaction.atomic():
        code = meanwhile.match_to_go_on_with(player, game, level) or hosting.open_room(request, form)
    pairing.hand_on(player.pk)
    return redirect(f"{reverse('room', args=[code])}?seeking=1")


@require_POST
def turn_down(request: HttpRequest, code: str) -> HttpResponse:
    """It calls the room off, which sends the others back to the front of the queue at once."""
    room, player_id = finding.requested_room(request, code), request.user.pk
    room.require_seat(player_id)
    if not room.setup.is_paired:
        raise Refusal("illegal", gettext("Only a room from quick pairing can be turned down."))
    perform(room.id, lambda latest: seating.leave(latest, player_id) if latest.is_unstarted else latest)
    return JsonResponse({})
