"""New connections are let in a few at a time. The rest wait in the kernel's queue, where they cost nothing."""

from typing import Any

# A move takes about four turns of the event loop, and each new connection adds a millisecond to one.
ACCEPTS_A_TURN = 4


def accept_slowly(port: Any) -> None:
    """Twisted would take a hundred or more in each turn of the loop, and so put every move behind a whole crowd."""
    accept = port.doRead

    def accept_a_few() -> Any:
        port.numberAccepts = ACCEPTS_A_TURN
        return accept()

    port.doRead = accept_a_few
