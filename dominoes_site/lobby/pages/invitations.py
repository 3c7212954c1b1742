"""Answering a challenge, and taking back a room."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from dominoes_site.accounts.guests import current_player
from games.models import Player, Room
from games.names import clean_code
from games.queries import lobby as lists
from games.refusals import Refusal
from games.storage import finding, membership


@require_safe
@never_cache
def invitations(request: HttpRequest) -> HttpResponse:
    """Leaves out what the page of room `at` offers by itself: its own seat, and its rematch."""
    player = current_player(request)
    offers = lists.invitations(player) if player else []
    if offers and (code := clean_code(request.GET.get("at", ""))):
        rematch = Room.objects.filter(code=code).values_list("rematch", flat=True).first()
        offers = [room for room in offers if room.code not in (code, rematch and rematch["code"])]
    return render(request, "lobby/invitations.html", {"rooms": offers})


@require_POST
def decline(request: HttpRequest, code: str) -> HttpResponse:
    player = _player(request)
    membership.decline(finding.requested_room(request, code).code, player)
    return redirect("home")


@require_POST
def cancel(request: HttpRequest, code: str) -> HttpResponse:
    player = _player(request)
    room = finding.requested_room(request, code)
    if room.match.rounds:
        raise Refusal("illegal", gettext("This match has already begun, so it can only be ended at the table."))
    if room.is_unstarted:
        membership.cancel(room.code, player)
    return redirect("home")


def _player(request: HttpRequest) -> Player:
    if player := current_player(request):
        return player
    raise Refusal("forbidden", gettext("You are no longer logged in."))
