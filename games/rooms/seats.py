"""Who is at a table, and who would like to be."""

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from games.models import Player


class Person(NamedTuple):
    id: int
    public_id: str
    name: str
    is_guest: bool

    @classmethod
    def of(cls, player: "Player") -> "Person":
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
    nonce_ahead: str | None = None

    @property
    def is_taken(self) -> bool:
        return bool(self.person or self.bot)

    @property
    def is_free(self) -> bool:
        return not (self.is_taken or self.invited)

    @property
    def is_played_by_person(self) -> bool:
        return self.person is not None and not self.bot

    @property
    def is_ready(self) -> bool:
        return bool(self.bot) or self.nonce is not None

    @property
    def shown_vote(self) -> str | int | None:
        """A vote to replace someone is the number of their seat."""
        return int(self.vote) if self.vote.isdigit() else self.vote or None


class SeatRequest(NamedTuple):
    """`owner_id` is the guest whom this person says they are, and None for a latecomer. `agreed` has players' ids.

    It is contested once that guest has been at the table meanwhile, and then needs their yes even if they look away.
    """

    person: Person
    owner_id: int | None = None
    agreed: tuple[int, ...] = ()
    is_refused: bool = False
    is_contested: bool = False
