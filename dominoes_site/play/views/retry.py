"""Trying a mistake of a review again. The page has only what that seat knew; the rest comes with the verdict."""

from random import Random
from typing import Any, Literal, TypedDict

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from dominoes_site.common.views import cannot_be_played, in_json, posted_moves
from dominoes_site.play.scene import frame_for, rewound, scene_for
from dominoes_site.play.views.replay import has_replay, of_a_finished_room
from games.base import limits
from games.base.refusals import Refusal
from games.bots.choice import tactics_for
from games.bots.margins import Gap
from games.bots.review.analysis import analysis_of
from games.bots.review.reasons import Reason, reason_for
from games.engine.tiles import Move
from games.engine.view import SeatView, seat_view
from games.live.review_queue import review_status
from games.protocol.outgoing import Player
from games.protocol.seat_state import animals_of, shared_state
from games.rooms.state import RoomState
from games.storage.finding import requested_room

# A page's thread does this work, so it gets only a small part of what a review spends on a round.
_STEPS = 6_000


class Difference(TypedDict):
    """How much better one move is than another. It `is_clear` when it exceeds its error, as a mistake's cost must."""

    points: float
    error: float
    is_clear: bool


class Weighing(TypedDict):
    over_played: Difference
    under_best: Difference
    reason: Reason | None


class Comparison(TypedDict):
    """A move with the effect of one that the review weighed is the `same_as` it. Any other gets a `weighing`."""

    same_as: Literal["best", "played"] | None
    weighing: Weighing | None


def compare(view: SeatView, tried: Move, played: Move, best: Move, cost: float) -> Comparison:
    """The same moves in the same position always compare alike. The two differences add up to the review's `cost`."""
    tactics = tactics_for(view)
    like = tactics.equivalents
    tried, played, best = like[tried], like[played], like[best]
    if tried in (best, played):
        return {"same_as": "best" if tried == best else "played", "weighing": None}
    choice = analysis_of(tactics, tried)
    choice.measure(Random(" ".join(view.moves)), _STEPS, list(dict.fromkeys((tried, best, played))))
    over, under = choice.gap(tried, played), choice.gap(best, tried)
    # These deals give a slightly different cost than the review did. The gap is shared between the two differences, so
    # that they add up to the review's figure.
    over_played = round(over.points + (cost - over.points - under.points) / 2, 1)
    weighing: Weighing = {
        "over_played": _difference(over, over_played),
        "under_best": _difference(under, cost - over_played),
        "reason": reason_for(tactics, tried, best),
    }
    return {"same_as": None, "weighing": weighing}


def is_about_best(comparison: Comparison, cost: float) -> bool:
    """It must win back three quarters of the mistake's cost, or half if the rest is within the error."""
    if comparison["weighing"] is None:
        return comparison["same_as"] == "best"
    short = comparison["weighing"]["under_best"]
    return short["points"] <= cost / (4 if short["is_clear"] else 2)


def _difference(gap: Gap, points: float) -> Difference:
    points, error = round(points, 1) + 0.0, round(gap.error, 1)
    # A move that gains points but loses the match does not count as better.
    return {"points": points, "error": error, "is_clear": abs(points) > error and points * gap.worth > 0}


Reviewed = dict[str, Any]


def _mistakes_from(room: RoomState, number: int, move: int) -> list[Reviewed]:
    """The mistake at that moment, and the same player's later ones."""
    result = review_status(room)["result"] or {"choices": []}
    mistakes = [choice for choice in result["choices"] if choice["mistake"] and choice["by"] == "player"]
    for index, mistake in enumerate(mistakes):
        if (mistake["round"], mistake["move"]) == (number, move):
            return [later for later in mistakes[index:] if later["seat"] == mistake["seat"]]
    raise Refusal("not_found", _("This match’s review has no mistake at that move."))


def _as_named(players: list[Player], animals: dict[str, int]) -> list[dict[str, Any]]:
    """Only what names each seat. Its rating or stand-in would give away how the match went on."""
    return [
        {
            "taken": player["taken"],
            "id": player["id"],
            "name": player["name"],
            "guest": player["guest"],
            "bot_account": player["bot_account"],
            "bot": None if player["id"] else player["bot"],
            "bot_name": player["bot_name"],
            "face": animals[player["id"]] if player["id"] else player["face"],
        }
        for player in players
    ]


def position(room: RoomState, number: int, move: int) -> dict[str, Any]:
    """The page's context for the player who was to move. It has no sign of the answer."""
    players = _as_named(shared_state(room)["players"], animals_of(room))
    return {
        "code": room.code,
        "title": room.title,
        "round": number,
        "move": move + 1,
        "data": {"state": {**scene_for(rewound(room.match, number, move)), "players": players}},
    }


def judge(request: HttpRequest, room: RoomState, number: int, move: int) -> dict[str, Any]:
    """The verdict on the posted move."""
    mistake = _mistakes_from(room, number, move)[0]
    match, seat = rewound(room.match, number, move), mistake["seat"]
    tried, *more = posted_moves(request)
    if more or tried not in match.legal:
        raise cannot_be_played()
    limits.TRIES.spend(request.user.pk or limits.address_key(request.META.get("REMOTE_ADDR")))
    moves = {"tried": tried, "played": mistake["played"], "best": mistake["best"]}
    comparison = compare(seat_view(match, seat), **moves, cost=mistake["cost"])
    return {
        **comparison,
        "is_right": is_about_best(comparison, mistake["cost"]),
        "choice": mistake,
        "frames": {name: frame_for(match.play(each), seat) for name, each in moves.items()},
    }


@never_cache
@require_safe
def page(request: HttpRequest, code: str, number: int, move: int) -> HttpResponse:
    room = requested_room(request, code)
    if not has_replay(room):
        return HttpResponseRedirect(reverse("room", args=[room.code]))
    mistake, *later = _mistakes_from(room, number, move)
    context = {
        **position(room, number, move),
        "next_mistake": later and reverse("retry", args=[room.code, later[0]["round"], later[0]["move"]]),
        "is_anothers": room.seat_of(request.user.pk) != mistake["seat"],
    }
    return render(request, "play/replay/retry.html", context)


@require_POST
@in_json
@of_a_finished_room
def verdict(request: HttpRequest, room: RoomState, number: int, move: int) -> dict[str, Any]:
    """It changes nothing. It is a POST so that no crawler sets the playouts going."""
    return judge(request, room, number, move)
