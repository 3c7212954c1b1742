"""The list of my clubs, the two ways to make one, and a club's own page, which is also its invitation."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from dominoes_site.accounts.guests import address_of, current_player, name_context, named_player
from dominoes_site.accounts.sessions import all_or_nothing
from dominoes_site.accounts.views.recovery import been_here_before
from dominoes_site.clubs import access, limits, queries
from dominoes_site.clubs.live_page import ClubPage, FrontPage
from dominoes_site.clubs.models import NAME_LENGTH, Club, Membership
from dominoes_site.clubs.services import clubs, members
from dominoes_site.clubs.views.base import Visit, for_members
from dominoes_site.common import game_picker
from dominoes_site.common.forms import RoomForm, SavedChoices
from dominoes_site.common.views import qr_picture
from dominoes_site.lobby import game_cards
from dominoes_site.lobby.saved_rules import saved_choices
from games.base.links import absolute_url
from games.base.names import name_key
from games.base.refusals import Refusal
from games.engine.catalog import PRESETS
from games.models import Player
from games.storage import finding

NAMES_AT_THE_LINK = 12


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def club_page(request: HttpRequest, code: str) -> HttpResponse:
    club = access.find_club(code, request.user.pk)
    if request.method == "POST":
        return _join(request, club)
    if code != club.code:
        return redirect(club)
    if membership := access.membership_of(club, request.user.pk):
        return _overview(Visit(request, club, membership))
    access.refuse_if_removed(club, request.user.pk)
    return _invitation(request, club)


@require_safe
@for_members
def qr_code(visit: Visit) -> HttpResponse:
    return qr_picture(absolute_url(visit.request, visit.club.get_absolute_url()))


@require_POST
@for_members
def choose_notices(visit: Visit) -> HttpResponse:
    visit.club.memberships.filter(player=visit.player_id).update(wants_notices="wanted" in visit.request.POST)
    return visit.go_to("club")


@require_safe
@for_members
def live_parts(visit: Visit) -> HttpResponse:
    """The parts of the club's page that change, for a program that listens on the club's own socket."""
    parts = ClubPage(visit.club.pk).first_parts(visit.request)
    return HttpResponse(f'<div id="club-live">{"".join(parts.values())}</div>')


def _overview(visit: Visit) -> HttpResponse:
    link = absolute_url(visit.request, visit.club.get_absolute_url())
    front = FrontPage(visit.club, {visit.player_id})
    parts = ClubPage(visit.club.pk).first_parts(visit.request, snapshot=front)
    return visit.render("clubs/club.html", {"link": link, "live": parts, "member_count": len(front.members)})


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def back_in_club(request: HttpRequest, code: str) -> HttpResponse:
    club = access.find_club(code, request.user.pk)
    otherwise = gettext("Join under the same name, and whoever runs the club can give you your place back.")
    return been_here_before(request, _guests_in(club), club.get_absolute_url(), otherwise=otherwise)


def _guests_in(club: Club, most: int | None = None) -> list[Player]:
    return _by_name(club.memberships.current().with_devices().filter(player__is_guest=True), most)


def _name_only_in(club: Club, most: int | None = None) -> list[Player]:
    return _by_name(club.memberships.current().name_only(), most)


def _by_name(places: QuerySet[Membership], most: int | None) -> list[Player]:
    first = places.select_related("player").order_by("pk")[:most]
    return sorted((place.player for place in first), key=lambda player: name_key(player.name))


def _join(request: HttpRequest, club: Club) -> HttpResponse:
    # The page's form sends `ask_first`, so that a member who has lost their cookie, or was added by name, is asked
    # before joining twice.
    if "ask_first" in request.POST and (namesakes := _namesakes(request, club)):
        return _invitation(request, club, namesakes=namesakes)
    try:
        with all_or_nothing(request):
            members.join(club, named_player(request), wants_notices="wanted" in request.POST)
    except Refusal as refusal:
        return _invitation(request, club, refusal)
    return redirect(club)


def _namesakes(request: HttpRequest, club: Club) -> list[Player]:
    """Only an owner of the site can let a guest back in, so without one there is nothing to ask about them."""
    player = current_player(request)
    name = name_key(request.POST.get("name") or (player.name if player else ""))
    may_be_back = Player.objects.owners().exists() and (player is None or player.is_guest)
    known = [*(_guests_in(club) if may_be_back else ()), *_name_only_in(club)]
    return [each for each in known if name_key(each.name) == name and each != player]


def _invitation(
    request: HttpRequest, club: Club, refusal: Refusal | None = None, namesakes: list[Player] | None = None
) -> HttpResponse:
    """The page for a non-member. It shows the club's name, and the names of those who might be joining twice."""
    claimable = _name_only_in(club, NAMES_AT_THE_LINK + 1)
    context = {
        "club_name": club.name,
        "errors": [refusal.message] if refusal else [],
        "back_url": reverse("back-in-club", args=[club.code]),
        "code": club.code,
        "namesakes": namesakes,
        "guest_namesakes": [each for each in namesakes or () if not each.is_name_only],
        "claimable": [each for each in namesakes if each.is_name_only] if namesakes else claimable[:NAMES_AT_THE_LINK],
        "has_more_claimable": len(claimable) > NAMES_AT_THE_LINK,
        "names": _guests_in(club, NAMES_AT_THE_LINK) if Player.objects.owners().exists() else [],
        "is_unticked": request.method == "POST" and "wanted" not in request.POST,
        **name_context(request),
    }
    return render(request, "clubs/join.html", context, status=refusal.status if refusal else 200)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def index(request: HttpRequest) -> HttpResponse:
    # The question of the game starts at the founder's last one, so it needs no answer.
    own = game_cards.own_games(request, saved_choices(current_player(request)), "")
    game = request.POST.get("preset") or game_cards.usual_of(own, request)
    game = game_picker.chosen_preset(game, request.POST.get("version", ""))
    own = {key: choices for key, choices in own.items() if key not in PRESETS}
    titles = {key: game_cards.title_of(choices) for key, choices in own.items()}
    context = {"picker": game_picker.lists(titles, game, label=gettext("Which game do you play?"))}
    if request.method != "POST":
        return _page(request, "clubs", context)
    try:
        with all_or_nothing(request):
            name, founder = clubs.club_name(request.POST.get("club", "")), named_player(request)
            limits.spend_club(founder.public_id, address_of(request))
            return redirect(clubs.make_club(founder, name, _chosen_rules(own, game)))
    except Refusal as refusal:
        return _page(request, "clubs", context, refusal)


