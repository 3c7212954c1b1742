"""What a tournament learns from its rooms. These listeners run in the room's own transaction."""

from collections.abc import Collection
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils.translation import gettext

from dominoes_site.clubs.services import rooms as club_rooms
from dominoes_site.tournaments.kinds import TournamentRoom
from dominoes_site.tournaments.models import Table, Tournament
from dominoes_site.tournaments.protocol import TableCall
from dominoes_site.tournaments.pure.history import Places, places_by
from dominoes_site.tournaments.services import access, news, progress, walkovers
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
_OF_TOURNAMENT = ("id", "code", "format", "variant", "seat_count", "options")

# The seats of each of a table's sides.
Seats = tuple[tuple[int, ...], ...]


def listen(listeners: Listeners[None]) -> None:
    listeners.subscribe(_on_match_ended, events.MatchEnded)
    listeners.subscribe(_tell_pages, events.Dealt)
    listeners.subscribe(_on_players_called, events.PlayersCalled)


def _places_in(room: RoomState, sides: Seats) -> Places:
    """Each side's place at a finished table. In a mixer, partners share the place of their pair."""
    by_seat = scores.places(room.match)

    def place(side: tuple[int, ...]) -> int | None:
        if walkovers.stayed_away(room, side) or any(room.seats[seat].was_replaced for seat in side):
            return None
        return by_seat[side[0]] if room.match.rounds else 1

    places = tuple(map(place, sides))
    return places_by(places) if sides == room.match.rules.sides else places


def _by_side(room: RoomState, sides: Seats, by_seat: Scores | None) -> list[int] | None:
    """Turn scores by seat into scores by side. Returns None if nothing was dealt."""
    return [by_seat[side[0]] for side in sides] if by_seat and room.match.rounds else None


def _scores_on_leaving(room: RoomState, seat: int) -> Scores | None:
    side = room.match.rules.side_of[seat]
    return walkovers.scores_on_leaving(room.match, side, any(room.seats[each].was_replaced for each in side))


def _tournament_of(room: RoomState) -> Tournament | None:
    row = _tournament_at.first(room.id) if room.setup.kind == TournamentRoom.name else None
    return Tournament(**dict(zip(_OF_TOURNAMENT, row, strict=True))) if row else None


@Prepared
def _tournament_at(room_id: int) -> QuerySet[Table, Any]:
    return Table.objects.filter(room=room_id).values_list(*(f"tournament__{column}" for column in _OF_TOURNAMENT))


def _on_match_ended(room: RoomState, event: RoomEvent) -> None:
    if tournament := _tournament_of(room):
        match = room.match
        sides = tournament.seats_for(match.rules.seats // tournament.side_size)
        Table.objects.filter(room=room.id).update(
            is_open=False,
            places=list(_places_in(room, sides)),
            totals=_by_side(room, sides, match.scores) or [],
            came=[walkovers.has_come(room, side) for side in sides],
            totals_on_leaving=[_by_side(room, sides, _scores_on_leaving(room, side[0])) for side in sides],
            was_played_out=match.end is None or match.end.reason == "time",
        )
        progress.advance_soon(tournament.pk)
        access.tell_pages(tournament.code)


@job("correction in a club", life=365 * clock.DAY, queue="tournaments", hold=progress.HOLD, is_catching_up=True)
@transaction.atomic
def correct_in_club(table_id: int) -> None:
    """This has its own transaction, because the results must not be locked under a tournament's lock."""
    lock_results()
    table = Table.objects.select_related("room", "tournament").filter(pk=table_id).first()
    if table and table.room:
        rules, sides = table.room.rules, table.tournament.seats_for(len(table.sides))
        by_seat = {seat: place for seats, place in zip(sides, table.places, strict=True) for seat in seats}
        # A pair of which one did not come has no place.
        places = [by_seat[side[0]] if all(by_seat[seat] for seat in side) else None for side in rules.sides]
        club_rooms.correct(table.room.pk, rules, places if table.places_as_played else None)


def _tell_pages(room: RoomState, event: RoomEvent) -> None:
    if tournament := _tournament_of(room):
        access.tell_pages(tournament.code)


def _on_players_called(room: RoomState, event: RoomEvent) -> None:
    if tournament := _tournament_of(room):
        call = TableCall(type="tournament_table", code=tournament.code, room=room.code)
        for player_id in room.player_ids:
            announce(player_topic(player_id), call)
            table_is_ready.send(player_id, topic_of(room), delay=_TIME_TO_FOLLOW, room_id=room.id)
        access.tell_pages(tournament.code)


def on_player_saved(instance: Player, created: bool, update_fields: Collection[str] | None, **signal: object) -> None:
    """Readings of a tournament keep its players' names and faces until its `rev` changes."""
    if not created and (update_fields is None or {"name", "face"} & {*update_fields}):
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
    if room.deadline:
        body += ". " + gettext("Be there within %(time)s.") % {"time": news.time_until(room.deadline)}
    return Message(gettext("Your table is waiting for you"), body, f"/r/{room.code}", room.deadline)
