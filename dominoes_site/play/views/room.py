"""The room's page, which is also its invitation, and what that page fetches."""

from functools import cache, lru_cache
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.translation import get_language, gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from dominoes_site.common.views import qr_picture
from dominoes_site.play.solo_summary import solo_summary
from games.base import guessing
from games.base.links import absolute_url
from games.base.names import CHAT_LENGTH, NAME_LENGTH
from games.engine import highlights
from games.models import LineupTally, MatchScore, Room
from games.protocol.seat_state import finished_round, state_for
from games.results.careers import Table
from games.results.lineups import BOTS, lineup_of
from games.rooms.state import RoomState
from games.storage.finding import requested_room
from games.words import labels, stakes


def summary_of(room: RoomState) -> dict[str, Any]:
    scores = list(MatchScore.objects.filter(room=room.id).order_by("seat"))
    best, course = highlights.best_play(room.match), highlights.course(room.match)
    return {
        **solo_summary(room, scores),
        "course": course and {"of": course.of, "steps": [step._asdict() for step in course.steps]},
        "best_play": best and best._asdict(),
        "tally": _tally(Table(scores, room.match.rules.side_of)) if scores else None,
        "places": [
            {"seat": score.seat, "before": score.board_place_before, "after": score.board_place_after}
            for score in scores
            if score.board_place_after
        ],
    }


def _tally(table: Table) -> dict[str, Any] | None:
    """As it stands today. Bots that won other matches of this lineup are a party with no seats."""
    lineup = lineup_of(table)
    rows = [row for row in LineupTally.objects.filter(lineup=lineup.name) if row.wins or row.party in lineup.seats]
    parties = [{"seats": lineup.seats.get(row.party, []), "bots": row.party == BOTS, "wins": row.wins} for row in rows]
    parties.sort(key=lambda party: (party["bots"], party["seats"]))
    return {"played": max(row.played for row in rows), "parties": parties} if rows else None


def _in_force(room: RoomState) -> list[tuple[str, str]]:
    return [*labels.rules_in_force(room.match.rules), (gettext("Clock"), labels.clock_label(room.setup.turn_seconds))]


@lru_cache(maxsize=256)
def _rule_rows(pairs: tuple[tuple[str, str], ...]) -> str:
    return format_html_join("", "<div><dt>{}</dt><dd>{}</dd></div>", pairs)


@cache
def _stakes_words(language: str, has_own: bool) -> dict[str, dict[str, str]]:
    words = {"rated": stakes.WORDS["rated"]} if has_own else stakes.WORDS
    tables = {"words": words, "counting": stakes.COUNTING | {"one_side": stakes.PRACTICE}, "rating": stakes.RATING}
    return {name: {key: str(text) for key, text in table.items()} for name, table in tables.items()}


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
        # The table started again in a new room, and the link that was shared must still lead to it.
        following = room.setup.rematch["code"]
        return guessing.keep_key(request, HttpResponseRedirect(reverse("room", args=[following])), following)
    state = state_for(room, request.user.pk)
    title = room.title
    host = state["players"][state["host"]]["name"]
    inviting = host and state["phase"] == "waiting" and not state["round"]
    invitation = gettext("%(host)s invites you to play %(title)s") % {"host": host, "title": title}
    is_for_friends = sum(not player["bot_name"] for player in state["players"]) > 1
    context = {
        "state": state,
        "title": title,
        "host": host,
        "has_free_seat": any(not (player["taken"] or player["name"]) for player in state["players"]),
        "is_for_friends": is_for_friends,
        # With only bots to wait for, the page opens on the felt.
        "deals_at_once": room.is_unstarted and state["seat"] is not None and not is_for_friends,
        "preview_title": invitation if inviting else title,
        "rule_rows": _rule_rows(tuple(_in_force(room))),
        "board": room.board,
        "follows": None if room.match.rounds else _last_match(room),
        "stakes": _stakes_words(get_language(), room.policy.has_own_stakes),
        "clock": room.setup.turn_seconds and labels.clock_label(room.setup.turn_seconds),
        "link": absolute_url(request, guessing.invitation_path(room.code)),
        "typed_name": request.session.pop("typed_name", ""),
        "name_length": NAME_LENGTH,
        "chat_length": CHAT_LENGTH,
        "kind_template": room.kind.template or "play/room/after.html",
        **room.kind.page_context(request, room),
    }
    return guessing.keep_key(request, render(request, "play/room/room.html", context), room.code)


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
