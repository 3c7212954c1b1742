"""What tournaments add to the sockets' messages. `scripts/protocol_types.py` writes the browser's types from it."""

from typing import Literal, TypedDict


class TournamentChanged(TypedDict):
    type: Literal["tournament"]
    code: str


FromSite = TournamentChanged
