"""The settings of a club: its name, its order, its seasons and its link."""

from django.contrib import messages
from django.http import HttpResponse
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods

from dominoes_site.clubs import access, orders
from dominoes_site.clubs.models import Order, Season
from dominoes_site.clubs.services import clubs
from dominoes_site.clubs.views.base import Visit, for_runners
from dominoes_site.common.forms import RoomForm

_A_FORM = require_http_methods(["GET", "HEAD", "POST"])


@_A_FORM
@for_runners
def settings(visit: Visit) -> HttpResponse:
    club = visit.club
    typed = visit.request.POST.get("club", club.name)

    def rename() -> HttpResponse:
        clubs.rename(club, visit.player_id, typed)
        messages.success(visit.request, gettext("The club’s name is saved."))
        return visit.go_to("club-settings")

    context = {"typed": typed, "season": access.current_season(club.pk), "saved": RoomForm(club.rules, existing=True)}
    return visit.form("clubs/settings.html", context | {"order": orders.CHOICES[Order(club.order)]}, rename)


@_A_FORM
@for_runners
def choose_order(visit: Visit) -> HttpResponse:
    def save() -> HttpResponse:
        clubs.set_order(visit.club, visit.player_id, visit.request.POST.get("order", ""))
        messages.success(visit.request, gettext("The order is saved."))
        return visit.go_to("club-standings")

    return visit.form("clubs/order.html", {"choices": orders.CHOICES}, save)


@_A_FORM
@for_runners
def new_season(visit: Visit) -> HttpResponse:
    season, sent = access.current_season(visit.club.pk), visit.request.POST

    def start() -> HttpResponse:
        ending = season.number if sent.get("ending") == str(season.number) else 0
        clubs.start_season(visit.club, visit.player_id, ending, sent.get("season", ""))
        messages.success(visit.request, gettext("The new season has begun."))
        return visit.go_to("club-standings")

    context = {"season": season, "next": Season(number=season.number + 1), "typed": sent.get("season", "")}
    return visit.form("clubs/season.html", context, start)


@_A_FORM
@for_runners
def change_link(visit: Visit) -> HttpResponse:
    def change() -> HttpResponse:
        clubs.change_link(visit.club, visit.player_id)
        messages.success(visit.request, gettext("The club has a new link. The old one no longer works."))
        return visit.go_to("club")

    return visit.form("clubs/link.html", {}, change)
