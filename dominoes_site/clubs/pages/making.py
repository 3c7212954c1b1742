"""My clubs, and the two ways to make one."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from dominoes_site.accounts.guests import address_of, named_player
from dominoes_site.accounts.sessions import all_or_nothing
from dominoes_site.clubs import founding, limits, mine, running
from dominoes_site.clubs.models import NAME_LENGTH
from dominoes_site.lobby import shelf
from dominoes_site.lobby.pages import hosting
from games.labels import game_title
from games.refusals import Refusal
from games.storage import finding


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def clubs(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _page(request, "clubs", {})
    try:
        with all_or_nothing(request):
            name, founder = running.club_name(request.POST.get("club", "")), named_player(request)
            limits.spend_club(founder.public_id, address_of(request))
            game = request.session.get(shelf.LAST_GAME)
            rules = shelf.house_rules(request) or ({"preset": game} if game else None)
            return redirect(running.make_club(founder, name, rules))
    except Refusal as refusal:
        return _page(request, "clubs", {}, refusal)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def club_of_table(request: HttpRequest, code: str) -> HttpResponse:
    """If someone else at the table was quicker, it leads to the club that they made."""
    room, player_id = finding.requested_room(request, code), request.user.pk or 0
    if (made := mine.club_of_room(room.code, player_id)) and made.is_member:
        return redirect("club", made.code)
    founding.require_may_found(room, player_id)
    title = game_title(room.setup.preset, room.board)
    context = {"code": room.code, "title": title, "company": founding.company(room, player_id)}
    if request.method != "POST":
        return _page(request, "found", context)
    try:
        name, founder = running.club_name(request.POST.get("club", "")), named_player(request)
        limits.spend_club(founder.public_id, address_of(request))
        return redirect(founding.make_club_of(room, founder, name))
    except Refusal as refusal:
        return _page(request, "found", context, refusal)


def _page(request: HttpRequest, template: str, context: dict[str, Any], refusal: Refusal | None = None) -> HttpResponse:
    form = {"typed": request.POST.get("club", ""), "club_name_length": NAME_LENGTH, **hosting.name_context(request)}
    errors = {"errors": [refusal.message] if refusal else []}
    return render(request, f"clubs/{template}.html", context | form | errors, status=refusal.status if refusal else 200)
