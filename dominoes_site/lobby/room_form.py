"""The choices for a new room. Whatever is sent, the form settles on a valid room and says what it had to change."""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeVar

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from dominoes_site.lobby.house_rules import LENGTHS, HouseRules, Setting, read_value, spell
from games.engine.options import Options
from games.engine.variants import PRESETS, preset_of
from games.labels import DAY_SECONDS, GAME_TITLES, OPTION_NAMES, Text, clock_label, game_title

Value = TypeVar("Value")

CLOCKS = (None, 15, 30, 60, DAY_SECONDS, 3 * DAY_SECONDS, 7 * DAY_SECONDS)
LEVEL_NAMES: dict[str, Text] = {"easy": _("Easy"), "medium": _("Medium"), "expert": _("Expert")}
_LABELS: dict[str, Text] = {
    "preset": _("Game"),
    "seats": _("Seats"),
    "clock": _("Clock"),
    "bots": _("Computer players"),
    "level": _("Their level"),
    "public": _("Who can join"),
    "ends": _("The match ends"),
}


class Length(NamedTuple):
    label: str
    value: str
    standard: int
    least: object
    most: object


class RoomForm:
    """A duel is a challenge: two seats, both for people."""

    def __init__(self, sent: Mapping[str, Any], *, duel: bool = False) -> None:
        self._sent = {name: str(sent.get(name, "")).strip() for name in (*_LABELS, *OPTION_NAMES, "length")}
        self.errors: list[str] = []
        self.fields: dict[str, Setting] = {}
        self.length: Length | None = None

        presets = [key for key, preset in PRESETS.items() if not duel or 2 in preset.seat_counts]
        preset = PRESETS[self._pick("preset", {key: GAME_TITLES[key] for key in presets})]
        seats = 2 if duel else self._pick("seats", {count: str(count) for count in preset.seat_counts})
        self.turn_seconds = self._pick("clock", {seconds: clock_label(seconds) for seconds in CLOCKS})
        self.bots: list[str] = []
        self.public = False
        if not duel:
            self._read_company(seats)
        self.house = self._read_house_rules(HouseRules(preset, seats, {}))

    @property
    def settings(self) -> list[Setting]:
        return self.house.settings()

    @property
    def title(self) -> str:
        preset = preset_of(self.house.rules())
        return game_title(preset.key if preset else None, self.house.preset.variant)

    @property
    def stakes(self) -> str:
        if preset_of(self.house.rules()) is None:
            return gettext("Matches under house rules are not rated and count on no leaderboard.")
        if self.bots:
            return gettext("Matches with computer players are not rated.")
        if self.turn_seconds is None:
            return gettext("Counts on the leaderboards. To play for a rating, choose a clock.")
        return gettext("Counts on the leaderboards, and is rated if everyone has an account.")

    @property
    def remembered(self) -> dict[str, str]:
        return {name: value for name, value in self._sent.items() if value}

    def _read_company(self, seats: int) -> None:
        count = self._pick("bots", {0: gettext("None"), **{count: str(count) for count in range(1, seats)}})
        self.bots = [self._pick("level", LEVEL_NAMES, "medium")] * count
        self.public = self._pick(
            "public", {False: gettext("Those with the link"), True: gettext("Anyone in the lobby")}
        )

    def _read_house_rules(self, standard: HouseRules) -> HouseRules:
        wanted = {
            name: read_value(self._sent[name]) for name in OPTION_NAMES if self._sent[name] and name not in LENGTHS
        }
        house = standard.changing(wanted | self._read_length(standard))
        for name in wanted:
            if name not in house.changes:
                self._complain(OPTION_NAMES[name])
        return house

    def _read_length(self, standard: HouseRules) -> Options:
        rules = standard.rules()
        usual = next((name for name in LENGTHS if rules.options.get(name)), None)
        if usual is None:
            return {}
        endings = {"rounds": gettext("After some rounds"), "target": gettext("At a score")}
        name = self._pick("ends", endings, usual)
        # The usual ending is sent as nothing, so that it follows the game.
        ends = self.fields["ends"]
        choices = [("" if key == usual else key, label) for key, label in ends.choices]
        self.fields["ends"] = ends._replace(choices=choices, value="" if name == usual else name)

        allowed, typed = rules.allowed_options[name], self._sent["length"]
        default = int(rules.options[name] or LENGTHS[name])
        self.length = Length(str(OPTION_NAMES[name]), typed, default, allowed[0], allowed[-1])
        number = read_value(typed) if typed else default
        if isinstance(number, bool) or number not in allowed:
            complaint = gettext("“%(label)s” must be a whole number from %(least)s to %(most)s.")
            self.errors.append(complaint % self.length._asdict())
            return {}
        return {} if number == rules.options[name] else {name: number}

    def _pick(self, name: str, labels: Mapping[Value, Text], default: Value | None = None) -> Value:
        """The value that was sent, or else the default, which is the first unless it is given."""
        values = {spell(value): value for value in labels}
        sent = self._sent[name]
        if sent not in values:
            if sent:
                self._complain(_LABELS[name])
            sent = next(text for text, value in values.items() if default in (None, value))
        choices = [(text, str(labels[value])) for text, value in values.items()]
        self.fields[name] = Setting(name, str(_LABELS[name]), choices, sent)
        return values[sent]

    def _complain(self, label: Text) -> None:
        self.errors.append(
            gettext("The choice for “%(name)s” is not possible here and was set back.") % {"name": label}
        )
