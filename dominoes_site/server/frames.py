"""The one kind of websocket frame that nearly every message is: whole, and text. autobahn handles all others."""

import struct

_FINAL_TEXT = 0x81
_MASKED = 0x80
_LONGEST_SHORT = 125


def text_frame(payload: bytes) -> bytes:
    length = len(payload)
    if length <= _LONGEST_SHORT:
        return struct.pack("!BB", _FINAL_TEXT, length) + payload
    if length < 2**16:
        return struct.pack("!BBH", _FINAL_TEXT, 126, length) + payload
    return struct.pack("!BBQ", _FINAL_TEXT, 127, length) + payload


def lone_ascii_message(data: bytes) -> bytes | None:
    """The payload, if the data is exactly one short frame from a client, and ASCII."""
    length = len(data) - 6
    if not (0 <= length <= _LONGEST_SHORT and data[0] == _FINAL_TEXT and data[1] == _MASKED | length):
        return None
    mask = (data[2:6] * 32)[:length]
    payload = (int.from_bytes(data[6:]) ^ int.from_bytes(mask)).to_bytes(length)
    return payload if payload.isascii() else None
