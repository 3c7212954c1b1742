"""Which face each player has, and what each bot is called. Scripts read both from a room's state.

A face is a position in static/icons/faces.svg: twelve animals for people, and then two robots for each level of bot.
"""

import re
from collections.abc import Mapping

ANIMALS = 12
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


def animal(public_id: str, chosen: int | None = None) -> int:
    """Someone who has not chosen one draws it by their id."""
    return _leading_hexadecimal(public_id[:4]) % ANIMALS if chosen is None else chosen


def tint(public_id: str) -> int:
    """A person's colour away from a table, so that fewer people look alike. At a table the colour is the seat's."""
    return _leading_hexadecimal(public_id[4:8]) % ROBOT_TINT


def robot(level: str, seat: int = 1) -> int:
    return _FIRST_ROBOT[level] + _bot_number(seat) % 2


def bot_name(level: str, seat: int) -> str:
    return _BOT_NAMES[level][_bot_number(seat)]


def animals_at_table(choices: Mapping[str, int | None]) -> dict[str, int]:
    """Each public id's animal, given what each has chosen.

    A chosen animal is always kept. A drawn one that nobody chose goes to the lowest id, and the others take the next
    free ones.
    """
    animals = {public_id: chosen for public_id, chosen in choices.items() if chosen is not None}
    for public_id in sorted(choices.keys() - animals.keys()):
        if animal(public_id) not in animals.values():
            animals[public_id] = animal(public_id)
    for public_id in sorted(choices.keys() - animals.keys()):
        following = ((animal(public_id) + step) % ANIMALS for step in range(ANIMALS))
        animals[public_id] = next(face for face in following if face not in animals.values())
    return animals


def _bot_number(seat: int) -> int:
    """It depends on the seat alone, so it stays whoever else comes and goes. The seat after the host's is first."""
    return (seat - 1) % 8


def _leading_hexadecimal(text: str) -> int:
    digits = re.match("[0-9a-fA-F]+", text)
    return int(digits[0], 16) if digits else 0
