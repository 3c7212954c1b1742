"""Who is in a tournament. Call these while holding its lock."""

from django.db.models import Max, Q, QuerySet

from dominoes_site.clubs.models import Membership
from dominoes_site.tournaments import queries
from dominoes_site.tournaments.models import Entrant, Tournament


def new_side(tournament: Tournament) -> int:
    return int(tournament.entrants.aggregate(last=Max("side"))["last"] or 0) + 1


def recount(tournament: Tournament) -> None:
    tournament.entered = tournament.entrants.filter(status="in").count()


def take_out(tournament: Tournament, entrant: Entrant, status: str) -> None:
    """Before the start, a withdrawal deletes the entry, and any partner is free to find another."""
    if tournament.phase == "waiting" and status == "withdrawn":
        entrant.delete()
    else:
        entrant.status = status
        if tournament.phase == "waiting":
            entrant.side = new_side(tournament)
        entrant.save()
    recount(tournament)


def ineligible(tournament: Tournament) -> QuerySet[Entrant]:
    """Those who have been banned or deleted, or are no longer in the club."""
    is_gone = Q(player__is_active=False)
    if tournament.club_id:
        is_gone |= ~Q(player__in=Membership.objects.current().filter(club=tournament.club_id).values("player"))
    return tournament.entrants.filter(is_gone, status="in")


def without_partner(tournament: Tournament, sides: dict[int, list[queries.Member]]) -> list[queries.Member]:
    if tournament.side_size == 1:
        return []
    return [members[0] for members in sides.values() if len(members) == 1 and members[0].status == "in"]


def tidy(tournament: Tournament) -> None:
    """Prepare for pairing: withdraw the ineligible, and pair up those with no partner in the order of entering."""
    for entrant in ineligible(tournament):
        take_out(tournament, entrant, "withdrawn")
    lone = without_partner(tournament, queries.members_by_side(tournament)) if tournament.side_size > 1 else []
    for first, second in zip(lone[::2], lone[1::2], strict=False):
        tournament.entrants.filter(player=second.id).update(side=first.side)
