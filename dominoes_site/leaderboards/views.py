"""The leaderboards, players' profiles, and the visitor's own match history."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_safe

from dominoes_site.accounts.guests import current_player
from dominoes_site.common import archive
from dominoes_site.common.views import Tab, page_number
from games.base.rating import PROVISIONAL_MATCHES
from games.bots.levels import Level, levels_for
from games.bots.strength import MEDIUM_RATING
from games.engine.catalog import PRESETS
from games.models import Player, SoloStanding
from games.queries import boards, players
from games.queries.paging import Placed
from games.queries.places import Entry
from games.words import catalog

BANDS = 4
_STEP = 25


class Chart(NamedTuple):
    points: str
    marks: list[int]
    first: int
    last: int
    matches: int


def rating_chart(trail: Sequence[float]) -> Chart | None:
    """`marks` are the ratings at the grid lines, from the top down."""
    if len(trail) < 2:
        return None
    bottom = math.floor(min(trail) / _STEP) * _STEP
    band = max(1, math.ceil((max(trail) - bottom) / BANDS / _STEP)) * _STEP
    top = bottom + band * BANDS
    points = " ".join(
        f"{100 * index / (len(trail) - 1):.1f},{100 * (top - rating) / (top - bottom):.1f}"
        for index, rating in enumerate(trail)
    )
    return Chart(points, list(range(top, bottom - 1, -band)), round(trail[0]), round(trail[-1]), len(trail) - 1)


PERIODS = {"ever": _("All time"), "month": _("This month"), "week": _("This week")}
RANKINGS = (*PERIODS, "rating", "computer")


@require_safe
def leaderboards(request: HttpRequest) -> HttpResponse:
    """Leads to the board of the game that the visitor played last."""
    viewer = current_player(request)
    return redirect("leaderboard", (viewer and players.latest_board(viewer)) or catalog.first_game())


@require_safe
def leaderboard(request: HttpRequest, board: str) -> HttpResponse:
    games, ranking = catalog.games(), request.GET.get("by", "ever")
    if board not in games or ranking not in RANKINGS:
        raise Http404
    viewer, number = current_player(request), page_number(request)
    if ranking == "rating":
        page, mine = boards.rating_board(board, number, viewer)
    elif ranking == "computer":
        page, mine = boards.solo_board(board, number, viewer)
    else:
        page, mine = boards.wins_board(board, ranking, number, viewer)
    query = "" if ranking == "ever" else f"?by={ranking}"
    context = {
        "board": board,
        "title": games[board].title,
        "tabs": [Tab(reverse("leaderboard", args=[key]) + query, games[key].title, key == board) for key in games],
        "ranking": ranking,
        "periods": PERIODS,
        "page": page,
        "mine": mine,
        "mine_is_elsewhere": mine and all(row.entry != mine.entry for row in page.rows),
        "next_level": _level_after(board, mine),
        "provisional_matches": PROVISIONAL_MATCHES,
    }
    return render(request, "leaderboards/leaderboard.html", context)


def _level_after(board: str, mine: Placed[Entry] | None) -> Level:
    """The level to beat for a better place against the computer."""
    beaten = mine.entry.strength if mine and isinstance(mine.entry, SoloStanding) else -1
    levels = levels_for(PRESETS[board].rules)
    return levels[min(beaten + 1, len(levels) - 1)]


@require_safe
def profile(request: HttpRequest, public_id: str) -> HttpResponse:
    has_profile = Q(is_active=True, is_name_only=False) | Q(heir__is_active=True)
    player = get_object_or_404(Player, has_profile, public_id=public_id)
    if player.heir:
        return redirect("profile", player.heir.public_id)
    viewer = current_player(request)
    career = players.career(player)
    ratings = {game.board: game.rating for game in career.games if game.rating}
    charted = request.GET.get("chart", "")
    if charted not in ratings:
        charted = max(ratings, key=lambda board: ratings[board].played, default="")
    page = players.history(player, viewer, page_number(request))
    context = {
        "player": player,
        "career": career,
        "solo": [record for record in players.solo_records(player, career.games) if record.tallies],
        "medium_rating": MEDIUM_RATING,
        "ratings": ratings,
        "tabs": [Tab(f"?chart={board}#rating", catalog.title_of(board), board == charted) for board in ratings],
        "charted": charted,
        "chart": charted and rating_chart(players.rating_trail(player, charted)),
        "page": page,
        "has_played": bool(page.rows or career.games),
    }
    if viewer and viewer != player:
        context["head_to_head"] = players.head_to_head(viewer, player)
        context["is_blocked"] = viewer.blocks.filter(blocked=player).exists()
    return render(request, "leaderboards/profile.html", context)


@require_safe
def history(request: HttpRequest) -> HttpResponse:
    viewer = current_player(request)
    page = viewer and players.history(viewer, viewer, page_number(request))
    return render(request, "leaderboards/history.html", {"player": viewer, "page": page})


@require_GET
@never_cache
def download(request: HttpRequest) -> HttpResponseBase:
    viewer = current_player(request)
    if viewer is None:
        return redirect("history")
    return archive.download(viewer, "dominoes-matches.zip", is_everything=False)
