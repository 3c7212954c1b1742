"""A club's own page, which is also its invitation."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from dominoes_site.accounts.guests import named_player
from dominoes_site.accounts.sessions import all_or_nothing
from dominoes_site.clubs import access, members, overview
from dominoes_site.clubs.models import Club
from dominoes_site.clubs.pages.visits import Visit, for_members
from dominoes_site.lobby.pages import hosting
from games.links import absolute_url, is_local_only
from games.pages.qr import qr_picture
from games.refusals import Refusal


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def club_page(request: HttpRequest, code: str) -> HttpResponse:
    club = access.find_club(code, request.user.pk)
    if request.method == "POST":
        return _join(request, club)
    if code != club.code:
        return redirect(club)
    if membership := access.membership_of(club, request.user.pk):
        return _overview(Visit(request, club, membership), "club")
    access.refuse_if_removed(club, request.user.pk)
    return _invitation(request, club)


@never_cache
@require_safe
def live(request: HttpRequest, code: str) -> HttpResponse:
    """The parts of the page that change. A refusal is in the API's form, which the page can tell from an outage."""
    try:
        club = access.find_club(code, request.user.pk)
        return _overview(Visit(request, club, access.require_member(club, request.user.pk)), "live")
    except Refusal as refusal:
        return JsonResponse({"code": refusal.code, "message": refusal.message}, status=refusal.status)


@require_safe
@for_members
def qr_code(visit: Visit) -> HttpResponse:
    return qr_picture(absolute_url(visit.request, visit.club.get_absolute_url()))


@require_POST
@for_members
def choose_notices(visit: Visit) -> HttpResponse:
    visit.club.memberships.filter(player=visit.player_id).update(wants_notices="wanted" in visit.request.POST)
    return visit.go_to("club")


def _overview(visit: Visit, template: str) -> HttpResponse:
    link = absolute_url(visit.request, visit.club.get_absolute_url())
    invitation = {"link": link, "local_only": is_local_only(visit.request)}
    return visit.render(template, overview.context_for(visit.club, visit.membership) | invitation)


def _join(request: HttpRequest, club: Club) -> HttpResponse:
    try:
        with all_or_nothing(request):
            members.join(club, named_player(request), wants_notices="wanted" in request.POST)
    except Refusal as refusal:
        return _invitation(request, club, refusal)
    return redirect(club)


def _invitation(request: HttpRequest, club: Club, refusal: Refusal | None = None) -> HttpResponse:
    """The link shows the club's name, and no more."""
    context = {"club_name": club.name, "errors": [refusal.message] if refusal else [], **hosting.name_context(request)}
    return render(request, "clubs/join.html", context, status=refusal.status if refusal else 200)
