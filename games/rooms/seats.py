"""Who is at a table, and who would like to be."""

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from games.models import Player


class Person(NamedTuple):
    id: int
    public_id: str
    name: str
    is_guest: bool
    face: int | None = None
    is_bot: bool = False

    @classmethod
    def of(cls, player: "Player") -> "Person":
        return cls(player.pk, player.public_id, player.name, player.is_guest, player.face, player.is_bot)


class SeatRating(NamedTuple):
    before: float
    after: float | None
    is_provisional: bool


class SeatState(NamedTuple):
    """`lent_by` is the guest whose seat the table gave to `person`, and who may take it back.

    `let_in_at` is when the site's owner last let another device in as `person`.
    """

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
    lent_by: Person | None = None
    let_in_at: int | None = None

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
    def is_for_bot_account(self) -> bool:
        """Whether one has the seat, or is invited to it."""
        named = self.person or self.invited
        return named is not None and named.is_bot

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
    It is granted once a bot has taken that guest's seat, which this person gets when the round is over.
    """

    person: Person
    owner_id: int | None = None
    agreed: tuple[int, ...] = ()
    is_refused: bool = False
    is_contested: bool = False
    is_granted: bool = False
