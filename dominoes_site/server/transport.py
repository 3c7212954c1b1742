"""Short cuts through Twisted's and autobahn's internals that keep moves fast."""

import struct
from typing import Any

# A move takes about four turns of the event loop, and each new connection makes a turn a millisecond longer.
ACCEPTS_A_TURN = 4


def accept_slowly(port: Any) -> None:
    """Twisted would accept a hundred or more connections in each turn of the loop, and moves would wait behind them.

    The connections that are not yet accepted wait in the kernel's queue, where they cost nothing.
    """
    accept = port.doRead

    def accept_a_few() -> Any:
        port.numberAccepts = ACCEPTS_A_TURN
        return accept()

    port.doRead = accept_a_few


def text_frame(payload: bytes) -> bytes:
    """One final, unmasked text frame, as in section 5.2 of RFC 6455."""
    final_text, length = 0x81, len(payload)
    if length < 126:
        return struct.pack("!BB", final_text, length) + payload
    if length < 2**16:
        return struct.pack("!BBH", final_text, 126, length) + payload
    return struct.pack("!BBQ", final_text, 127, length) + payload


def write_at_once(transport: Any, data: bytes) -> None:
    """Write straight to an idle socket. Twisted would buffer the data and poll first, which costs two system calls."""
    is_idle = transport.connected and not (transport.disconnecting or transport.dataBuffer or transport._tempDataLen)
    written = transport.writeSomeData(data) if is_idle else 0
    # A lost connection returns an exception instead of a count. The ordinary write below then reports it.
    if rest := data[written if isinstance(written, int) else 0 :]:
        transport.write(rest)
