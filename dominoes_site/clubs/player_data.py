"""A player's memberships and results in clubs. A guest who signs up stays the same player, so nothing moves."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext

from dominoes_site.clubs import live
from dominoes_site.clubs.models import Club, Membership, PairTally, PlayerTally, Result
from dominoes_site.clubs.services import members, tallies
from games.models import Player
from games.player_data.registry import PlayerData, as_json, first_few, register
from games.results.writing import lock_results

_OF_A_MATCH = {"board": "board", "code": "room__code", "real_table": "url", "at": "counted_at"}


@register
class Clubs(PlayerData):
    """When a player is deleted, their results and tallies remain, and the standings hide them."""

    models = (Membership, Result, PlayerTally, PairTally)
    order = 60

    def describe(self, player: Player) -> Iterable[str]:
        places = [place for place in _memberships_of(player) if not place.is_removed]
        runs, is_in = gettext("Running the club %(club)s"), gettext("A place in the club %(club)s")
        return first_few(((runs if place.runs else is_in) % {"club": place.club} for place in places), len(places))

    def merge(self, guest: Player, heir: Player) -> Iterable[str]:
        """If the guest was removed from a club, so is the heir, unless the heir has a membership of their own."""
        lock_results()
        left = []
        for place in _memberships_of(guest):
            members.lock(place.club)
            own = place.club.memberships.filter(player=heir).first()
            if own:
                members.merge(place, own)
            else:
                Membership.objects.filter(pk=place.pk).update(player=heir)
                live.announce_change(place.club_id)
            if (own or place).is_removed and not (own and place.is_removed):
                text = gettext("One of you was removed from the club %(club)s, and stays removed.")
                left.append(text % {"club": place.club})
            members.keep_going(place.club)
        return left

    @transaction.atomic
    def merge_more(self, guest: Player, heir: Player) -> bool:
        lock_results()
        # They may have played at a club's table without being a member.
        clubs = Club.objects.filter(pk__in=PlayerTally.objects.filter(player=guest).values("club"), is_deleted=False)
        return any(tallies.move_some_results(club, guest.pk, heir.pk) for club in clubs)

    def export(self, player: Player) -> dict[str, bytes]:
        club, sums = F("club__name"), ("period", "board", "played", "wins")
        match = {name: F(f"match__{column}") for name, column in _OF_A_MATCH.items()}
        points = ("points", "difference", "full_difference")
        own = {"player": player, "club__is_deleted": False}
        pairs, results = PairTally.objects.filter(**own), Result.objects.filter(**own)
        places = Membership.objects.filter(**own)
        held = as_json(
            clubs=places.values(
                "runs", "wants_notices", "is_removed", "joined_at", club_name=club, claims=F("claim__player__name")
            ),
            results=results.order_by("pk").values("place", "won", *points, club_name=club, **match),
            standings=PlayerTally.objects.filter(**own).values(*sums, "places", "in_person", *points, club_name=club),
            pairs=pairs.values(*sums, "losses", "are_partners", club_name=club, other_player=F("other__public_id")),
        )
        return {"clubs.json": held}

    def delete(self, player: Player) -> None:
        for place in _memberships_of(player):
            members.lock(place.club)
            place.delete()
            members.keep_going(place.club)


@transaction.atomic
def on_player_banned(player: Player, **signal: object) -> None:
    lock_results()
    for place in _memberships_of(player):
        members.lock(place.club)
        members.keep_going(place.club)


def _memberships_of(player: Player) -> list[Membership]:
    return list(
        Membership.objects.filter(player=player, club__is_deleted=False).select_related("club").order_by("club")
    )
