"""The room form again, for a table that exists: changing its rules before the deal, or those of a rematch."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from dominoes_site.accounts.guests import address_of
from dominoes_site.lobby import shelf
from dominoes_site.lobby.room_form import RoomForm, as_choices
from games.refusals import Refusal
from games.rooms import permissions, seating
from games.rooms.choices import Choices
from games.rooms.state import RoomState
from games.storage import finding, rematches
from games.storage.commit import perform


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def change_rules(request: HttpRequest, code: str) -> HttpResponse:
    def change(room: RoomState, choices: Choices) -> str:
        return perform(room.id, lambda latest: seating.set_up(latest, request.user.pk, choices)).code

    return _form_page(request, code, "setup", change)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def rematch_with_changes(request: HttpRequest, code: str) -> HttpResponse:
    def offer(room: RoomState, choices: Choices) -> str:
        rematches.spend_allowance(room, request.user.pk, address_of(request))
        offered = perform(room.id, lambda latest: rematches.offer_rematch(latest, request.user.pk, choices))
        return offered.setup.rematch["code"] if offered.setup.rematch else room.code

    return _form_page(request, code, "rematch", offer)


def _form_page(
    request: HttpRequest, code: str, message_type: str, carry_out: Callable[[RoomState, Choices], str]
) -> HttpResponse:
    room, errors, status = finding.requested_room(request, code), [], 200
    if request.method != "POST":
        if message_type not in permissions.allowed(room, request.user.pk):
            return redirect("room", room.code)
        form = RoomForm(as_choices(room), existing=True)
    elif (form := RoomForm(request.POST, existing=True)).errors:
        errors, status = form.errors, 400
    else:
        try:
            next_code = carry_out(room, form.choices)
        except Refusal as refusal:
            errors, status = [refusal.message], refusal.status
        else:
            shelf.remember_rules(request, form.house.rules(), form.turn_seconds)
            return redirect("room", next_code)
    context = {"form": form, "errors": errors, "code": room.code, "is_rematch": message_type == "rematch"}
    return render(request, "lobby/change_room.html", context, status=status)
