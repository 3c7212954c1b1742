"""The room's page, which is also its invitation."""

from functools import cache, lru_cache

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import render
from django.urls import path, reverse
from django.utils.html import format_html_join
from django.utils.translation import get_language, gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import guessing, labels
from games.links import absolute_url, is_local_only
from games.models import Room
from games.names import CHAT_LENGTH, NAME_LENGTH
from games.pages.qr import qr_picture
from games.pages.summary import summary_of
from games.protocol.seat_state import finished_round, state_for
from games.rooms.state import RoomState
from games.storage.finding import requested_room


def _in_force(room: RoomState) -> list[tuple[str, str]]:
    pairs = [*labels.rules_in_force(room.match.rules), (gettext("Clock"), labels.clock_label(room.setup.turn_seconds))]
    if room.match.rounds:
        pairs.append((gettext("Counts for the rating"), labels.value_label("rated", room.setup.is_rated)))
    return pairs


@lru_cache(maxsize=256)
def _rule_rows(pairs: tuple[tuple[str, str], ...]) -> str:
    return format_html_join("", "<div><dt>{}</dt><dd>{}</dd></div>", pairs)


@cache
def _stakes_words(language: str, is_daily: bool = False) -> dict[str, dict[str, str]]:
    kinds = {"counting": labels.COUNTING, "rating": labels.RATING}
    if is_daily:
        kinds = {"counting": {"one_side": labels.DAILY_COUNTING}, "rating": {"bot": ""}}
    return {kind: {reason: str(words) for reason, words in reasons.items()} for kind, reasons in kinds.items()}


def _last_match(room: RoomState) -> str | None:
    """The code of the finished match that this room is a rematch of."""
    if room.setup.follows_id is None:
        return None
    return Room.objects.filter(pk=room.setup.follows_id, closed__isnull=True).values_list("code", flat=True).first()


@never_cache
@require_safe
def page(request: HttpRequest, code: str) -> HttpResponse:
    room = requested_room(request, code)
    address = reverse("room", args=[room.code])
    if request.path != address:
        return guessing.keep_key(request, HttpResponseRedirect(address), room.code)
    if room.setup.closed and room.setup.closed["reason"] == "restarted" and room.setup.rematch:
        # The link that the family has goes on leading to their table.
        following = room.setup.rematch["code"]
        return guessing.keep_key(request, HttpResponseRedirect(reverse("room", args=[following])), following)
    state = state_for(room, request.user.pk)
    title = labels.room_title(state["kind"], state["preset"], room.board)
    host = state["players"][state["host"]]["name"]
    inviting = host and state["phase"] == "waiting" and not state["round"] and room.setup.kind != "daily"
    invitation = gettext("%(host)s invites you to play %(title)s") % {"host": host, "title": title}
    context = {
        "state": state,
        "title": title,
        "host": host,
        "has_free_seat": any(not (player["taken"] or player["name"]) for player in state["players"]),
        "preview_title": invitation if inviting else title,
        "rule_rows": _rule_rows(tuple(_in_force(room))),
        "board": room.board,
        "follows": None if room.match.rounds else _last_match(room),
        "stakes": _stakes_words(get_language(), room.setup.kind == "daily"),
        "link": absolute_url(request, guessing.invitation_path(room.code)),
        "local_only": is_local_only(request),
        "typed_name": request.session.pop("typed_name", ""),
        "name_length": NAME_LENGTH,
        "chat_length": CHAT_LENGTH,
    }
    return guessing.keep_key(request, render(request, "room/room.html", context), room.code)


@never_cache
@require_safe
def rules(request: HttpRequest, code: str) -> HttpResponse:
    """The rules in force, for a page that was opened before the first deal settled them."""
    return JsonResponse({"rules": _in_force(requested_room(request, code))})


@never_cache
@require_safe
def round_sheet(request: HttpRequest, code: str, number: int) -> HttpResponse:
    """What every seat and spectator was shown when that round ended."""
    if finished := finished_round(requested_room(request, code), number):
        return JsonResponse(finished)
    message = gettext("This match has no finished round %(number)s.") % {"number": number}
    return JsonResponse({"code": "not_found", "message": message}, status=404)


@never_cache
@require_safe
def summary(request: HttpRequest, code: str) -> HttpResponse:
    """What the result shows beyond the state."""
    room = requested_room(request, code)
    if room.match.phase != "finished" or not room.match.rounds:
        return JsonResponse({"code": "illegal", "message": gettext("Only a finished match has a result.")}, status=409)
    return JsonResponse(summary_of(room))


@require_safe
def qr_code(request: HttpRequest, code: str) -> HttpResponse:
    return qr_picture(absolute_url(request, guessing.invitation_path(requested_room(request, code).code)))


urlpatterns = [
    path("r/<str:code>", page, name="room"),
    path("r/<str:code>/", page),
    path("r/<str:code>/rules", rules, name="room-rules"),
    path("r/<str:code>/rounds/<int:number>", round_sheet, name="room-round"),
    path("r/<str:code>/summary", summary, name="room-summary"),
    path("r/<str:code>/qr.svg", qr_code, name="room-qr"),
]
