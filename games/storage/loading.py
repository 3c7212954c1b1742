"""Reading a room from its rows, by replaying its moves on the engine."""

import json
from collections import namedtuple
from typing import Any, cast

from django.db.models import QuerySet, Subquery
from django.db.models.functions import Coalesce

from games.base import clock
from games.base.refusals import no_such_room, unavailable
from games.engine.catalog import shared_rules
from games.engine.match import EndReason, Match
from games.engine.shuffle import Deal
from games.models import Heartbeat, Move, Player, Room, Round, Seat
from games.queries.prepared import Prepared
from games.results import ratings
from games.rooms.seats import Person, SeatRequest, SeatState
from games.rooms.setup import Setup
from games.rooms.state import RoomState

_READ_ATTEMPTS = 50
_MATCH_COLUMNS = ("variant", "seat_count", "options", "round_number", "seq", "end_reason", "end_seat")
_RoomRow = namedtuple(  # type: ignore[misc]
    "_RoomRow", (*Setup._fields, *_MATCH_COLUMNS, "rev", "next_secret", "deadline", "active_at", "new_downtime")
)
_SEAT_COLUMNS = ("bot", "series_wins", "nonce", "nonce_ahead", "timeouts", "was_replaced", "vote", "let_in_at")
_PERSON_COLUMNS = len(Person._fields)
_ROLES = ("player", "invited", "lent_by")


@Prepared
def _rev(room_id: int) -> QuerySet[Room, Any]:
    return Room.objects.filter(pk=room_id).values_list("rev")


@Prepared
def _room(room_id: int) -> QuerySet[Room, Any]:
    downtime = Coalesce(Subquery(Heartbeat.objects.values("downtime")[:1]), 0)
    rooms = Room.objects.filter(pk=room_id).annotate(new_downtime=downtime - Coalesce("downtime_counted", 0))
    return rooms.values_list(*_RoomRow._fields)


@Prepared
def _seats(room_id: int) -> QuerySet[Seat, Any]:
    people = [f"{role}__{column}" for role in _ROLES for column in Person._fields]
    return Seat.objects.filter(room=room_id).values_list(*people, *_SEAT_COLUMNS)


@Prepared
def _rounds(room_id: int, first: int, last: int) -> QuerySet[Round, Any]:
    rounds = Round.objects.filter(room=room_id, number__gte=first, number__lte=last)
    return rounds.values_list("number", "tiles", "lot", "secret", "nonces", "events")


@Prepared
def _moves(room_id: int, first_seq: int) -> QuerySet[Move, Any]:
    return Move.objects.filter(room=room_id, seq__gte=first_seq).values_list("text")


def load_room(room_id: int, known: RoomState | None = None) -> RoomState:
    """The room as it stands. Given an earlier snapshot, only the moves since then are replayed."""
    for _attempt in range(_READ_ATTEMPTS):
        # No lock is held, so the reads below belong together only if nothing is committed among them.
        if known and _rev.first(room_id) == (known.rev,):
            return known
        if (columns := _room.first(room_id)) is None:
            raise no_such_room()
        known = _read(room_id, _RoomRow._make(columns), known)
    raise unavailable()


def _read(room_id: int, row: Any, known: RoomState | None) -> RoomState:
    seats = tuple(map(_seat, _seats(room_id)))
    if known and known.match.rounds and known.rev < row.rev:
        match = _catch_up(known.match, room_id, row)
    else:
        match = _catch_up(Match(shared_rules(row.variant, row.seat_count, row.options)), room_id, row)
    setup = Setup._make(row[: len(Setup._fields)])._replace(requests=_read_requests(row.requests))
    room = RoomState(room_id, setup, seats, match, row.rev, row.next_secret, row.deadline, row.active_at)
    if row.new_downtime and room.deadline is None and room.is_under_way:
        # Downtime must not count as silence. Adding it here saves rewriting every match that has no clock.
        room = room._replace(active_at=min(clock.now(), row.active_at + row.new_downtime))
    return ratings.with_ratings(room) if setup.is_rated else room


def _read_requests(stored: list[dict[str, Any]]) -> tuple[SeatRequest, ...]:
    requesters = Player.objects.in_bulk([asked["person"] for asked in stored]) if stored else {}
    return tuple(
        SeatRequest(**{**asked, "person": Person.of(requesters[asked["person"]]), "agreed": tuple(asked["agreed"])})
        for asked in stored
        if asked["person"] in requesters  # Housekeeping deletes guests who never got a seat.
    )


def _seat(columns: tuple[Any, ...]) -> SeatState:
    end = len(_ROLES) * _PERSON_COLUMNS
    people = (columns[start : start + _PERSON_COLUMNS] for start in range(0, end, _PERSON_COLUMNS))
    person, kept_for, lent_by = (Person._make(each) if each[0] else None for each in people)
    return SeatState(person, kept_for, lent_by=lent_by, **dict(zip(_SEAT_COLUMNS, columns[end:], strict=True)))


def _catch_up(match: Match, room_id: int, row: Any) -> Match:
    if row.round_number:
        moves = (text for (text,) in _moves(room_id, match.seq))
        for number, tiles, lot, secret, nonces, events in _rounds(room_id, len(match.rounds), row.round_number):
            if number > len(match.rounds):
                deal = Deal(tuple(tiles.split()), tuple(lot.split()))
                match = match.deal(deal._replace(secret=secret, nonces=tuple(nonces.split(","))) if secret else deal)
            for event in json.loads(events)[len(match.rounds[-1].events) :]:
                match = match.note(*event)
            match = match.play_on(next(moves) for _ in range(row.seq - match.seq))
    if row.end_reason and not match.end:
        match = match.stop(cast(EndReason, row.end_reason), row.end_seat)
    return match
