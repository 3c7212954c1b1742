"""The server's short cut for plain frames agrees with the websockets library."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from websockets.frames import Frame, Opcode

from dominoes_site.server.frames import lone_ascii_message, text_frame
from tests.support.sockets import seat_guests


@pytest.mark.parametrize("length", [0, 1, 125, 126, 65_535, 65_536])
def test_a_frame_is_written_as_the_library_writes_it(length):
    assert text_frame(b"x" * length) == Frame(Opcode.TEXT, b"x" * length).serialize(mask=False)


@given(st.text(max_size=130) | st.text("abc{}", min_size=120, max_size=130), st.binary(max_size=2), st.booleans())
def test_only_one_whole_short_ascii_frame_is_read(text, after, is_final):
    data = Frame(Opcode.TEXT, text.encode(), is_final).serialize(mask=True)
    is_plain = text.isascii() and len(text) <= 125 and is_final and not after
    assert lone_ascii_message(data + after) == (text.encode() if is_plain else None)
    assert lone_ascii_message(data[:-1]) is None


def test_binary_and_unmasked_frames_are_left_to_the_library():
    assert lone_ascii_message(Frame(Opcode.BINARY, b"{}").serialize(mask=True)) is None
    assert lone_ascii_message(Frame(Opcode.TEXT, b"{}{}{}").serialize(mask=False)) is None


def test_a_message_in_fragments_still_arrives(server):
    client, _ = seat_guests(server)
    client.socket.send(['{"type": ', '"ping"}'])
    assert client.next("pong")["now"] > 0