def _chosen_rules(own: SavedChoices, game: str) -> dict[str, str]:
    if game not in own and game not in PRESETS:
        raise Refusal("malformed", gettext("Choose one of the games."))
    return RoomForm(own.get(game, {"preset": game}), existing=True).named_choices


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def club_of_table(request: HttpRequest, code: str) -> HttpResponse:
    """Make a club of a finished table. If another player there has already made one, redirect to it."""
    room, player_id = finding.requested_room(request, code), request.user.pk or 0
    if (made := queries.club_of_room(room.code, player_id)) and made.is_member:
        return redirect("club", made.code)
    clubs.require_may_found(room, player_id)
    context = {"code": room.code, "title": room.title, "people": clubs.people_at(room, player_id)}
    if request.method != "POST":
        return _page(request, "found", context)
    try:
        name, founder = clubs.club_name(request.POST.get("club", "")), named_player(request)
        limits.spend_club(founder.public_id, address_of(request))
        return redirect(clubs.make_club_of(room, founder, name))
    except Refusal as refusal:
        return _page(request, "found", context, refusal)


def _page(request: HttpRequest, template: str, context: dict[str, Any], refusal: Refusal | None = None) -> HttpResponse:
    form = {"typed": request.POST.get("club", ""), "club_name_length": NAME_LENGTH, **name_context(request)}
    errors = {"errors": [refusal.message] if refusal else []}
    return render(request, f"clubs/{template}.html", context | form | errors, status=refusal.status if refusal else 200)
