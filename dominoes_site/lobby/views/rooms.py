"""The form for a room, whether new, a challenge, a change of rules or a rematch, and "play again" in one tap."""

from collections.abc import Callable
from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from dominoes_site.accounts.guests import address_of, current_player, name_context, spend_room
from dominoes_site.accounts.sessions import all_or_nothing
from dominoes_site.common.forms import RoomForm, SavedChoices, as_choices
from dominoes_site.lobby import game_cards, saved_rules, services
from games.base import limits
from games.base.refusals import Refusal
from games.engine.catalog import seats_for_friends
from games.models import Player, Room
from games.queries.companions import companions
from games.queries.lobby import gathering_with, my_matches
from games.rooms import permissions, seating
from games.rooms.choices import Choices
from games.rooms.state import RoomState
from games.storage import finding, opening, rematches
from games.storage.commit import perform


@require_http_methods(["GET", "HEAD", "POST"])
def new_room(request: HttpRequest) -> HttpResponse:
    return _offer(request, "last_room")


@require_http_methods(["GET", "HEAD", "POST"])
def challenge(request: HttpRequest, public_id: str) -> HttpResponse:
    rival = get_object_or_404(Player, public_id=public_id, is_active=True, is_name_only=False, heir=None)
    if rival == current_player(request):
        raise Refusal("illegal", gettext("You cannot challenge yourself."))
    return _offer(request, "last_challenge", rival)


@require_safe
def room_fields(request: HttpRequest) -> HttpResponse:
    """The form's fields, settled for the choices so far."""
    sent, existing = request.GET, "existing" in request.GET
    for_friends = "for_friends" in sent or not existing
    form = RoomForm(sent, duel="duel" in sent, existing=existing, for_friends=for_friends, saved=_saved(request))
    return render(request, "common/room_fields.html", {"form": form, "is_rival_a_bot": sent.get("duel") == "bot"})


def _offer(request: HttpRequest, memory: str, rival: Player | None = None) -> HttpResponse:
    errors, status, linked = [], 200, None
    form_of = partial(RoomForm, duel=bool(rival), for_friends=True, saved=_saved(request))
    if request.method != "POST" and "preset" in request.GET and not rival:
        linked = saved_rules.Described.of(request.GET, saved_rules.title_in(request.GET))
        form = form_of({**request.GET.dict(), "rules_name": linked.title})
    elif request.method != "POST":
        form = form_of(_last_choice(request, memory))
    elif (form := form_of(request.POST)).errors:
        errors, status = form.errors, 400
    elif "save" in request.POST:
        rules = saved_rules.Described(form.name or saved_rules.title_in(request.GET), form)
        return redirect(f"{reverse('save-rules')}?{rules.query}")
    else:
        try:
            code = services.open_room(request, form, rival)
        except Refusal as refusal:
            errors, status = [refusal.message], refusal.status
        else:
            request.session[memory] = form.remembered
            return redirect("room", code)
    context = {"form": form, "errors": errors, "rival": rival, "linked": linked}
    context |= name_context(request)
    return render(request, "lobby/new_room.html", context, status=status)


def _saved(request: HttpRequest) -> SavedChoices:
    return saved_rules.saved_choices(current_player(request))


def _last_choice(request: HttpRequest, memory: str) -> dict[str, str]:
    """When the visitor comes for another game, only the choices that suit any game are kept."""
    last: dict[str, str] = request.session.get(memory, {})
    game, lasting = request.GET.get("game"), {name: last[name] for name in ("clock", "public", "level") if name in last}
    if game == game_cards.HOUSE:
        last = lasting | game_cards.house_rules(request)
    elif game and (game != last.get("preset") or "rules_name" in last):
        last = {"preset": game} | lasting
    return last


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
    for_friends = message_type == "setup" and _is_for_whoever_comes(room)
    form_of = partial(RoomForm, existing=True, for_friends=for_friends, saved=_saved(request))
    if request.method != "POST":
        if message_type not in permissions.allowed(room, request.user.pk):
            return redirect("room", room.code)
        form = form_of(as_choices(room))
    elif (form := form_of(request.POST)).errors:
        errors, status = form.errors, 400
    else:
        try:
            next_code = carry_out(room, form.choices)
        except Refusal as refusal:
            errors, status = [refusal.message], refusal.status
        else:
            game_cards.remember_rules(request, form.house.rules(), form.turn_seconds, form.name)
            return redirect("room", next_code)
    context = {"form": form, "errors": errors, "code": room.code, "is_rematch": message_type == "rematch"}
    return render(request, "lobby/change_room.html", context | {"for_friends": for_friends}, status=status)


def _is_for_whoever_comes(room: RoomState) -> bool:
    """Not if it has a bot or keeps a seat for someone, or is a game for a crowd that was held to its fewest seats."""
    rules = room.match.rules
    is_held = seats_for_friends(rules.variant, rules.seats, room.setup.chosen_options) > rules.seats
    return not (is_held or any(seat.bot or seat.invited for seat in room.seats))


@require_POST
def play_again(request: HttpRequest, public_id: str) -> HttpResponse:
    """A second tap, or the other's tap at the same moment, leads to the room that the first one opened."""
    me, other = current_player(request), get_object_or_404(Player, public_id=public_id, is_name_only=False)
    if me is None:
        raise Refusal("forbidden", gettext("You are no longer logged in."))
    if other == me or not other.is_active or opening.are_blocked(me.pk, other.pk):
        raise Refusal("forbidden", gettext("That player is not available."))
    with all_or_nothing(request):
        Player.objects.lock([me.pk, other.pk])
        if waiting := gathering_with(my_matches(me)).get(other.pk):
            return redirect("room", waiting.room.code)
        last = next((each for each in companions(me.pk, most=None) if each.player == other), None)
        if last is None:
            return redirect("challenge", public_id)
        limits.CHALLENGES.spend(me.public_id)
        spend_room(request, me)
        open_room = partial(services.open_like, Room.objects.get(pk=last.room_id), me, other)
        room = services.open_announced(open_room, me, like=last.room_id, invited=other)
        game_cards.remember_rules(request, room.match.rules, last.turn_seconds, last.rules_name)
    return redirect("room", room.code)
