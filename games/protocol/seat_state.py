"""The `state` message: the engine's view for a seat, and what all may know of the room."""

from contextlib import suppress
from typing import NamedTuple, cast

import orjson

from games.base import clock, faces
from games.base.names import short_number
from games.bots.levels import Level, levels_for
from games.engine.records import Record, write_record
from games.engine.shuffle import commitment_to
from games.engine.view import own_view, public_view, sheet
from games.protocol import patches
from games.protocol.incoming import MessageType
from games.protocol.outgoing import (
    FinishedRound,
    LastingState,
    OwnState,
    PassingState,
    Patched,
    Player,
    Request,
    SharedState,
    State,
    TimeLimit,
)
from games.rooms import admissions, leaving, permissions, solo, timing
from games.rooms.kinds import STATE_FIELDS
from games.rooms.seats import SeatRating, SeatRequest, SeatState
from games.rooms.state import RoomState


def state_for(room: RoomState, player_id: int | None) -> State:
    return {
        **shared_state(room),
        **_own_part(room, player_id, room.seat_of(player_id), permissions.allowed(room, player_id)),
    }


def shared_state(room: RoomState) -> SharedState:
    return {**_passing(room), **_lasting(room)}


def finished_round(room: RoomState, number: int) -> FinishedRound | None:
    """None for a round that is in play or still to come, whose tiles are secret."""
    match = room.match
    if not 1 <= number <= len(match.pad):
        return None
    played = match.rounds[number - 1]
    return {
        "round": number,
        "rules": match.rules.traits(number),
        "moves": played.moves,
        "movers": played.movers,
        "lot": played.deal.lot,
        "sheet": sheet(played, room.is_sealed),
    }


def record_of(room: RoomState) -> Record:
    """While a room is sealed, its rounds have their moves and nothing of their shuffles."""
    if not room.is_sealed:
        return write_record(room.match) | ({"hinted": True} if room.setup.was_hinted else {})
    finished = room.match.rounds[: len(room.match.pad)]
    rounds = [{"moves": list(played.moves)} for played in finished]
    return write_record(room.match._replace(rounds=())) | {"rounds": rounds, "sealed_until": room.setup.sealed_until}


class Shown(NamedTuple):
    """The state that a socket was last sent."""

    shared: SharedState
    own: OwnState


class Frames:
    """One room's states as JSON, equal to `state_for`. It caches the fields that a move leaves alone, for speed."""

    __slots__ = ("_allowed", "_lasting", "_lasting_text", "_passing", "_patch", "_shared", "_shared_text", "room")

    def __init__(self, room: RoomState) -> None:
        self.room = room
        self._lasting_text = self._shared_text = b""
        self._shared: SharedState | None = None
        self._patch: tuple[SharedState, patches.Patch] | None = None
        self._allowed: dict[tuple[int | None, int | None, bool, bool], list[str]] = {}

    def move_to(self, room: RoomState) -> None:
        if not (self._lasting_text and room.differs_only_by_moves(self.room)):
            self._lasting = _lasting(room)
            self._lasting_text = orjson.dumps(self._lasting)[1:-1]
            self._allowed.clear()
        self.room, self._passing = room, _passing(room)
        self._shared_text, self._shared, self._patch = b"", None, None

    def frame_for(self, player_id: int | None) -> str:
        return self._whole(self._own(player_id))

    def patch_for(self, player_id: int | None, last: Shown | None) -> tuple[str, Shown]:
        """A patch to the last state if there can be one, else the whole state."""
        self._shared = self._shared or {**self._passing, **self._lasting}
        shown = Shown(self._shared, self._own(player_id))
        if last:
            with suppress(patches.NoPatch):
                # Most of a room's sockets were last sent the same state.
                if not (self._patch and self._patch[0] is last.shared):
                    self._patch = last.shared, patches.difference(last.shared, shown.shared)
                changes = self._patch[1] | patches.difference(last.own, shown.own)
                return orjson.dumps(Patched(type="patch", changes=changes)).decode(), shown
        return self._whole(shown.own), shown

    def _whole(self, own: OwnState) -> str:
        self._shared_text = self._shared_text or b"%b,%b," % (orjson.dumps(self._passing)[:-1], self._lasting_text)
        return (self._shared_text + orjson.dumps(own)[1:]).decode()

    def _own(self, player_id: int | None) -> OwnState:
        seat = self.room.seat_of(player_id)
        return _own_part(self.room, player_id, seat, self._allowed_to(player_id, seat))

    def _allowed_to(self, player_id: int | None, seat: int | None) -> list[str]:
        """Cached, since within a round it depends only on the turn and on whether play has begun, until a long wait."""
        room = self.room
        if clock.now() >= timing.lone_vote_at(room) or (seat is None and room.may_take_back_lent_seat(player_id)):
            return permissions.allowed(room, player_id)
        key = seat, room.match.turn, player_id is None, permissions.is_untouched(room)
        if key not in self._allowed:
            self._allowed[key] = permissions.allowed(room, player_id)
        return self._allowed[key]


def _passing(room: RoomState) -> PassingState:
    return {
        "type": "state",
        "rev": room.rev,
        **public_view(room.match, room.is_sealed),
        "now": clock.now(),
        "deadline": timing.shown_deadline(room),
        "claim_at": timing.claim_at(room),
    }


