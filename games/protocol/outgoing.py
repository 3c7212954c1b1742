"""What the server sends on its sockets. `scripts/protocol_types.py` writes the browser's types from this."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NotRequired, TypedDict

from games.bots.levels import Level
from games.bots.review.hints import HintReason
from games.engine.rules import Traits
from games.engine.tiles import Move
from games.engine.view import OwnView, PublicView, Sheet
from games.protocol.incoming import MessageType
from games.rooms.admissions import Opening
from games.rooms.setup import Closed, Declined, Rematch, Uncounted, Unrated
from games.rooms.solo import Prospect


class Player(TypedDict):
    taken: bool
    id: str | None
    name: str | None
    guest: bool
    bot_account: bool
    bot: Level | None
    bot_name: str | None
    face: int
    earlier_face: int | None
    ready: bool
    timeouts: int
    replaced: bool
    joined_after: int
    vote: str | int | None
    series: int
    lent_by: str | None
    let_in_at: int | None
    rating: int | None
    provisional: bool | None
    rating_change: int | None


class Request(TypedDict):
    """`seat` is the one that this person says is theirs, and null for a latecomer. The lists are of seats."""

    id: str
    name: str
    bot_account: bool
    seat: int | None
    asks: list[int]
    agreed: list[int]
    refused: bool
    contested: bool
    granted: bool
    number: int


class TimeLimit(TypedDict):
    """`bell_at` is null until the first deal. `level` is true between rounds while no side leads alone."""

    minutes: int
    bell_at: int | None
    level: bool


class LastingState(TypedDict):
    """The fields that no move within a round changes."""

    code: str
    variant: str
    options: dict[str, Any]
    rules: Traits
    preset: str | None
    kind: str
    public: bool
    rated: bool
    stand_ins: bool
    levels: Sequence[Level]
    turn_seconds: int | None
    time_limit: TimeLimit | None
    host: int
    rematch: Rematch | None
    players: list[Player]
    commitment: str
    next_commitment: str | None
    counted: bool
    uncounted: Uncounted | None
    unrated: Unrated | None
    solo: Prospect | None
    adjourned: bool
    live_clock: bool
    held_until: int | None
    sealed_until: int | None
    declined: Declined | None
    closed: Closed | None
    requests: list[Request]
    opening: Opening | None
    reclaimable: list[int]
    may_grow: bool


class PassingState(PublicView):
    type: Literal["state"]
    rev: int
    now: int
    deadline: int | None
    claim_at: int | None


class SharedState(LastingState, PassingState):
    pass


class OwnState(OwnView):
    nonce: str | None
    nonce_ahead: str | None
    allowed: Sequence[MessageType]
    claim_winners: tuple[int, ...] | None
    barred: bool


class State(SharedState, OwnState):
    pass


class Patched(TypedDict):
    """What differs from the previous state. A socket that asked for patches gets this in place of a state."""

    type: Literal["patch"]
    changes: dict[str, Any]


class FinishedRound(TypedDict):
    """The fields of a state that show an earlier round. A page asks for them over HTTP."""

    round: int
    rules: Traits
    moves: Sequence[Move]
    movers: Sequence[int]
    lot: Sequence[str]
    sheet: Sheet


class Presence(TypedDict):
    type: Literal["presence"]
    online: list[int]
    watching: int


class Line(TypedDict):
    id: int
    author: str
    name: str
    guest: bool
    bot_account: bool
    seat: int | None
    text: str
    at: int
    key: str | None


class ChatLines(TypedDict):
    type: Literal["chat"]
    lines: list[Line]


class Hint(TypedDict):
    type: Literal["hint"]
    seq: int
    move: Move
    reason: HintReason


class Reported(TypedDict):
    type: Literal["reported"]
    id: int


class Refused(TypedDict):
    type: Literal["error"]
    code: str
    message: str
    key: NotRequired[str]


class RollCall(TypedDict):
    """The client must answer this with `attention`."""

    type: Literal["roll_call"]


class Pong(TypedDict):
    type: Literal["pong"]
    now: int


class Changed(TypedDict):
    """A list that the page should read again."""

    type: Literal["lobby", "matches", "invitations", "awaited", "notice"]
    code: NotRequired[str]


class PageRow(TypedDict):
    """A row that the page already has comes without `html`."""

    id: str
    html: NotRequired[str]


class PageParts(TypedDict):
    """What has changed on a live page, by elements' ids. `parts` has whole elements, and `rows` their children."""

    type: Literal["parts"]
    now: int
    parts: dict[str, str]
    rows: dict[str, list[PageRow]]


class WatchNews(TypedDict):
    """The watched page cannot be read just now, or may no longer be watched."""

    type: Literal["parts_delayed", "watch_ended"]


class ReviewProgress(TypedDict):
    """`place` is in the queue, from 1, while it waits. With `has_draft`, there is something to read already."""

    type: Literal["review"]
    code: str
    status: str
    done: int
    place: int | None
    has_draft: bool
    is_waiting: bool


FromRoom = State | Patched | Presence | ChatLines | Hint | Reported | Changed | Refused | RollCall | Pong
FromSite = Changed | PageParts | WatchNews | ReviewProgress | Refused | Pong
# Any message above, or one from an app's own `protocol.py`. Build it by calling its class, so that mypy checks it.
Message = Mapping[str, object]
