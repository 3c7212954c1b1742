"""The replay of a finished match, and its review. Positions are sent ready-made, so the browser needs no rules."""

from collections.abc import Iterator
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from dominoes_site.common.views import View, in_json
from games.base import guessing, limits
from games.base.refusals import Refusal
from games.engine.match import Match
from games.engine.turning_point import TurningPoint, score_changes, turning_point
from games.engine.view import events_of, public_view, sheet
from games.live.review_queue import draft_of, request_review, review_status, unfinished_status
from games.protocol.seat_state import state_for
from games.queries.reviews import rounds_open_to_all
from games.rooms.permissions import require_unsealed
from games.rooms.state import RoomState
from games.storage.finding import requested_room, room_id


def turning_point_in_words(point: TurningPoint) -> str:
    """`%(name)s` is left in it, for the page to name the point's seats as it does elsewhere."""
    return _sentence(point) % {**point._asdict(), "name": "%(name)s"}


def _sentence(point: TurningPoint) -> str:
    match point.kind:
        case "comeback":
            return ngettext(
                "%(name)s came from %(points)s behind, and took the lead for good in round %(round)s.",
                "%(name)s came from %(points)s behind, and took the lead for good in round %(round)s.",
                len(point.seats),
            )
        case "pulled_away":
            return ngettext(
                "%(name)s never fell behind, and gained %(points)s at once in round %(round)s.",
                "%(name)s never fell behind, and gained %(points)s at once in round %(round)s.",
                len(point.seats),
            )
        case "fewest_tiles":
            return gettext("From move %(move)s on, %(name)s had fewer tiles than any opponent.")
        case "shared":
            return gettext("%(name)s were tied for first from move %(move)s of round %(round)s.")
        case "given_up":
            return gettext("%(name)s was not behind, but left the match in round %(round)s.")
        case "called_off":
            return gettext("The score changed most in round %(round)s, by %(points)s.")


def _can_be_replayed(match: Match) -> bool:
    return match.phase == "finished" and bool(match.rounds)


def has_replay(room: RoomState) -> bool:
    return not room.is_sealed and _can_be_replayed(room.match)


def _positions(match: Match, number: int) -> Iterator[Match]:
    """The match after one round's deal, and after each of its moves."""
    played = match.rounds[number - 1]
    position = Match(match.rules, match.rounds[: number - 1]).deal(played.deal)
    yield position
    for move in played.moves:
        position = position.play(move)
        yield position


def _frame(position: Match) -> dict[str, Any]:
    view = public_view(position)
    return {
        "hands": position.rounds[-1].position.hands,
        "turn": view["turn"],
        "scores": view["scores"],
        "count": view["count"],
        "table": view["table"],
        "boneyard": view["boneyard"],
    }


@never_cache
@require_safe
def page(request: HttpRequest, code: str) -> HttpResponse:
    room = requested_room(request, code)
    if not has_replay(room):
        return HttpResponseRedirect(reverse("room", args=[room.code]))
    state = state_for(room, request.user.pk)
    point = turning_point(room.match)
    replay = {
        "state": state,
        "lengths": [len(played.moves) for played in room.match.rounds],
        "changes": [change._asdict() for change in score_changes(room.match)],
        "turning_point": point._asdict() | {"words": turning_point_in_words(point)} if point else None,
    }
    context = {
        "code": room.code,
        "title": room.title,
        "replay": replay,
        "board": room.board,
        "shows_own_skill": room.policy.shows_skill and room.seat_of(request.user.pk) is not None,
    }
    return render(request, "play/replay/replay.html", context)


def of_a_finished_room(view: View) -> View:
    """Hands a view its room in place of the code."""

    @wraps(view)
    def answer(request: HttpRequest, code: str, **arguments: int) -> dict[str, Any]:
        room = requested_room(request, code)
        require_unsealed(room)
        if not _can_be_replayed(room.match):
            raise Refusal("illegal", _("Only a finished match can be replayed."))
        return view(request, room, **arguments)

    return answer


def _with_progress(view: View) -> View:
    """Whoever only asks how far a review has got is answered here, without replaying the match."""

    @wraps(view)
    def answer(request: HttpRequest, code: str) -> dict[str, Any]:
        found = room_id(code, request.META.get("REMOTE_ADDR"), request.user.pk, guessing.keys_of(request))
        status = unfinished_status(found, rounds_open_to_all(found))
        if request.method == "POST" or status["status"] == "done" or not status["total"]:
            status = view(request, code)
        if "draft" in request.GET:
            status["draft"] = draft_of(found) if status["has_draft"] else None
        return status

    return answer


@require_safe
@in_json
@of_a_finished_room
def frames(request: HttpRequest, room: RoomState, number: int) -> dict[str, Any]:
    if not 1 <= number <= len(room.match.rounds):
        raise Refusal("not_found", _("This match has no round %(number)s."), number=number)
    played = room.match.rounds[number - 1]
    return {
        "moves": played.moves,
        "movers": played.movers,
        "points": played.points,
        "events": events_of(played),
        "sheet": sheet(played),
        "frames": list(map(_frame, _positions(room.match, number))),
    }


@require_http_methods(["GET", "HEAD", "POST"])
@in_json
@_with_progress
@of_a_finished_room
def review(request: HttpRequest, room: RoomState) -> dict[str, Any]:
    if request.method == "POST" and review_status(room)["status"] in ("none", "failed"):
        address, player_id = request.META.get("REMOTE_ADDR"), request.user.pk
        limits.spend_review(player_id, address)
        request_review(room, f"player {player_id}" if player_id else limits.address_key(address))
    return review_status(room)
