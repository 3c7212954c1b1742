"""What lessons add to the sockets' messages. `scripts/protocol_types.py` writes the browser's types from it."""

from typing import NotRequired, TypedDict

from dominoes_site.lessons.coach import Cue


class StateFields(TypedDict):
    coach: NotRequired[Cue | None]
