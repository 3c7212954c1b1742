"""Keeping clubs true to what becomes of their players. A guest who signs up is the same player, and needs nothing."""

from django.db import transaction

from dominoes_site.clubs import members, news, tallies
from dominoes_site.clubs.models import Club, Membership, PlayerTally
from games.models import Player
from games.results.writing import lock_results


@transaction.atomic
def on_guest_absorbed(guest: Player, heir: Player, **signal: object) -> None:
    """A removal follows the guest too, unless the heir is a member in their own right."""
    lock_results()
    for place in _memberships_of(guest):
        members.lock(place.club)
        if own := place.club.memberships.filter(player=heir).first():
            members.merge(place, own)
        else:
            Membership.objects.filter(pk=place.pk).update(player=heir)
            news.shut_out(place.club_id, guest.pk)
        members.keep_going(place.club)
    # They may have played at a club's table without being a member.
    for club in Club.objects.filter(pk__in=PlayerTally.objects.filter(player=guest).values("club")):
        tallies.move_results(club, guest.pk, heir.pk)


@transaction.atomic
def on_player_banned(player: Player, **signal: object) -> None:
    lock_results()
    for place in _memberships_of(player):
        members.lock(place.club)
        members.keep_going(place.club)


def on_player_deleted(player: Player, **signal: object) -> None:
    for place in _memberships_of(player):
        members.lock(place.club)
        place.delete()
        members.keep_going(place.club)


def _memberships_of(player: Player) -> list[Membership]:
    return list(Membership.objects.filter(player=player).select_related("club").order_by("club"))
