"""Trying a mistake of a review again. The page has only what that seat knew; the rest comes with the verdict."""

from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import path, reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games import labels, limits
from games.engine.view import seat_view
from games.live.review_queue import review_status
from games.pages.answers import cannot_be_played, in_json, posted_moves
from games.pages.replay import has_replay, of_a_finished_room
from games.protocol.outgoing import Player
from games.protocol.seat_state import shared_state
from games.puzzles.retry import compare
from games.puzzles.scene import frame_for, rewound, scene_for
from games.refusals import Refusal
from games.rooms.state import RoomState
from games.storage.finding import requested_room

Reviewed = dict[str, Any]


def _mistakes_from(room: RoomState, number: int, move: int) -> list[Reviewed]:
    """The mistake at that moment, and the same player's later ones."""
    result = review_status(room)["result"] or {"choices": []}
    mistakes = [choice for choice in result["choices"] if choice["mistake"] and choice["by"] == "player"]
    for index, mistake in enumerate(mistakes):
        if (mistake["round"], mistake["move"]) == (number, move):
            return [later for later in mistakes[index:] if later["seat"] == mistake["seat"]]
    raise Refusal("not_found", _("This match’s review has no mistake at that move."))


def _as_named(player: Player) -> dict[str, Any]:
    """No more than names a seat: ratings and stand-ins would tell how the match went on."""
    bot = None if player["id"] else player["bot"]
    return {"taken": player["taken"], "id": player["id"], "name": player["name"], "guest": player["guest"], "bot": bot}


@never_cache
@require_safe
def page(request: HttpRequest, code: str, number: int, move: int) -> HttpResponse:
    room = requested_room(request, code)
    if not has_replay(room):
        return HttpResponseRedirect(reverse("room", args=[room.code]))
    mistake, *later = _mistakes_from(room, number, move)
    state = shared_state(room)
    players = list(map(_as_named, state["players"]))
    context = {
        "code": room.code,
        "title": labels.room_title(state["kind"], state["preset"], room.board),
        "round": number,
        "move": move + 1,
        "next_mistake": later and reverse("retry", args=[room.code, later[0]["round"], later[0]["move"]]),
        "is_own": room.seat_of(request.user.pk) == mistake["seat"],
        "data": {"state": {**scene_for(rewound(room.match, number, move)), "players": players}},
    }
    return render(request, "replay/retry.html", context)


@require_POST
@in_json
@of_a_finished_room
def verdict(request: HttpRequest, room: RoomState, number: int, move: int) -> dict[str, Any]:
    """It changes nothing. It is a POST so that no crawler sets the playouts going."""
    mistake = _mistakes_from(room, number, move)[0]
    match, seat = rewound(room.match, number, move), mistake["seat"]
    tried, *more = posted_moves(request)
    if more or tried not in match.legal:
        raise cannot_be_played()
    limits.TRIES.spend(request.user.pk or limits.address_key(request.META.get("REMOTE_ADDR")))
    moves = {"tried": tried, "played": mistake["played"], "best": mistake["best"]}
    return {
        **compare(seat_view(match, seat), **moves, cost=mistake["cost"]),
        "choice": mistake,
        "frames": {name: frame_for(match.play(each), seat) for name, each in moves.items()},
    }


urlpatterns = [
    path("r/<str:code>/replay/try/<int:number>.<int:move>", page, name="retry"),
    path("r/<str:code>/replay/try/<int:number>.<int:move>/verdict", verdict),
]
