"""Reading and checking a match's options. The values that one option allows may depend on the options before it."""

import json
from collections.abc import Mapping, Sequence
from typing import TypeVar

from games.engine.errors import OptionError

OptionValue = int | str | bool | None
Options = dict[str, OptionValue]
Value = TypeVar("Value", int, str, bool)

_LONGEST_QUOTE = 40


def quote(value: object) -> str:
    """A short, printable form of someone's input, for an error message."""
    if isinstance(value, dict | list):
        return "an object" if isinstance(value, dict) else "a list"
    text = json.dumps(value, default=str)
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "…"


def require(name: str, value: object, allowed: Sequence[Value], where: str = "") -> Value:
    # Types are compared because True == 1 and 6.0 == 6.
    if type(value) is type(allowed[0]) and value in allowed:
        return allowed[allowed.index(value)]
    if len(allowed) == 1:
        wanted = quote(allowed[0])
    elif isinstance(allowed, range):
        wanted = f"a whole number from {allowed[0]} to {allowed[-1]}"
    else:
        wanted = "one of " + ", ".join(map(quote, allowed))
    raise OptionError(name, f"must be {wanted}{where}, not {quote(value)}")


class OptionReader:
    """Takes options one at a time, and records each one's value and the values that it allows."""

    def __init__(self, given: Mapping[str, object]) -> None:
        self.given = given
        self.values: Options = {}
        self.allowed: dict[str, Sequence[OptionValue]] = {}

    def take(self, name: str, allowed: Sequence[Value], default: Value, where: str = "") -> Value:
        value = require(name, self.given.get(name, default), allowed, where)
        self.values[name] = value
        self.allowed[name] = allowed
        return value

    def take_one_of(self, ranges: Mapping[str, range], default: tuple[str, int]) -> None:
        """Take a group of options of which exactly one must be given. The others become None."""
        named = [name for name in ranges if self.given.get(name) is not None]
        in_force = named[0] if named else default[0]
        if len(named) > 1 or self.given.get(in_force, default[1]) is None:
            raise OptionError(" and ".join(ranges), "exactly one must be given a number")
        self.values.update(dict.fromkeys(ranges))
        self.allowed.update(ranges)
        self.take(in_force, ranges[in_force], default[1])

    def refuse_the_rest(self, variant: str) -> None:
        for name in self.given:
            if name not in self.values:
                raise OptionError(quote(name).strip('"'), f"is not an option of {variant}")
