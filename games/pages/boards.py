"""The leaderboards."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from games import catalog
from games.bots.levels import LEVELS, Level
from games.models import SoloStanding
from games.pages.tabs import Tab
from games.pages.visitors import page_number, viewer_of
from games.queries import boards, players
from games.rating import PROVISIONAL_MATCHES

RANKINGS = {
    "ever": _("All time"),
    "month": _("This month"),
    "week": _("This week"),
    "rating": _("Top rating"),
    "computer": _("Against the computer"),
}


@require_safe
def leaderboards(request: HttpRequest) -> HttpResponse:
    """Leads to the board of the game that the visitor played last."""
    viewer = viewer_of(request)
    return redirect("leaderboard", (viewer and players.latest_board(viewer)) or catalog.first_game())


@require_safe
def leaderboard(request: HttpRequest, board: str) -> HttpResponse:
    games, ranking = catalog.games(), request.GET.get("by", "ever")
    if board not in games or ranking not in RANKINGS:
        raise Http404
    viewer, number = viewer_of(request), page_number(request)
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
        "rankings": RANKINGS,
        "page": page,
        "mine": mine,
        "mine_is_elsewhere": mine and all(row.entry != mine.entry for row in page.rows),
        "next_level": _level_after(mine),
        "provisional_matches": PROVISIONAL_MATCHES,
    }
    return render(request, "boards/leaderboard.html", context)


def _level_after(mine: boards.Placed | None) -> Level:
    """The one to beat for a better place against the computer."""
    beaten = mine.entry.strength if mine and isinstance(mine.entry, SoloStanding) else -1
    return LEVELS[min(beaten + 1, len(LEVELS) - 1)]


urlpatterns = [
    path("leaderboards", leaderboards, name="leaderboards"),
    path("leaderboards/<slug:board>", leaderboard, name="leaderboard"),
]
