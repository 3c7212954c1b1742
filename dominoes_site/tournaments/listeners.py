"""What a tournament learns from its rooms. These listeners run in the room's own transaction."""

from collections.abc import Collection
from typing import Any, cast

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils.translation import gettext

from dominoes_site.clubs.services import tallies
from dominoes_site.tournaments.kinds import TournamentRoom
from dominoes_site.tournaments.models import Table, Tournament
from dominoes_site.tournaments.protocol import TableCall
from dominoes_site.tournaments.pure.history import Places, places_by
from dominoes_site.tournaments.services import access, progress, walkovers
from games.base import clock
from games.engine.rules import Scores
from games.models import Player
from games.notices.outbox import job
from games.notices.page import announce, player_topic
from games.notices.push.sending import Message, notice
from games.notices.push.tables import topic_of
from games.queries.prepared import Prepared
from games.results import scores
from games.results.writing import lock_results
from games.rooms import events
from games.rooms.events import Listeners, RoomEvent
from games.rooms.state import RoomState
from games.storage.loading import load_room
from games.storage.process import this_process

# The notification waits this long, because an open page may take its player to the table and make it unnecessary.
_TIME_TO_FOLLOW = 2 * clock.SECOND


def listen(listeners: Listeners[None]) -> None:
    listeners.subscribe(_on_match_ended, events.MatchEnded)
    listeners.subscribe(_tell_pages, events.Dealt)
    listeners.subscribe(_on_players_called, events.PlayersCalled)


def places_in(room: RoomState) -> Places:
    """Each side's place at a finished table."""
    closed, by_seat = room.setup.closed, scores.places(room.match)
    absent = closed.get("absent", ()) if closed else ()

    def place(side: tuple[int, ...]) -> int | None:
        if any(seat in absent or room.seats[seat].was_replaced for seat in side):
            return None
        return by_seat[side[0]] if room.match.rounds else 1

    return places_by(map(place, room.match.rules.sides))


def _by_side(room: RoomState, by_seat: Scores | None) -> list[int] | None:
    """Turn scores by seat into scores by side. Returns None if nothing was dealt."""
    return [by_seat[side[0]] for side in room.match.rules.sides] if by_seat and room.match.rounds else None


def _totals_on_leaving(room: RoomState, side: tuple[int, ...]) -> list[int] | None:
    was_replaced = any(room.seats[seat].was_replaced for seat in side)
    return _by_side(room, walkovers.scores_on_leaving(room.match, side, was_replaced))


def _tournament_of(room: RoomState) -> tuple[int, str] | None:
    if room.setup.kind != TournamentRoom.name:
        return None
    return cast(tuple[int, str] | None, _tournament_at.first(room.id))


@Prepared
def _tournament_at(room_id: int) -> QuerySet[Table, Any]:
    return Table.objects.filter(room=room_id).values_list("tournament", "tournament__code")


def _on_match_ended(room: RoomState, event: RoomEvent) -> None:
    if found := _tournament_of(room):
        tournament_id, code, match = *found, room.match
        sides = match.rules.sides
        Table.objects.filter(room=room.id).update(
            is_open=False,
            places=list(places_in(room)),
            totals=_by_side(room, match.scores) or [],
            came=[walkovers.has_come(room, side) for side in sides],
            totals_on_leaving=[_totals_on_leaving(room, side) for side in sides],
            was_played_out=match.end is None,
        )
        progress.advance_soon(tournament_id)
        access.tell_pages(code)


@job("correction in a club", life=365 * clock.DAY, queue="tournaments", hold=progress.HOLD, is_catching_up=True)
@transaction.atomic
def correct_in_club(table_id: int) -> None:
    """This has its own transaction, because the results must not be locked under a tournament's lock."""
    lock_results()
    table = Table.objects.select_related("room").filter(pk=table_id).first()
    if table and table.room:
        tallies.correct(table.room.pk, table.room.rules, table.places if table.places_as_played else None)


def _tell_pages(room: RoomState, event: RoomEvent) -> None:
    if found := _tournament_of(room):
        access.tell_pages(found[1])


def _on_players_called(room: RoomState, event: RoomEvent) -> None:
    if found := _tournament_of(room):
        call = TableCall(type="tournament_table", code=found[1], room=room.code)
        for player_id in room.player_ids:
            announce(player_topic(player_id), call)
            table_is_ready.send(player_id, topic_of(room), delay=_TIME_TO_FOLLOW, room_id=room.id)
        access.tell_pages(found[1])


def on_player_saved(instance: Player, created: bool, update_fields: Collection[str] | None, **signal: object) -> None:
    """Readings of a tournament keep its players' names until its `rev` changes."""
    if not created and (update_fields is None or "name" in update_fields):
        entered = Tournament.objects.filter(entrants__player=instance.pk)
        # It waits for the commit, because a tournament must not be locked under a player's lock.
        transaction.on_commit(lambda: entered.update(rev=F("rev") + 1), robust=True)


@notice("tournament table")
def table_is_ready(player_id: int, room_id: int) -> Message | None:
    room, table = load_room(room_id), Table.objects.select_related("tournament").filter(room=room_id).first()
    seat = room.seat_of(player_id)
    if table is None or seat is None or room.seats[seat].bot or not room.is_unstarted:
        return None
    if this_process().is_looking(room_id, player_id):
        return None
    body = gettext("%(name)s, round %(round)s") % {"name": table.tournament.name, "round": table.round}
    return Message(gettext("Your table is waiting for you"), body, f"/r/{room.code}", room.deadline)
