"""One tap to a new game with someone, under the rules that the two last played by, and in that club."""

from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from dominoes_site.accounts.guests import address_of, current_player
from dominoes_site.accounts.sessions import all_or_nothing
from dominoes_site.clubs.access import shared_club_of
from dominoes_site.clubs.tables import open_table
from dominoes_site.lobby import shelf
from games import limits
from games.models import Player, Room
from games.queries.companions import companions
from games.queries.lobby import gathering_with, my_matches
from games.refusals import Refusal
from games.storage import opening, reunions


@require_POST
def play_again(request: HttpRequest, public_id: str) -> HttpResponse:
    """A second tap, or the other's tap at the same moment, leads to the room that the first one opened."""
    me, other = current_player(request), get_object_or_404(Player, public_id=public_id)
    if me is None:
        raise Refusal("forbidden", gettext("You are no longer logged in."))
    if other == me or not other.is_active or opening.are_blocked(me.pk, other.pk):
        raise Refusal("forbidden", gettext("That player is not available."))
    with all_or_nothing(request):
        Player.objects.lock([me.pk, other.pk])
        if waiting := gathering_with(my_matches(me)).get(other.pk):
            return redirect("room", waiting.room.code)
        last = next((each for each in companions(me.pk, most=None) if each.player == other), None)
        if last is None:
            return redirect("challenge", public_id)
        limits.CHALLENGES.spend(me.public_id)
        limits.spend_room(me.pk, address_of(request))
        open_room = partial(reunions.open_like, Room.objects.get(pk=last.room_id), me, other)
        club = shared_club_of(last.room_id, me.pk, other.pk)
        room = open_table(club, me, open_room) if club else open_room()
        shelf.remember_rules(request, room.match.rules, last.turn_seconds)
    return redirect("room", room.code)
