"""What pairing adds to the sockets' messages. `scripts/protocol_types.py` writes the browser's types from it."""

from typing import TypedDict


class StateFields(TypedDict):
    paired: bool
