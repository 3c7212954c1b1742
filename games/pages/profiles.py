"""Players' profiles, and the visitor's own match history."""

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_safe

from games import catalog
from games.models import Player
from games.pages import archive
from games.pages.rating_chart import rating_chart
from games.pages.tabs import Tab
from games.pages.visitors import page_number, viewer_of
from games.queries import players


@require_safe
def profile(request: HttpRequest, public_id: str) -> HttpResponse:
    player = get_object_or_404(Player, Q(is_active=True) | Q(heir__is_active=True), public_id=public_id)
    if player.heir:
        return redirect("profile", player.heir.public_id)
    viewer = viewer_of(request)
    career = players.career(player)
    ratings = {game.board: game.rating for game in career.games if game.rating}
    charted = request.GET.get("chart", "")
    if charted not in ratings:
        charted = max(ratings, key=lambda board: ratings[board].played, default="")
    page = players.history(player, viewer, page_number(request))
    context = {
        "player": player,
        "career": career,
        "solo": players.solo_records(player, career.games),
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
    return render(request, "boards/profile.html", context)


@require_safe
def history(request: HttpRequest) -> HttpResponse:
    viewer = viewer_of(request)
    page = viewer and players.history(viewer, viewer, page_number(request))
    return render(request, "boards/history.html", {"player": viewer, "page": page})


@require_GET
@never_cache
def download(request: HttpRequest) -> HttpResponseBase:
    viewer = viewer_of(request)
    if viewer is None:
        return redirect("history")
    return archive.download(viewer, "dominoes-matches.zip", is_everything=False)


urlpatterns = [
    path("players/<slug:public_id>", profile, name="profile"),
    path("history", history, name="history"),
    path("history/records.zip", download, name="download-records"),
]
