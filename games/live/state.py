"""A room in memory: an immutable snapshot of its rows at one `rev`."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _

from games.engine.match import Match
from games.engine.options import Options
from games.engine.variants import PRESETS
from games.models import Player
from games.refusals import Refusal


class Person(NamedTuple):
    id: int
    public_id: str
    name: str
    is_guest: bool

    @classmethod
    def of(cls, player: Player) -> "Person":
        return cls(player.pk, player.public_id, player.name, player.is_guest)


class SeatRating(NamedTuple):
    before: float
    after: float | None
    is_provisional: bool


class SeatState(NamedTuple):
    person: Person | None = None
    invited: Person | None = None
    bot: str = ""
    series_wins: int = 0
    nonce: str | None = None
    timeouts: int = 0
    was_replaced: bool = False
    vote: str = ""
    rating: SeatRating | None = None

    @property
    def is_taken(self) -> bool:
        return bool(self.person or self.bot)

    @property
    def is_played_by_person(self) -> bool:
        return self.person is not None and not self.bot

    @property
    def is_ready(self) -> bool:
        return bool(self.bot) or self.nonce is not None


class Setup(NamedTuple):
    """The part of a room that seldom changes. Each field is the Room column of the same name."""

    code: str
    chosen_options: Options
    preset: str
    turn_seconds: int | None
    is_public: bool
    is_paired: bool
    is_rated: bool
    host_seat: int
    barred: list[int]
    rematch: dict[str, Any] | None


class RoomState(NamedTuple):
    id: int
    setup: Setup
    seats: tuple[SeatState, ...]
    match: Match
    rev: int
    next_secret: str
    deadline: int | None
    active_at: int

    @property
    def code(self) -> str:
        return self.setup.code

    @property
    def board(self) -> str:
        """The game whose history and leaderboard this room belongs to."""
        return PRESETS[self.setup.preset].board if self.setup.preset else self.match.rules.variant

    @property
    def is_unstarted(self) -> bool:
        return self.match.phase == "waiting" and not self.match.rounds

    @property
    def bot_to_move(self) -> str:
        """The level of the bot whose turn it is, or the empty text."""
        turn = self.match.turn
        return "" if turn is None else self.seats[turn].bot

    @property
    def player_ids(self) -> list[int]:
        return [seat.person.id for seat in self.seats if seat.person]

    @property
    def occupancy(self) -> list[tuple[Person | None, Person | None, str]]:
        return [(seat.person, seat.invited, seat.bot) for seat in self.seats]

    def seat_of(self, player_id: int | None) -> int | None:
        for number, seat in enumerate(self.seats):
            if seat.person and seat.person.id == player_id:
                return number
        return None

    def require_seat(self, player_id: int | None) -> int:
        number = self.seat_of(player_id)
        if number is None:
            raise Refusal("not_seated", _("You have no seat at this table."))
        return number

    def with_seat(self, number: int, seat: SeatState) -> "RoomState":
        return self._replace(seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))

    def change_seat(self, number: int, **changes: Any) -> "RoomState":
        return self.with_seat(number, self.seats[number]._replace(**changes))

    def change_setup(self, **changes: Any) -> "RoomState":
        return self._replace(setup=self.setup._replace(**changes))

    def with_match(self, match: Match) -> "RoomState":
        return RoomState(
            self.id, self.setup, self.seats, match, self.rev, self.next_secret, self.deadline, self.active_at
        )


# An action returns the room that it was given to change nothing, and raises Refusal before it writes anything.
Action = Callable[[RoomState], RoomState]


class Change(NamedTuple):
    """A committed change. `before` is None for a new room."""

    before: RoomState | None
    after: RoomState
