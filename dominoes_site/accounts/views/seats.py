"""Taking a seat from the invitation, asking a table for one, and carrying one to another browser."""

import re
from contextlib import suppress

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from dominoes_site.accounts.guests import address_of, current_player, named_player, player_or_guest
from dominoes_site.accounts.models import SeatLink
from dominoes_site.accounts.services import logins, merging, owners
from dominoes_site.common.middleware import prefers_json
from games.base import limits
from games.base.names import NAME_LENGTH, clean_code
from games.base.refusals import Refusal
from games.engine.shuffle import NONCE_PATTERN
from games.models import Player
from games.player_data import registry
from games.protocol.seat_state import state_for
from games.rooms import admissions
from games.rooms.seats import Person
from games.rooms.state import RoomState
from games.storage import arrivals, finding, membership
from games.storage.commit import perform
from games.storage.loading import load_room


def room_path(code: str) -> str:
    return f"/r/{code}"


@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, code: str) -> HttpResponse:
    """A script that asks for JSON gets the new state, which saves a known player from loading the page again."""
    if request.method != "POST":
        return HttpResponseRedirect(room_path(clean_code(code)))
    room = finding.requested_room(request, code)
    name, wants_state = request.POST.get("name", ""), prefers_json(request)
    try:
        player = named_player(request)
        membership.join(room.code, player)
    except Refusal as refusal:
        if wants_state:
            raise
        messages.error(request, refusal.message)
        if name:
            request.session["typed_name"] = name[: NAME_LENGTH * 8]
    else:
        request.session.pop("typed_name", None)
        _say_ready(request, room.code, player)
        if wants_state:
            return JsonResponse(state_for(load_room(room.id), player.pk))
    return HttpResponseRedirect(room_path(room.code))


def _say_ready(request: HttpRequest, code: str, player: Player) -> None:
    """The page's script adds a nonce to the form. If there is none, or it is refused, the next page sends its own."""
    commitment, nonce = request.POST.get("commitment"), request.POST.get("nonce")
    if commitment and nonce and re.fullmatch(NONCE_PATTERN, nonce):
        with suppress(Refusal):
            membership.say_ready(code, player, commitment, nonce)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def seat_link(request: HttpRequest, code: str, secret: str) -> HttpResponse:
    """Chat apps open links to preview them, so only the button changes anything."""
    here, link = current_player(request), SeatLink.find(secret)
    # A valid link does not count as a guess at the room's code.
    room = (
        finding.room_state(code, address_of(request), link.player_id) if link else finding.requested_room(request, code)
    )
    if here and room.seat_of(here.pk) is not None:
        if link and link.player != here:
            raise Refusal("illegal", _("You already have a seat at this table."))
        return HttpResponseRedirect(room_path(room.code))
    if link is None or room.seat_of(link.player_id) is None:
        raise _spent()
    owner = link.player
    target = room_path(room.code)
    # A link never opens an account: it would be a password that travels through chat apps.
    if request.method != "POST" or not owner.is_guest:
        context: dict[str, object] = {"owner": owner, "here": here, "room_path": target}
        if owner.is_guest:
            context["report"] = merging.preview(owner, here) if here else {"had": registry.describe(owner)}
        return render(request, "accounts/seat_link.html", context)
    if not SeatLink.objects.filter(pk=link.pk).delete()[0]:
        raise _spent()
    if here is None or request.POST.get("answer") == "no":
        return logins.finish(request, owner, target)
    # This browser's guest is not merged into the link's: whoever sent the link would get its seats, and see its hands.
    merging.merge(owner, here)
    return HttpResponseRedirect(target)


def _spent() -> Refusal:
    return Refusal("not_found", _("This link has been used or has expired. Make a new one where you were playing."))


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
    requester: Player = player_or_guest(request, owner.name) if owner else named_player(request)
    limits.SEAT_REQUESTS.spend(requester.pk)
    if (earlier := room.request_of(requester.pk)) and earlier.is_refused:
        limits.REQUESTS_AFTER_A_NO.spend((requester.pk, room.id))
    perform(room.id, lambda latest: arrivals.ask(latest, Person.of(requester), owner.id if owner else None))
    owners.withdraw(request.session)