def _lasting(room: RoomState) -> LastingState:
    match, setup = room.match, room.setup
    is_waiting = match.phase == "waiting"
    secret = None if is_waiting or not match.rounds else match.rounds[-1].deal.secret
    # Someone whom the table vouched for is taken to be the guest who played the earlier rounds, and no latecomer.
    arrivals = {} if room.was_vouched_for else match.arrivals
    animals = animals_of(room)
    return {
        "code": setup.code,
        "variant": match.rules.variant,
        "options": match.rules.options,
        "rules": match.rules.traits(len(match.rounds)),
        "preset": setup.preset or None,
        "kind": setup.kind,
        "public": setup.is_public,
        "rated": setup.is_rated,
        "stand_ins": room.has_stand_ins,
        "levels": levels_for(match.rules),
        "turn_seconds": setup.turn_seconds,
        "time_limit": _time_limit(room),
        "host": setup.host_seat,
        "rematch": setup.rematch,
        "players": [
            _player(seat, number, animals, is_waiting, arrivals.get(number, 0))
            for number, seat in enumerate(room.seats)
        ],
        "commitment": commitment_to(secret or room.next_secret),
        "next_commitment": commitment_to(room.next_secret) if room.takes_nonces_ahead else None,
        "counted": not setup.uncounted,
        "uncounted": setup.uncounted or None,
        "unrated": setup.unrated or None,
        "solo": solo.prospect(room),
        "adjourned": room.is_adjourned,
        "live_clock": room.has_live_clock,
        "held_until": setup.grace_until if setup.is_held else None,
        "sealed_until": setup.sealed_until,
        "declined": setup.declined,
        "closed": setup.closed,
        "requests": [_request(room, request) for request in setup.requests],
        "opening": admissions.opening(room),
        "may_grow": room.is_unstarted and admissions.may_grow(room),
        "reclaimable": admissions.reclaimable(room),
        **{name: field(room) for name, field in STATE_FIELDS.items()},  # type: ignore[typeddict-item]
    }


def animals_of(room: RoomState) -> dict[str, int]:
    people = filter(None, (seat.person or seat.invited for seat in room.seats))
    return faces.animals_at_table({person.public_id: person.face for person in people})


def _time_limit(room: RoomState) -> TimeLimit | None:
    if room.setup.minutes is None:
        return None
    is_level = room.is_under_way and room.match.phase == "waiting" and not room.match.winners_on_time
    return {"minutes": room.setup.minutes, "bell_at": room.setup.bell_at, "level": is_level}


def _request(room: RoomState, request: SeatRequest) -> Request:
    return {
        "id": request.person.public_id,
        "name": request.person.name,
        "bot_account": request.person.is_bot,
        "seat": room.seat_of(request.owner_id),
        "asks": [seat for seat in range(len(room.seats)) if request in room.requests_answerable_by(seat)],
        "agreed": [seat for seat in map(room.seat_of, request.agreed) if seat is not None],
        "refused": request.is_refused,
        "contested": request.is_contested,
        "granted": request.is_granted,
        "number": short_number(request.person.id),
    }


def _own_part(room: RoomState, player_id: int | None, seat: int | None, allowed: list[str]) -> OwnState:
    state: OwnState = {
        **own_view(room.match, seat),
        "nonce": None,
        "nonce_ahead": None,
        "allowed": cast("list[MessageType]", allowed),
        "claim_winners": None,
        "barred": player_id in room.setup.barred,
    }
    if seat is not None:
        state["nonce"], state["nonce_ahead"] = room.seats[seat].nonce, room.seats[seat].nonce_ahead
        if "move" not in allowed:
            state["legal"] = ()
        if "claim" in allowed:
            state["claim_winners"] = leaving.claimed(room).match.winners or ()
        state.update(room.kind.own_state(room, seat))  # type: ignore[typeddict-item]
    return state


def _player(seat: SeatState, number: int, animals: dict[str, int], is_waiting: bool, joined_after: int) -> Player:
    named, rating = seat.person or seat.invited, seat.rating
    # The level of the bot that a latecomer took over from is not stored.
    earlier_face = faces.robot("medium", number) if joined_after else None
    own_face = animals[named.public_id] if named else earlier_face or 0
    return {
        "taken": seat.is_taken,
        "id": named.public_id if named else None,
        "name": named.name if named else None,
        "guest": bool(named and named.is_guest),
        "bot_account": seat.is_for_bot_account,
        "bot": cast("Level", seat.bot) or None,
        "bot_name": faces.bot_name(seat.bot, number) if seat.bot and not named else None,
        "face": faces.robot(seat.bot, number) if seat.bot else own_face,
        "earlier_face": earlier_face,
        "ready": is_waiting and seat.is_ready,
        "timeouts": seat.timeouts,
        "replaced": seat.was_replaced,
        "joined_after": joined_after,
        "vote": seat.shown_vote,
        "series": seat.series_wins,
        "lent_by": seat.lent_by.public_id if seat.lent_by else None,
        "let_in_at": seat.let_in_at,
        "rating": _shown_rating(rating) if rating else None,
        "provisional": rating.is_provisional if rating else None,
        "rating_change": _rating_change(rating) if rating else None,
    }


def _shown_rating(rating: SeatRating) -> int:
    return round(rating.before if rating.after is None else rating.after)


def _rating_change(rating: SeatRating) -> int | None:
    return None if rating.after is None else round(rating.after) - round(rating.before)
