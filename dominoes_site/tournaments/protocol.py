"""What tournaments add to the sockets' messages. `scripts/protocol_types.py` writes the browser's types from it."""

from typing import Literal, TypedDict


class TournamentChanged(TypedDict):
    type: Literal["tournament"]
    code: str


class TableCall(TypedDict):
    """The player's time to come to this room of the tournament has begun."""

    type: Literal["tournament_table"]
    code: str
    room: str


FromSite = TournamentChanged | TableCall
