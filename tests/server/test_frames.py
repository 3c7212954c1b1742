"""The server's short cut for writing text frames agrees with the websockets library."""

import pytest
from websockets.frames import Frame, Opcode

from dominoes_site.server.transport import text_frame
from tests.support.sockets import seat_guests


@pytest.mark.parametrize("length", [0, 1, 125, 126, 65_535, 65_536])
def test_a_frame_is_written_as_the_library_writes_it(length):
    assert text_frame(b"x" * length) == Frame(Opcode.TEXT, b"x" * length).serialize(mask=False)


def test_a_message_in_fragments_still_arrives(server):
    client, _ = seat_guests(server)
    client.socket.send(['{"type": ', '"ping"}'])
    assert client.next("pong")["now"] > 0
