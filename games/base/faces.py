"""Which face each player has, and what each bot is called. Scripts read both from a room's state.

A face is a position in static/icons/faces.svg: twelve animals for people, and then two robots for each level of bot.
"""

import re
from collections.abc import Sequence

_ANIMALS = 12
_FIRST_ROBOT = {"easy": 12, "medium": 14, "expert": 16, "master": 18}
# There are enough for a full table of one level. They are the same in every language.
_BOT_NAMES = {
    "easy": ("Pip", "Dot", "Bit", "Fizz", "Boop", "Zig", "Tic", "Toc"),
    "medium": ("Bolt", "Gizmo", "Dynamo", "Turbo", "Radar", "Pixel", "Volt", "Cog"),
    "expert": ("Vector", "Quark", "Onyx", "Zenit", "Sigma", "Neon", "Orbit", "Laser"),
    "master": ("Atlas", "Nova", "Titan", "Vega", "Astro", "Cosmos", "Lyra", "Omega"),
}
# The last of the eight tints is a steel grey, which away from a table only robots have.
ROBOT_TINT = 7


def animal(public_id: str) -> int:
    return _leading_hexadecimal(public_id[:4]) % _ANIMALS


def tint(public_id: str) -> int:
    """A person's colour away from a table, so that fewer people look alike. At a table the colour is the seat's."""
    return _leading_hexadecimal(public_id[4:8]) % ROBOT_TINT


def robot(level: str, seat: int = 1) -> int:
    return _FIRST_ROBOT[level] + _bot_number(seat) % 2


def bot_name(level: str, seat: int) -> str:
    return _BOT_NAMES[level][_bot_number(seat)]


def animals_at_table(public_ids: Sequence[str]) -> dict[str, int]:
    """Where several people have the same animal, the lowest id keeps it and the others take the next free ones."""
    owners: dict[int, str] = {}
    for public_id in sorted(public_ids):
        owners.setdefault(animal(public_id), public_id)
    for public_id in sorted(set(public_ids) - set(owners.values())):
        following = ((animal(public_id) + step) % _ANIMALS for step in range(_ANIMALS))
        owners[next(face for face in following if face not in owners)] = public_id
    return {public_id: face for face, public_id in owners.items()}


def _bot_number(seat: int) -> int:
    """It depends on the seat alone, so it stays whoever else comes and goes. The seat after the host's is first."""
    return (seat - 1) % 8


def _leading_hexadecimal(text: str) -> int:
    digits = re.match("[0-9a-fA-F]+", text)
    return int(digits[0], 16) if digits else 0
