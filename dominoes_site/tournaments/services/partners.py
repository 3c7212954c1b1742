"""Replacing a partner who has left. The pair keeps its results, and its past tables remember who played at them."""

from collections.abc import Collection

from django.utils.translation import gettext_lazy as _

from dominoes_site.tournaments import queries
from dominoes_site.tournaments.models import Entrant, Table, Tournament
from dominoes_site.tournaments.pure import knockout
from dominoes_site.tournaments.pure.history import History
from dominoes_site.tournaments.queries import Member
from dominoes_site.tournaments.services import hall_pads, news, sides
from games.base.refusals import Refusal


def left_behind(tournament: Tournament, members: dict[int, list[Member]], history: History) -> list[Member]:
    """Those whose partner has left, and whose pair has more to play."""
    if tournament.phase != "playing" or tournament.side_size == 1:
        return []
    seated = {side for meeting in history.meetings for side in meeting.sides}
    staying = (
        [each for each in own if each.status == "in"] for side, own in members.items() if own[1:] or side in seated
    )
    alone = [own[0] for own in staying if len(own) == 1]
    playing_on = _playing_on(tournament, history, members) if alone else ()
    return [each for each in alone if each.side in playing_on]


def _playing_on(tournament: Tournament, history: History, everyone: Collection[int]) -> Collection[int]:
    """Online, the match of someone who leaves is given up. At a real table, the new partner can play it."""
    at_table = {side for each in history.meetings if each.places is None for side in each.sides}
    now = at_table if tournament.in_person else set()
    if tournament.is_cut_short or (tournament.format == "swiss" and tournament.paired >= tournament.rounds):
        return now
    if tournament.format == "knockout":
        return now | {side for verdict in knockout.verdicts(history, history.round) for side in verdict.through}
    return everyone


def candidates(tournament: Tournament, members: dict[int, list[Member]], stayer: Member) -> list[Member]:
    """Who could join this player: those who entered alone, and others who were left behind."""
    others = (own for side, own in members.items() if side != stayer.side and len(own) > 1)
    staying = ([each for each in own if each.status == "in"] for own in others)
    return [*sides.without_partner(tournament, members), *(own[0] for own in staying if len(own) == 1)]


def find_left_behind(tournament: Tournament, public_id: str) -> Member | None:
    if tournament.phase != "playing" or tournament.side_size == 1:
        return None
    members = queries.members_by_side(tournament)
    history = queries.history_of(tournament, members, queries.table_rows(tournament))
    return next((each for each in left_behind(tournament, members, history) if each.public_id == public_id), None)


def join(tournament: Tournament, newcomer: Entrant, stayer: Member) -> None:
    """Give an entrant the place beside someone who was left behind. Call it under the lock. May raise Refusal."""
    if newcomer.side == stayer.side:
        return  # The one who left has come back before anyone took their place.
    members = queries.members_by_side(tournament)
    if newcomer.player_id not in (each.id for each in candidates(tournament, members, stayer)):
        raise Refusal("illegal", _("That player has a partner, or is waiting for a new one of their own."))
    tables = [each for each in tournament.tables.all() if {stayer.side, newcomer.side} & {*each.sides}]
    if any(each.is_open and (newcomer.side in each.sides or not tournament.in_person) for each in tables):
        raise Refusal("illegal", _("Their table has no result yet. Try again once it has."))
    past = [each for each in tables if not each.is_open and not each.played_by]
    for table in past:
        table.played_by = [[member.entry_id for member in members[side]] for side in table.sides]
    Table.objects.bulk_update(past, ["played_by"])
    tournament.entrants.filter(side=stayer.side).exclude(status="in").update(side=sides.new_side(tournament))
    newcomer.side = stayer.side
    newcomer.save()
    news.forget(tournament, [stayer.id, newcomer.player_id])
    hall_pads.reseat(tournament)
