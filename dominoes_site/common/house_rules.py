"""House rules as changes to a preset. The engine alone says which changes go together."""

from typing import Any, NamedTuple

from django.utils.translation import gettext

from games.engine.catalog import Preset, make_rules
from games.engine.errors import OptionError
from games.engine.options import Options, OptionValue
from games.engine.rules import Rules
from games.words.labels import BONUSES, OPTION_NAMES, value_label

# Exactly one of these is in force, so the form treats them as one setting.
LENGTHS = {"rounds": 5, "target": 100}
# A bonus may be any number to 100, which is too long a list to choose from.
_USUAL_BONUSES = (0, 10, 20, 25, 30, 40, 50, 75, 100)


class Setting(NamedTuple):
    """One option of the form. The standard choice has an empty value, so it changes with the game and the seats."""

    name: str
    label: str
    choices: list[tuple[str, str]]
    value: str
    # The same choices under headings, where there are many.
    groups: tuple[tuple[str, list[tuple[str, str]]], ...] = ()
    help: str = ""


class HouseRules(NamedTuple):
    preset: Preset
    seats: int
    changes: Options

    @property
    def options(self) -> Options:
        """Only what differs from the variant's defaults."""
        replaced = LENGTHS if self.changes.keys() & LENGTHS else {}
        return {name: value for name, value in self.preset.options.items() if name not in replaced} | self.changes

    def rules(self) -> Rules[Any]:
        return make_rules(self.preset.variant, self.seats, self.options)

    @property
    def ending(self) -> str | None:
        """The length that is in force, in a game that has one to choose."""
        options = self.rules().options
        return next((name for name in LENGTHS if options.get(name)), None)

    def changing(self, changes: Options) -> "HouseRules":
        """These rules with as many of the changes as go together. Of two that clash, the earlier wins."""
        if self._allows(changes):
            return self._replace(changes=changes)
        kept: Options = {}
        for name, value in changes.items():
            if self._allows(kept | {name: value}):
                kept[name] = value
        return self._replace(changes=kept)

    def settings(self) -> list[Setting]:
        """Each option that has a choice, with the values that can be had."""
        allowed = self.rules().allowed_options
        settings = [self._setting(name, list(allowed[name])) for name in allowed if name not in LENGTHS]
        # A change that has become the only choice stays on the form, or it would not be sent again.
        return [setting for setting in settings if len(setting.choices) > 1 or setting.value]

    def _setting(self, name: str, values: list[OptionValue]) -> Setting:
        others = {other: value for other, value in self.changes.items() if other != name}
        standard = self.changing(others).rules().options[name]
        chosen = self.changes.get(name, standard)
        choices = []
        for value in values:
            if value == standard:
                choices.append(("", gettext("%(value)s (standard)") % {"value": value_label(name, value)}))
            elif value != chosen and not self._is_worth_offering(name, value):
                continue
            elif name in self.changing(in_form_order(others | {name: value})).changes:
                choices.append((spell(value), value_label(name, value)))
        return Setting(name, str(OPTION_NAMES[name]), choices, "" if chosen == standard else spell(chosen))

    def _is_worth_offering(self, name: str, value: OptionValue) -> bool:
        if name in BONUSES:
            return value in _USUAL_BONUSES
        # With no partners, a side is a single hand.
        return value != "lightest_hand" or self.rules().has_teams

    def _allows(self, changes: Options) -> bool:
        try:
            self._replace(changes=changes).rules()
        except OptionError:
            return False
        return True


def in_form_order(changes: Options) -> Options:
    return {name: changes[name] for name in OPTION_NAMES if name in changes}


def spell(value: object) -> str:
    return str(value).lower()


def read_value(text: str) -> OptionValue:
    if text.isascii() and text.isdigit() and len(text) < 10:
        return int(text)
    return {"true": True, "false": False}.get(text, text)
