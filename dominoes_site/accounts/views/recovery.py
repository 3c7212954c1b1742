"""A guest's ways back in: their recovery code, and the yes of the site's owner."""

from collections.abc import Iterable
from typing import TypedDict

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from dominoes_site.accounts.credentials import session_player
from dominoes_site.accounts.forms import RecoveryForm
from dominoes_site.accounts.guests import address_of
from dominoes_site.accounts.services import logins, owners, recovery
from dominoes_site.accounts.services.logins import next_page, onward
from dominoes_site.accounts.views.account import for_players
from games.base import limits
from games.base.names import NAMELESS_GUEST
from games.base.refusals import Refusal
from games.models import Player
from games.queries.companions import companions
from games.rooms import admissions
from games.rooms.state import RoomState
from games.storage import finding


class Table(TypedDict):
    """The room that someone came by, and the public ids of the guests whose seats its players can vouch for."""

    code: str
    seats: list[str]


@for_players
def recovery_code(request: HttpRequest, player: Player) -> HttpResponse:
    """Shown at once, since a redirect would have to keep the code somewhere."""
    if not player.is_guest:
        return redirect("account")
    # A reload sends the form again, and must not void the code that was just written down.
    replaces = salted_hmac("recovery code", player.recovery_digest or "", algorithm="sha256").hexdigest()[:16]
    is_wanted = request.POST.get("replaces") == replaces
    words = recovery.issue_code(player).split() if is_wanted else []
    return render(
        request, "accounts/recovery_code.html", {"words": words, "replaces": replaces, "next": next_page(request)}
    )


@never_cache
def recover(request: HttpRequest) -> HttpResponse:
    form = RecoveryForm(request)
    if form.is_valid():
        return logins.begin(request, form.guest, next_page(request))
    return render(request, "accounts/recover.html", {"form": form, "next": next_page(request)}, status=form.status)


def guests_known_at(room: RoomState) -> list[Player]:
    """Those with a place at the table and, unless strangers come to it, those whom its host has played with."""
    placed = [person.id for seat in room.seats for person in (seat.person, seat.invited, seat.lent_by) if person]
    host = room.seats[room.setup.host_seat].person
    known = [each.player.pk for each in companions(host.id)] if host and not room.setup.is_public else []
    found = Player.objects.filter(is_guest=True, is_active=True).in_bulk([*placed, *known])
    return [found[each] for each in dict.fromkeys([*placed, *known]) if each in found]


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def back_at_table(request: HttpRequest, code: str) -> HttpResponse:
    room = finding.requested_room(request, code)
    seats = [person.public_id for seat in admissions.reclaimable(room) if (person := room.seats[seat].person)]
    table = Table(code=room.code, seats=seats)
    return been_here_before(request, guests_known_at(room), reverse("room", args=[room.code]), table)


def been_here_before(
    request: HttpRequest, guests: Iterable[Player], target: str, table: Table | None = None, otherwise: str = ""
) -> HttpResponse:
    """Shows the names, or asks the owner for the one that was chosen. `otherwise` is for a site with no owner."""
    session_player(request.session)  # This raises Refusal for a banned browser.
    others = [guest for guest in guests if guest != request.user and not guest.is_name_only]
    if request.method != "POST":
        context = {
            "guests": others,
            "next": target,
            "table": table,
            "seated": [guest for guest in others if table and guest.public_id in table["seats"]],
            "has_owner": Player.objects.owners().exists(),
            "otherwise": otherwise,
        }
        return render(request, "accounts/been_here.html", context)
    guest = next((each for each in others if each.public_id == request.POST.get("guest")), None)
    if guest is None:
        raise Refusal("not_found", gettext("That name is no longer on the list. If it is an account’s, log in."))
    earlier = owners.asked_by(request.session)
    if earlier is None or earlier.guest != guest or earlier.answer is False:
        address = limits.address_key(address_of(request))
        limits.DEVICE_REQUESTS_A_GUEST.spend((address, guest.pk))
        limits.DEVICE_REQUESTS.spend(address)
        owners.withdraw(request.session)
        request.session[owners.ASKED] = {"id": owners.ask(guest).pk, "next": target, "table": table}
    return redirect("waiting-for-owner")


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def waiting_for_owner(request: HttpRequest) -> HttpResponse:
    """Its script asks for `?answer` until there is one, and then sends the form."""
    kept, asked = request.session.get(owners.ASKED, {}), owners.asked_by(request.session)
    if "answer" in request.GET:
        return JsonResponse({"waiting": asked is not None and asked.answer is None})
    if request.method != "POST":
        named = Player.objects.owners().exclude(name=str(NAMELESS_GUEST))
        context = {"asked": asked, "owners": named.order_by("pk")[:3], **kept}
        return render(request, "accounts/waiting_for_owner.html", context)
    if asked and "withdraw" in request.POST:
        owners.close(asked)
        return onward(kept["next"])
    if asked and asked.answer and owners.close(asked):
        return logins.begin(request, asked.guest, kept["next"])
    return redirect("waiting-for-owner")
