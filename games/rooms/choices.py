"""Checking what a host has chosen for a room."""

from typing import Any, TypedDict

from django.utils.translation import gettext_lazy as _

from games.base.refusals import Refusal
from games.engine.catalog import make_rules, preset_of
from games.engine.errors import OptionError
from games.engine.rules import Rules

SHORTEST_TURN = 5
LONGEST_TURN = 10 * 365 * 24 * 60 * 60


class Choices(TypedDict, total=False):
    """Changes to a room. What is left out stays, except that another variant starts from its own defaults."""

    variant: object
    options: Any
    seats: object
    turn_seconds: int | None
    # Left out, the name stays only while the rules do.
    rules_name: str


def settle_rules(variant: object, seats: object, options: object) -> Rules[Any]:
    try:
        return make_rules(variant, seats, options)
    except OptionError as error:
        raise Refusal("malformed", _("These rules cannot be played. %(problem)s."), problem=error) from None


def check_clock(turn_seconds: object) -> None:
    if turn_seconds is not None and not (type(turn_seconds) is int and SHORTEST_TURN <= turn_seconds <= LONGEST_TURN):
        message = _("turn_seconds must be a whole number from %(least)s to %(most)s, or null for no clock.")
        raise Refusal("malformed", message, least=SHORTEST_TURN, most=LONGEST_TURN)


def preset_key(rules: Rules[Any]) -> str:
    preset = preset_of(rules)
    return preset.key if preset else ""
