"""The list of members, each one's page, and what whoever runs the club can do about them."""

from functools import partial

from django.contrib import messages
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext, ngettext
from django.views.decorators.http import require_http_methods, require_POST

from dominoes_site.clubs import history, limits, queries
from dominoes_site.clubs.services import members
from dominoes_site.clubs.services.tallies import EVER
from dominoes_site.clubs.standings import Standings
from dominoes_site.clubs.views.base import Visit, for_members, for_runners
from dominoes_site.common.views import page_number
from games.base.names import listing
from games.queries.paging import page_of

_A_FORM = require_http_methods(["GET", "HEAD", "POST"])
PAGE_SIZE = 50
REMOVED_SHOWN = 100
MATCHES_A_PAGE = 10


@_A_FORM
@for_members
def page(visit: Visit) -> HttpResponse:
    everyone, typed = visit.club.memberships.select_related("player"), visit.request.POST.get("names", "")
    current, count = queries.members_by_name(everyone.current(), page_number(visit.request), PAGE_SIZE)
    removed = everyone.filter(is_removed=True, player__is_active=True).order_by("-pk")[:REMOVED_SHOWN]
    context = {
        "page": current,
        "count": count,
        "removed": removed if visit.membership.runs else [],
        "is_only_runner": visit.membership.runs and everyone.current().filter(runs=True).count() == 1,
        "has_names": everyone.current().name_only().exists(),
        "typed": typed,
    }
    return visit.form("clubs/members.html", context, partial(_add_names, visit, typed))


def _add_names(visit: Visit, typed: str) -> HttpResponse:
    """A row that was pasted from a spreadsheet has tabs between its cells."""
    lines = [line.replace("\t", " ") for line in typed.splitlines() if line.strip()]
    limits.NAME_CHANGES.spend(visit.player_id)
    known = set(visit.club.memberships.values_list("pk", flat=True))
    found = dict.fromkeys(members.add_names(visit.club, lines or [""]))
    if added := sum(each.pk not in known for each in found):
        text = ngettext("%(count)s member was added.", "%(count)s members were added.", added)
        messages.success(visit.request, text % {"count": added})
    if old := [each.player.name for each in found if each.pk in known]:
        messages.info(visit.request, gettext("In the club already: %(names)s") % {"names": listing(old)})
    return visit.go_to("club-members")


@_A_FORM
@for_members
def member(visit: Visit, public_id: str) -> HttpResponse:
    """A member's matches in the club, and what the viewer may do about them."""

    def set_role() -> HttpResponse:
        members.set_role(visit.club, visit.player_id, public_id, runs=visit.request.POST.get("runs") == "yes")
        return visit.go_to("club-members")

    club, found = visit.club, members.find_member(visit.club, public_id)
    if found.is_removed:
        raise members.no_such_member()
    context = {
        "member": found,
        "tally": Standings(club, EVER).players().filter(player=found.player_id).first(),
        "page": history.page_of_player(club, found.player_id, page_number(visit.request), MATCHES_A_PAGE),
    }
    return visit.form("clubs/member.html", context, set_role)


@_A_FORM
@for_runners
def remove(visit: Visit, public_id: str) -> HttpResponse:
    leaver = members.find_member(visit.club, public_id)

    def carry_out() -> HttpResponse:
        members.remove(visit.club, visit.player_id, public_id)
        messages.success(visit.request, gettext("%(name)s was removed from the club.") % {"name": leaver.player})
        return visit.go_to("club-members")

    return visit.form("clubs/remove.html", {"member": leaver}, carry_out)


@require_POST
@for_runners
def let_back(visit: Visit, public_id: str) -> HttpResponse:
    player = members.find_member(visit.club, public_id).player
    members.let_back(visit.club, visit.player_id, public_id)
    is_back, may_join = gettext("%(name)s is a member again."), gettext("%(name)s can join again with the club’s link.")
    messages.success(visit.request, (is_back if player.is_name_only else may_join) % {"name": player})
    return visit.go_to("club-members")


@_A_FORM
@for_runners
def give_place_back(visit: Visit, public_id: str) -> HttpResponse:
    guest, request = members.find_member(visit.club, public_id), visit.request
    heir_id = request.POST.get("heir") or request.GET.get("heir", "")

    def carry_out() -> HttpResponse:
        visit.say_place_is_given(guest, members.give_place_back(visit.club, visit.player_id, public_id, heir_id))
        return visit.go_to("club-members")

    others = visit.club.memberships.current().with_devices().exclude(pk=guest.pk)
    # A name may have been added for someone who had joined already.
    later = others if guest.player.is_name_only else others.filter(joined_at__gte=guest.joined_at)
    # Whoever the link names comes first, so that the first page has them.
    is_named = Q(player__public_id=heir_id if heir_id.isascii() and heir_id.isalnum() else "")
    newest = later.select_related("player").alias(is_named=is_named).order_by("-is_named", "-joined_at", "-pk")
    heirs = page_of(newest, page_number(request), PAGE_SIZE)
    return visit.form("clubs/place.html", {"member": guest, "page": heirs, "heir_id": heir_id}, carry_out)


@_A_FORM
@for_members
def leave(visit: Visit) -> HttpResponse:
    def carry_out() -> HttpResponse:
        members.leave(visit.club, visit.player_id)
        return redirect("clubs")

    others = visit.club.memberships.current().with_devices().exclude(player=visit.player_id).select_related("player")
    first = others.order_by("-runs", "joined_at", "pk").first()
    successor = first.player if first and not first.runs else None
    has_names = visit.club.memberships.current().name_only().exists()
    context = {"is_last": first is None, "successor": successor, "has_names": has_names}
    return visit.form("clubs/leave.html", context, carry_out)
