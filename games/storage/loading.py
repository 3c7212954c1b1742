"""Reading a room from its rows, by replaying its moves on the engine."""

import json
from typing import cast

from django.db import connection

from games.engine.match import EndReason, Match
from games.engine.shuffle import Deal
from games.models import Move, Player, Room, Round, Seat
from games.refusals import no_such_room, unavailable
from games.results import ratings
from games.rooms.seats import Person, SeatRequest, SeatState
from games.rooms.setup import Setup
from games.rooms.state import RoomState
from games.storage.sql import read_revs

_READ_ATTEMPTS = 50


def load_room(room_id: int, known: RoomState | None = None) -> RoomState:
    """The room as it stands. Given an earlier snapshot, only the moves since then are replayed."""
    for _attempt in range(_READ_ATTEMPTS):
        row = Room.objects.filter(pk=room_id).first()
        if row is None:
            raise no_such_room()
        if known and known.rev == row.rev:
            return known
        seats = _read_seats(row)
        if known and known.match.rounds and known.rev < row.rev:
            match = _catch_up(known.match, row)
        else:
            match = _catch_up(Match(row.rules), row)
        setup = Setup(*(getattr(row, column) for column in Setup._fields))._replace(requests=_read_requests(row))
        known = RoomState(row.pk, setup, seats, match, row.rev, row.next_secret, row.deadline, row.active_at)
        if setup.is_rated:
            known = ratings.with_ratings(known)
        # No lock is held, so the reads above belong together only if nothing was committed among them.
        if read_revs(connection, [room_id]).get(room_id) == row.rev:
            return known
    raise unavailable()


def _read_requests(row: Room) -> tuple[SeatRequest, ...]:
    askers = Player.objects.in_bulk([asked["person"] for asked in row.requests])
    return tuple(
        SeatRequest(**{**asked, "person": Person.of(askers[asked["person"]]), "agreed": tuple(asked["agreed"])})
        for asked in row.requests
    )


def _read_seats(row: Room) -> tuple[SeatState, ...]:
    return tuple(
        SeatState(
            person=Person.of(seat.player) if seat.player else None,
            invited=Person.of(seat.invited) if seat.invited else None,
            bot=seat.bot,
            series_wins=seat.series_wins,
            nonce=seat.nonce,
            timeouts=seat.timeouts,
            was_replaced=seat.was_replaced,
            vote=seat.vote,
        )
        for seat in Seat.objects.filter(room=row).select_related("player", "invited")
    )


def _catch_up(match: Match, row: Room) -> Match:
    if row.round_number:
        moves = iter(Move.objects.filter(room=row, seq__gte=match.seq).values_list("text", flat=True))
        for dealt in Round.objects.filter(room=row, number__range=(len(match.rounds), row.round_number)):
            if dealt.number > len(match.rounds):
                tiles, lot, nonces = dealt.tiles.split(), dealt.lot.split(), dealt.nonces.split(",")
                match = match.deal(Deal(tuple(tiles), tuple(lot), dealt.secret, tuple(nonces)))
            for event in json.loads(dealt.events)[len(match.rounds[-1].events) :]:
                match = match.note(*event)
            while match.phase == "playing" and match.seq < row.seq:
                match = match.play(next(moves))
    if row.end_reason and not match.end:
        match = match.stop(cast(EndReason, row.end_reason), row.end_seat)
    return match
