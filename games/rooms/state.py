"""A room in memory: an immutable snapshot of its rows at one `rev`."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _

from games.base import clock
from games.base.refusals import Refusal
from games.engine.match import EndReason, Match
from games.engine.tiles import Move
from games.rooms import events
from games.rooms.events import RoomEvent
from games.rooms.kinds import KINDS, Policy, RoomKind
from games.rooms.seats import Person, SeatRequest, SeatState
from games.rooms.setup import VOUCHED, Closed, ClosingReason, Setup

LIVE_CLOCK_UNDER_SECONDS = 60 * 60


def is_live(turn_seconds: int | None) -> bool:
    """Whether a clock is one that people must sit at the table for."""
    return 0 < (turn_seconds or 0) < LIVE_CLOCK_UNDER_SECONDS


def needs_everyone_there(kind: str, turn_seconds: int | None) -> bool:
    """Whether staying away for some minutes would lose the match, by a live clock or by a limit on silence."""
    return is_live(turn_seconds) or (turn_seconds is None and bool(KINDS[kind].policy.longest_silence))


def is_still_sealed(sealed_until: int | None) -> bool:
    return sealed_until is not None and clock.now() < sealed_until


class RoomState(NamedTuple):
    """`events` holds what the current action has done so far. The commit publishes them and empties it."""

    id: int
    setup: Setup
    seats: tuple[SeatState, ...]
    match: Match
    rev: int
    next_secret: str
    deadline: int | None
    active_at: int
    events: tuple[RoomEvent, ...] = ()

    @property
    def code(self) -> str:
        return self.setup.code

    @property
    def board(self) -> str:
        """The game whose history and leaderboard this room belongs to."""
        return self.match.rules.board

    @property
    def kind(self) -> RoomKind:
        return KINDS[self.setup.kind]

    @property
    def policy(self) -> Policy:
        return KINDS[self.setup.kind].policy

    @property
    def title(self) -> str:
        return self.kind.title(self.setup.preset, self.match.rules, self.setup.rules_name)

    @property
    def may_vote(self) -> bool:
        """Whatever the kind, a rated match is played out by those who began it."""
        return self.policy.may_vote and not self.setup.is_rated

    @property
    def is_sealed(self) -> bool:
        """While others may still play the same deals, only its players see the room and nobody sees its shuffles."""
        return is_still_sealed(self.setup.sealed_until)

    @property
    def has_stand_ins(self) -> bool:
        return self.kind.has_stand_ins(self)

    @property
    def was_vouched_for(self) -> bool:
        """Whether the table has given a guest's seat away. Before the first deal, taking it back undoes that."""
        is_on_record = self.setup.uncounted == VOUCHED and bool(self.match.rounds)
        return is_on_record or any(seat.lent_by for seat in self.seats)

    @property
    def is_unstarted(self) -> bool:
        return self.match.phase == "waiting" and not self.match.rounds

    @property
    def is_under_way(self) -> bool:
        return self.match.phase != "finished" and bool(self.match.rounds)

    @property
    def is_adjourned(self) -> bool:
        return self.setup.paused_after is not None

    @property
    def has_live_clock(self) -> bool:
        return is_live(self.setup.turn_seconds)

    @property
    def needs_everyone_there(self) -> bool:
        return needs_everyone_there(self.setup.kind, self.setup.turn_seconds)

    @property
    def takes_nonces_ahead(self) -> bool:
        """Whether players may give the next deal's nonce early, so that a slow match does not stall between rounds."""
        return self.is_under_way and not self.has_live_clock and len(self.player_ids) > 1

    @property
    def readers(self) -> list[int]:
        """Between rounds, the seats that gave a nonce ahead, and are waited for only while they read the sheet."""
        if self.match.phase != "waiting":
            return []
        return [number for number, seat in enumerate(self.seats) if seat.nonce_ahead is not None and not seat.is_ready]

    @property
    def acting_host(self) -> int:
        """The host's seat or, while a bot stands in there, that of the first person who plays on."""
        host_seat = self.setup.host_seat
        return next(iter(self.people_playing()), host_seat) if self.seats[host_seat].bot else host_seat

    @property
    def awaited(self) -> list[int]:
        """The seat on turn or, with no round in play, those that are not ready."""
        turn = self.match.turn
        return [number for number, seat in enumerate(self.seats) if not seat.is_ready] if turn is None else [turn]

    @property
    def bot_to_move(self) -> str:
        """The level of the bot whose turn it is, or the empty text."""
        turn = self.match.turn
        return "" if turn is None or self.setup.paused_after is not None else self.seats[turn].bot

    @property
    def player_ids(self) -> list[int]:
        return [seat.person.id for seat in self.seats if seat.person]

    @property
    def occupancy(self) -> list[tuple[Person | None, Person | None, str]]:
        return [(seat.person, seat.invited, seat.bot) for seat in self.seats]

    def differs_only_by_moves(self, earlier: "RoomState") -> bool:
        """Whether both are in the same round at the same table. It may be falsely False after a reload."""
        old, new = earlier.match, self.match
        is_same_table = self.seats is earlier.seats and self.setup is earlier.setup
        return is_same_table and old.phase == new.phase == "playing" and len(old.rounds) == len(new.rounds)

    def seat_of(self, player_id: int | None) -> int | None:
        for number, seat in enumerate(self.seats):
            if seat.person and seat.person.id == player_id:
                return number
        return None

    def seat_kept_for(self, player_id: int) -> int | None:
        for number, seat in enumerate(self.seats):
            if seat.invited and seat.invited.id == player_id:
                return number
        return None

    def seat_lent_by(self, player_id: int | None) -> int | None:
        for number, seat in enumerate(self.seats):
            if seat.lent_by and seat.lent_by.id == player_id:
                return number
        return None

    def may_take_back_lent_seat(self, player_id: int | None) -> bool:
        return self.match.phase != "finished" and self.seat_lent_by(player_id) is not None

    def has_place_for(self, player_id: int) -> bool:
        return any(find(player_id) is not None for find in (self.seat_of, self.seat_kept_for, self.seat_lent_by))

    def people_playing(self, but: int | None = None) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.is_played_by_person and number != but]

    def voters_answerable_by(self, seat: int) -> list[int]:
        """The seats with an open vote in which this one has a say: any but a vote to replace it."""
        return [number for number, other in enumerate(self.seats) if other.vote not in ("", str(seat))]

    def request_of(self, player_id: int | None) -> SeatRequest | None:
        return next((request for request in self.setup.requests if request.person.id == player_id), None)

    def requests_answerable_by(self, seat: int) -> list[SeatRequest]:
        """The host answers latecomers. A claim to a seat is for everyone who plays, and for whoever holds it."""

        def has_a_say(request: SeatRequest) -> bool:
            if request.owner_id is None:
                return seat == self.acting_host
            return self.seats[seat].is_played_by_person or seat == self.seat_of(request.owner_id)

        return [request for request in self.setup.requests if not request.is_refused and has_a_say(request)]

    def opponents_of(self, seat: int) -> list[SeatState]:
        side = self.match.rules.side_of[seat]
        return [other for number, other in enumerate(self.seats) if number not in side]

    def require_seat(self, player_id: int | None) -> int:
        number = self.seat_of(player_id)
        if number is None:
            raise Refusal("not_seated", _("You have no seat at this table."))
        return number

    def with_seat(self, number: int, seat: SeatState) -> "RoomState":
        return self._replace(seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))

    def change_seat(self, number: int, **changes: Any) -> "RoomState":
        return self.with_seat(number, self.seats[number]._replace(**changes))

    def change_every_seat(self, **changes: Any) -> "RoomState":
        return self._replace(seats=tuple(seat._replace(**changes) for seat in self.seats))

    def change_setup(self, **changes: Any) -> "RoomState":
        return self._replace(setup=self.setup._replace(**changes))

    def with_match(self, match: Match, *happened: RoomEvent) -> "RoomState":
        room_id, setup, seats, _, rev, next_secret, deadline, active_at, earlier = self
        return RoomState(room_id, setup, seats, match, rev, next_secret, deadline, active_at, earlier + happened)

    def noting(self, *happened: RoomEvent) -> "RoomState":
        return self.with_match(self.match, *happened)

    def play(self, move: Move) -> "RoomState":
        """Raises the engine's IllegalMoveError."""
        match, moved = self.match.play(move), events.Moved(move)
        if (turn := match.turn) is None:
            return self.with_match(match, moved, events.MatchEnded() if match.winners else events.RoundEnded())
        if turn == self.match.turn:
            return self.with_match(match, moved)
        return self.with_match(match, moved, events.TurnBegan(turn))

    def stop(self, reason: EndReason, seat: int | None = None) -> "RoomState":
        return self.with_match(self.match.stop(reason, seat), events.MatchEnded())

    def close(self, reason: ClosingReason, seat: int | None = None) -> "RoomState":
        return self.stop("called_off").change_setup(closed=Closed(reason=reason, seat=seat))

    def occupy(self, number: int, seat: SeatState) -> "RoomState":
        """Put someone, or nobody, in the place of whoever has a seat or an invitation to it."""
        old = self.seats[number]
        happened = [
            *_going_and_coming(old.invited, seat.invited, events.InvitationEnded, events.Invited),
            *_going_and_coming(old.person, seat.person, events.SeatLeft, events.SeatTaken),
        ]
        return self.with_seat(number, seat).noting(*(happened or [events.SeatsChanged()]))

    def without_invitations(self) -> "RoomState":
        ended = [events.InvitationEnded(seat.invited.id) for seat in self.seats if seat.invited]
        return self.change_every_seat(invited=None).noting(*ended)


def _going_and_coming(
    old: Person | None, new: Person | None, went: Callable[[int], RoomEvent], came: Callable[[int], RoomEvent]
) -> list[RoomEvent]:
    if old and new and old.id == new.id:
        return []
    return [event(person.id) for person, event in ((old, went), (new, came)) if person]


# An action returns the room that it was given to change nothing, and raises Refusal before it writes anything.
Action = Callable[[RoomState], RoomState]


class Change(NamedTuple):
    """A committed change. `before` is None for a new room."""

    before: RoomState | None
    after: RoomState
    events: tuple[RoomEvent, ...] = ()
