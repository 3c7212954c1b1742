"""The full form for a room, which is also the form for a challenge."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods, require_safe

from dominoes_site.accounts.guests import current_player
from dominoes_site.lobby import saved_rules, shelf
from dominoes_site.lobby.pages import hosting
from dominoes_site.lobby.room_form import RoomForm
from games.models import Player
from games.refusals import Refusal


@require_http_methods(["GET", "HEAD", "POST"])
def new_room(request: HttpRequest) -> HttpResponse:
    return _offer(request, "last_room")


@require_http_methods(["GET", "HEAD", "POST"])
def challenge(request: HttpRequest, public_id: str) -> HttpResponse:
    rival = get_object_or_404(Player, public_id=public_id, is_active=True, heir=None)
    if rival == current_player(request):
        raise Refusal("illegal", gettext("You cannot challenge yourself."))
    return _offer(request, "last_challenge", rival)


@require_safe
def room_fields(request: HttpRequest) -> HttpResponse:
    """The form's fields, settled for the choices so far."""
    form = RoomForm(request.GET, duel="duel" in request.GET, existing="existing" in request.GET)
    return render(request, "lobby/room_fields.html", {"form": form})


def _offer(request: HttpRequest, memory: str, rival: Player | None = None) -> HttpResponse:
    errors, status, linked = [], 200, None
    if request.method != "POST" and "preset" in request.GET and not rival:
        linked = saved_rules.Described.of(request.GET, saved_rules.title_in(request.GET))
        form = linked.form
    elif request.method != "POST":
        form = RoomForm(_last_choice(request, memory), duel=bool(rival))
    elif (form := RoomForm(request.POST, duel=bool(rival))).errors:
        errors, status = form.errors, 400
    elif "save" in request.POST:
        rules = saved_rules.Described(saved_rules.title_in(request.GET), form)
        return redirect(f"{reverse('save-rules')}?{rules.query}")
    else:
        try:
            code = hosting.open_room(request, form, rival)
        except Refusal as refusal:
            errors, status = [refusal.message], refusal.status
        else:
            request.session[memory] = form.remembered
            return redirect("room", code)
    saved = [] if rival or linked else saved_rules.of(current_player(request))
    context = {"form": form, "errors": errors, "rival": rival, "linked": linked, "saved": saved}
    context |= hosting.name_context(request)
    return render(request, "lobby/new_room.html", context, status=status)


def _last_choice(request: HttpRequest, memory: str) -> dict[str, str]:
    """When the visitor comes for another game, only the choices that suit any game are kept."""
    last: dict[str, str] = request.session.get(memory, {})
    game, lasting = request.GET.get("game"), {name: last[name] for name in ("clock", "public", "level") if name in last}
    if game == shelf.HOUSE:
        last = lasting | shelf.house_rules(request)
    elif game and game != last.get("preset"):
        last = {"preset": game} | lasting
    return last | {"public": "true"} if "public" in request.GET else last
