"""Asking a table for a seat. It is a form, since whoever asks may have to become a guest first."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from dominoes_site.accounts import owners
from dominoes_site.accounts.guests import named_player, player_or_guest
from games import limits
from games.models import Player
from games.names import NAME_LENGTH
from games.refusals import Refusal
from games.rooms import admissions
from games.rooms.seats import Person
from games.rooms.state import RoomState
from games.storage import arrivals, finding
from games.storage.commit import perform


@require_POST
def ask_for_seat(request: HttpRequest, code: str) -> HttpResponse:
    """With `owner`, a guest's public id, it says "that's me". With `withdraw` it takes the request back."""
    room = finding.requested_room(request, code)
    try:
        if "withdraw" in request.POST:
            perform(room.id, lambda latest: admissions.take_back_request(latest, request.user.pk))
        else:
            _ask(request, room)
    except Refusal as refusal:
        messages.error(request, refusal.message)
        if name := request.POST.get("name"):
            request.session["typed_name"] = name[: NAME_LENGTH * 8]
    return redirect("room", room.code)


def _ask(request: HttpRequest, room: RoomState) -> None:
    owner = None
    if "owner" in request.POST:
        owner = admissions.reclaimable_guest(room, request.POST["owner"])
    asker: Player = player_or_guest(request, owner.name) if owner else named_player(request)
    limits.SEAT_REQUESTS.spend(asker.pk)
    if (earlier := room.request_of(asker.pk)) and earlier.is_refused:
        limits.REQUESTS_AFTER_A_NO.spend((asker.pk, room.id))
    perform(room.id, lambda latest: arrivals.ask(latest, Person.of(asker), owner.id if owner else None))
    owners.withdraw(request.session)
