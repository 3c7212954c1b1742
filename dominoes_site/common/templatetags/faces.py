"""Faces and bots' names for pages that the server draws. They agree with static/js/lib/faces.js and names.js."""

import re

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.models import MatchScore, Player, Seat

register = template.Library()

_ANIMALS = 12
_FIRST_ROBOT = {"easy": 12, "medium": 14, "expert": 16, "master": 18}
# The last tint is a steel grey, kept here for robots.
_ROBOT_TINT = 7
_BOT_NAMES = {
    "easy": ("Pip", "Dot", "Bit", "Fizz", "Boop", "Zig", "Tic", "Toc"),
    "medium": ("Bolt", "Gizmo", "Dynamo", "Turbo", "Radar", "Pixel", "Volt", "Cog"),
    "expert": ("Vector", "Quark", "Onyx", "Zenit", "Sigma", "Neon", "Orbit", "Laser"),
    "master": ("Atlas", "Nova", "Titan", "Vega", "Astro", "Cosmos", "Lyra", "Omega"),
}

Place = Seat | MatchScore


@register.simple_tag
def face(player: Player) -> SafeString:
    """At a table the colour is the seat's. Elsewhere it too comes from the id, so that fewer people look alike."""
    return _drawn(_hexadecimal(player.public_id[:4]) % _ANIMALS, _hexadecimal(player.public_id[4:8]) % _ROBOT_TINT)


@register.simple_tag
def seat_face(seat: Place) -> SafeString:
    """A robot's for a bot, also while it stands in for someone."""
    if seat.bot:
        return _drawn(_FIRST_ROBOT[seat.bot] + _bot_number(seat) % 2, _ROBOT_TINT)
    return face(seat.player) if seat.player else _drawn(0, _ROBOT_TINT)


@register.simple_tag
def level_face(level: str) -> SafeString:
    return _drawn(_FIRST_ROBOT[level], _ROBOT_TINT)


@register.filter
def seat_name(seat: Place) -> str:
    """A person's name, or the one that a bot has in that seat."""
    return str(seat.player) if seat.player else _BOT_NAMES[seat.bot][_bot_number(seat)]


def _bot_number(place: Place) -> int:
    seat = place.number if isinstance(place, Seat) else place.seat
    return (seat + 7) % 8


def _hexadecimal(text: str) -> int:
    """Of the digits with which it begins, as JavaScript's parseInt."""
    digits = re.match("[0-9a-fA-F]+", text)
    return int(digits[0], 16) if digits else 0


def _drawn(number: int, tint: int) -> SafeString:
    return format_html('<span class="face" data-face="{}" data-tint="{}"></span>', number, tint)
