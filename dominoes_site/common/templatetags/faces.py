"""Faces and bots' names for the pages that the server renders."""

from collections.abc import Iterable, Mapping
from operator import attrgetter
from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.base import faces
from games.models import MatchScore, Player, Seat

register = template.Library()

Place = Seat | MatchScore


@register.simple_tag
def face(player: Player) -> SafeString:
    return _drawn(animal(player), faces.tint(player.public_id))


@register.filter
def animal(player: Player) -> int:
    return faces.animal(player.public_id, player.face)


@register.simple_tag
def seat_face(seat: Place) -> SafeString:
    """A bot has a robot's face, also while it stands in for someone."""
    if seat.bot:
        return _drawn(faces.robot(seat.bot, _number(seat)))
    return face(seat.player) if seat.player else _drawn(0)


@register.simple_tag
def level_face(level: str) -> SafeString:
    return _drawn(faces.robot(level))


@register.filter
def seat_name(seat: Place) -> str:
    """A person's name, or the one that a bot has in that seat."""
    return str(seat.player) if seat.player else faces.bot_name(seat.bot, _number(seat))


@register.filter
def all_guests(rows: Iterable[object], player_path: str) -> bool:
    """The "guest" mark only tells a guest from an account, so a list with no account in it does without."""
    return all(player.is_guest for player in map(attrgetter(player_path), rows))


@register.filter
def seats_an_account(seats: Iterable[Seat | Mapping[str, Any]]) -> bool:
    """Whether the guests at a table need their mark."""
    players = (seat.player if isinstance(seat, Seat) else seat["player"] for seat in seats)
    return any(player and not player.is_guest for player in players)


def _number(place: Place) -> int:
    return place.number if isinstance(place, Seat) else place.seat


def _drawn(number: int, tint: int = faces.ROBOT_TINT) -> SafeString:
    return format_html('<span class="face" data-face="{}" data-tint="{}"></span>', number, tint)
