"""What lessons add to the sockets' messages. `scripts/protocol_types.py` writes the browser's types from it."""

from typing import NotRequired, TypedDict

from dominoes_site.lessons.coach import Cue
from dominoes_site.lessons.questions import Remark


class StateFields(TypedDict):
    coach: NotRequired[Cue | None]
    remark: NotRequired[Remark | None]
