"""The leaderboards."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from games import catalog
from games.pages.tabs import Tab
from games.pages.visitors import page_number, viewer_of
from games.queries import boards, players
from games.rating import PROVISIONAL_MATCHES

RANKINGS = {"ever": _("All time"), "month": _("This month"), "week": _("This week"), "rating": _("Top rating")}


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
        "provisional_matches": PROVISIONAL_MATCHES,
    }
    return render(request, "boards/leaderboard.html", context)


urlpatterns = [
    path("leaderboards", leaderboards, name="leaderboards"),
    path("leaderboards/<slug:board>", leaderboard, name="leaderboard"),
]
