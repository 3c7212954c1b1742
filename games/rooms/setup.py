"""The part of a room that seldom changes."""

from typing import Final, Literal, NamedTuple, NotRequired, TypedDict

from games.engine.options import Options
from games.rooms.kinds import FRIENDLY
from games.rooms.seats import SeatRequest

# "earlier" is for matches stored before the reason was kept.
Uncounted = Literal["one_side", "daily_limit", "called_off", "vouched", "earlier"]
Unrated = Literal["bot", "house_rules", "time_limit", "no_clock", "guest", "daily_limit", "called_off", "earlier"]
ClosingReason = Literal["cancelled", "declined", "expired", "restarted"]
VOUCHED: Final = "vouched"


class Rematch(TypedDict):
    """The next room of a series. The seats are this room's: who offered it, who has yet to answer, who is there."""

    code: str
    seat: int
    kept: list[int]
    seated: list[int]
    begun: bool
    changed: bool


class Declined(TypedDict):
    """Who last declined, and which votes (or "rematch"). `rev` lets a page tell this from an earlier refusal."""

    seat: int
    votes: list[str | int]
    rev: int


class Closed(TypedDict):
    """Why a room was called off without a vote, and who did it or did not come.

    `absent` has every seat of the sides that gave a walkover. `missing` has those whose players did not come, or left.
    """

    reason: ClosingReason
    seat: int | None
    absent: NotRequired[list[int]]
    missing: NotRequired[list[int]]


class Setup(NamedTuple):
    """Each field is the Room column of the same name. `create_room` fills in the code."""

    chosen_options: Options
    kind: str = FRIENDLY
    code: str = ""
    preset: str = ""
    turn_seconds: int | None = None
    is_public: bool = False
    is_rated: bool = False
    host_seat: int = 0
    barred: list[int] = []  # This default is shared, so replace the list and never change it in place.
    rematch: Rematch | None = None
    follows_id: int | None = None
    uncounted: Uncounted | Literal[""] = ""
    unrated: Unrated | Literal[""] = ""
    paused_after: int | None = None
    declined: Declined | None = None
    closed: Closed | None = None
    requests: tuple[SeatRequest, ...] = ()
    grace_until: int | None = None
    is_held: bool = False
    sealed_until: int | None = None
    # None for a match that began before hints were recorded.
    was_hinted: bool | None = False
    # A time limit runs from the first deal, which sets `bell_at`. See `games.rooms.bell`.
    minutes: int | None = None
    bell_at: int | None = None
    # The name of the saved rules that it was set up from. It goes with the account of whoever set it up.
    rules_name: str | None = None
    named_by: int | None = None
