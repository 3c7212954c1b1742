"""Starting a pad, and changing its names. Both pages have the same fields for the players."""

from typing import Any, NamedTuple

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from dominoes_site.accounts.guests import address_of, current_player, named_player
from dominoes_site.accounts.sessions import all_or_nothing
from dominoes_site.clubs import access as clubs
from dominoes_site.clubs.models import Club
from dominoes_site.common.forms import RoomForm
from dominoes_site.lobby import game_cards, saved_rules
from dominoes_site.scorepads import forms, queries
from dominoes_site.scorepads.forms import Named
from dominoes_site.scorepads.models import Pad
from dominoes_site.scorepads.services import access, pads
from games.base.names import NAME_LENGTH
from games.base.refusals import Refusal
from games.engine.catalog import PRESETS
from games.models import Player
from games.results.writing import lock_results
from games.words import catalog
from games.words.catalog import Text

_NO_GAME = _("Choose one of the games below.")


class Offer(NamedTuple):
    """A game to tap. `title` is given for rules that have a name of their own."""

    key: str
    choices: dict[str, Any]
    card: game_cards.Card
    title: Text = ""

    @property
    def seat_counts(self) -> tuple[int, ...]:
        return tuple(PRESETS[self.card.key].seat_counts)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def start(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    club = clubs.find_club(request.GET["club"], request.user.pk) if "club" in request.GET else None
    if club:
        clubs.require_member(club, request.user.pk)
    last = Pad.objects.filter(keeper=player, club=club).order_by("-changed_at").first() if player else None
    own = _own_offers(player, club, last)
    if request.method != "POST":
        # A club's pad counts for those who are named on it, so it never starts with the last one's.
        names = _names_on(last) if last and not club else []
        return _start_page(request, club, own, names, last.seat_count if last else forms.USUAL_SEATS)

    names, seats = forms.sent_names(request.POST), forms.sent_seats(request.POST)
    choices = {key: {"preset": key} for key in PRESETS} | {offer.key: offer.choices for offer in own}
    try:
        if request.POST.get("game") not in choices:
            raise Refusal("malformed", _NO_GAME)
        form = forms.form_for(choices[request.POST["game"]], seats, names)
        rules = form.house.rules()
        with all_or_nothing(request):
            keeper = player or named_player(request, may_be_nameless=True)
            sitters = _sitters(request, forms.padded(names[:seats], rules.seats), club)
            return redirect(pads.open_pad(keeper, rules, sitters, club, address_of(request), form.name))
    except Refusal as refusal:
        return _start_page(request, club, own, names, seats, refusal)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def rename(request: HttpRequest, code: str) -> HttpResponse:
    pad = access.find_pad(code)
    club = pad.club if access.require_pen(pad, request.user.pk).is_member else None
    names, refusal = _names_on(pad), None
    if request.method == "POST":
        before, names = names, forms.padded(forms.sent_names(request.POST), pad.seat_count)
        try:
            with transaction.atomic():
                sitters = _sitters(request, names, club)
                # Someone who is not in the club cannot pick its members, but leaves those who are seated.
                seats = zip(pad.seats.all(), before, names, strict=True)
                kept = [seat.player if new == old else None for seat, old, new in seats]
                pads.rename(pad, request.user.pk, [old or new for old, new in zip(kept, sitters, strict=True)])
            return redirect(pad)
        except Refusal as error:
            refusal = error
    context = _player_fields(request, club, names, refusal) | {"pad": pad, "has_pairs": pad.rules.has_teams}
    return render(request, "scorepads/names.html", context, status=refusal.status if refusal else 200)


def _sitters(request: HttpRequest, names: list[Named], club: Club | None) -> list[pads.Sitter]:
    if club:
        # Adding a member locks the club, which must come after this.
        lock_results()
    return forms.sitters(names, club, adds_members="adds_members" in request.POST)


def _names_on(pad: Pad) -> list[Named]:
    seats = pad.seats.select_related("player")
    return [Named(seat.player.name, seat.player.public_id) if seat.player else Named(seat.name) for seat in seats]


def _own_offers(player: Player | None, club: Club | None, last: Pad | None) -> list[Offer]:
    """The club's rules, the last game that was kept, and the player's saved rules."""
    named: list[tuple[str, dict[str, Any], Text]] = []
    if club and club.rules:
        named.append(("club", club.rules, club.rules.get("rules_name") or _("The club’s game")))
    if last and last.preset and not last.rules_name:
        named.append((last.preset, {"preset": last.preset}, ""))
    named += [(saved.key, saved.named_choices, saved.title) for saved in saved_rules.of(player)]
    return [
        Offer(key, choices, game_cards.card(RoomForm(choices, existing=True).house.preset.key), title)
        for key, choices, title in named
    ]


def _player_fields(
    request: HttpRequest, club: Club | None, names: list[Named], refusal: Refusal | None
) -> dict[str, Any]:
    if club:
        known = forms.members_to_pick(club)
    else:
        known = [Named(name) for name in queries.recent_names(request.user.pk)] if request.user.pk else []
    return {
        "club": club,
        "names": names,
        "known": known,
        "name_length": NAME_LENGTH,
        "adds_members": request.method != "POST" or "adds_members" in request.POST,
        "error": refusal and refusal.message,
    }


def _start_page(
    request: HttpRequest,
    club: Club | None,
    own: list[Offer],
    names: list[Named],
    seats: int,
    refusal: Refusal | None = None,
) -> HttpResponse:
    families = [(each, [Offer(key, {}, game_cards.card(key)) for key in each.presets]) for each in catalog.families()]
    context = _player_fields(request, club, forms.padded(names, forms.SEAT_COUNTS[-1]), refusal) | {
        "own_games": own,
        "families": families,
        "seats": seats,
        "seat_counts": forms.SEAT_COUNTS,
    }
    return render(request, "scorepads/start.html", context, status=refusal.status if refusal else 200)
