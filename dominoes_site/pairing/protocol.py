"""What pairing adds to the sockets' messages. `scripts/protocol_types.py` writes the browser's types from it."""

from typing import Literal, TypedDict


class StateFields(TypedDict):
    paired: bool


class Seeking(TypedDict):
    type: Literal["seeking"]
    seconds: int
    ratings: tuple[int, int] | None
    others: int
    stood_up: bool


class AwaitingPartner(TypedDict):
    type: Literal["awaiting_partner"]
    has_joined: bool


class PairEnded(TypedDict):
    type: Literal["pair_ended"]


class Paired(TypedDict):
    type: Literal["paired"]
    code: str


class SeekEnded(TypedDict):
    type: Literal["seek_ended"]


class SeekStopped(TypedDict):
    type: Literal["seek_stopped"]


FromSite = Seeking | AwaitingPartner | PairEnded | Paired | SeekEnded | SeekStopped
