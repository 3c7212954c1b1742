"""The choices for a new room. Whatever is sent, the form settles on a valid room and says what it had to change."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, TypeVar, cast
from urllib.parse import parse_qsl, urlencode

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from dominoes_site.common import game_picker
from dominoes_site.common.house_rules import LENGTHS, HouseRules, Setting, read_value, spell
from games.bots.levels import LEVELS, Level, level_in, levels_for
from games.engine.catalog import PRESETS, Preset, changes_to, preset_of, presets_near, seats_for_friends
from games.engine.options import Options
from games.engine.rules import Rules
from games.rooms.choices import LONGEST_TURN, SHORTEST_TURN, Choices
from games.rooms.state import RoomState
from games.words.catalog import BOTS, Text, title_of, words_for
from games.words.labels import (
    BONUSES,
    DAY_SECONDS,
    OPTION_NAMES,
    clock_label,
    value_label,
)
from games.words.stakes import Stakes, stakes_of
from games.words.titles import game_title, rules_name_in

Value = TypeVar("Value")
# A player's own rules as the form's choices, by the value that picks them in place of a game.
SavedChoices = Mapping[str, Mapping[str, str]]

CLOCKS = (None, 15, 30, 60, DAY_SECONDS, 3 * DAY_SECONDS, 7 * DAY_SECONDS)
# In place of a game, this stands for the named rules that the form shows.
NAMED = "named"
_COUNTS = ("seats", "bots")
# These choices suit any game.
_LASTING = ("clock", "level", "public")
_LABELS: dict[str, Text] = {
    "preset": _("Game"),
    "seats": _("Seats"),
    "clock": _("Clock"),
    "bots": _("Bots"),
    "level": _("Their level"),
    "public": _("Who can join"),
    "ends": _("The match ends"),
}
# The headings of the house rules. An option that is not named here is part of the play.
_TILES, _PLAY, _SCORING = _("The tiles"), _("The play"), _("Scoring")
_SECTIONS: dict[str, Text] = {
    **dict.fromkeys(("set", "hand", "first_engine", "last_engine"), _TILES),
    **dict.fromkeys(("blocked", "pips_of", "lead_scores", "get_in", "love", "double_blank"), _SCORING),
    **dict.fromkeys((*BONUSES, "early_bonus"), _SCORING),
}


class Length(NamedTuple):
    label: str
    value: str
    standard: int
    least: object
    most: object
    error: str = ""


class RoomForm:
    """A duel is a challenge: two seats, both for people. An `existing` room keeps its bots and its listing.

    A table `for_friends`, of a game for a crowd, has room for whoever comes unless more seats or bots are chosen.
    `shown_preset` is the game that the form showed before this choice. What was chosen under it is carried over.
    """

    def __init__(
        self,
        sent: Mapping[str, Any],
        *,
        duel: bool = False,
        existing: bool = False,
        for_friends: bool = False,
        saved: SavedChoices | None = None,
    ) -> None:
        saved = {key: each for key, each in (saved or {}).items() if not duel or each.get("seats") == "2"}
        sent = self._read_own_rules(sent, saved)
        self._sent = {name: str(sent.get(name, "")).strip() for name in (*_LABELS, *OPTION_NAMES, "length")}
        self._is_existing, self._saved, self._only_seats = existing, saved, 2 if duel else None
        self.errors: list[str] = []
        self.fields: dict[str, Setting] = {}
        self.length: Length | None = None

        preset = self._pick_preset(str(sent.get("version", "")))
        seats = 2 if duel else self._pick("seats", {count: str(count) for count in preset.seat_counts})
        self.turn_seconds = self._pick("clock", {seconds: clock_label(seconds) for seconds in self._clocks()})
        if (earlier := PRESETS.get(str(sent.get("shown_preset")))) and earlier != preset:
            self._carry_over(earlier, HouseRules(preset, seats, {}))
        error_count = len(self.errors)
        self.house = self._read_house_rules(HouseRules(preset, seats, {}))
        self._has_lost_a_rule = len(self.errors) > error_count
        self.bots: list[str] = []
        self.public = False
        if not (duel or existing):
            self._read_opponents(self.house.rules())
        self.name = self._name_if_true(sent)
        self.table_size = self._make_room() if for_friends and not (duel or self.bots) else seats

    @property
    def picker(self) -> dict[str, Any]:
        own = {key: each["rules_name"] for key, each in self._saved.items() if each["rules_name"] != self.name}
        named = {NAMED: self.name} if self.name else {}
        return game_picker.lists(named | own, NAMED if self.name else self.house.preset.key, self._only_seats)

    @property
    def blurb(self) -> Text:
        key = self.house.preset.key
        return title_of(key) if self.name else words_for(key).blurb

    @property
    def settings(self) -> list[Setting]:
        return self.house.settings()

    @property
    def sections(self) -> list[tuple[Text, list[Setting]]]:
        settings = self.settings
        sections = [
            (title, [setting for setting in settings if _SECTIONS.get(setting.name, _PLAY) is title])
            for title in (_TILES, _PLAY, _SCORING)
        ]
        return [section for section in sections if section[1]]

    @property
    def change_count(self) -> int:
        """How many house rules differ from the standard ones for this game and these seats."""
        changed = [setting for setting in self.settings if setting.value]
        return len(changed) + len(self.house.changes.keys() & LENGTHS)

    @property
    def lost_choices(self) -> list[str]:
        """The errors that cannot be shown beside a field."""
        return [error for error in self.errors if not (self.length and error == self.length.error)]

    @property
    def title(self) -> str:
        preset = preset_of(self.house.rules())
        return game_title(preset.key if preset else None, self.house.rules(), self.name)

    def stakes(self, *, has_account: bool, bot_accounts: int) -> Stakes | None:
        """What a new room would count for. The form cannot tell who sits in an existing one."""
        if self._is_existing:
            return None
        rules = self.house.rules()
        people = range(bot_accounts, rules.seats - len(self.bots))
        uncounted = "one_side" if len({rules.side_of[seat] for seat in people}) < 2 else ""
        reasons = {
            "bot": self.bots or bot_accounts,
            "house_rules": not preset_of(rules),
            "no_clock": self.turn_seconds is None,
            "guest": not has_account,
        }
        return stakes_of(uncounted, next((reason for reason, applies in reasons.items() if applies), ""), is_ahead=True)

    @property
    def choices(self) -> Choices:
        house = self.house
        return Choices(
            variant=house.preset.variant,
            options=house.options,
            seats=self.table_size,
            turn_seconds=self.turn_seconds,
            rules_name=self.name,
        )

    @property
    def remembered(self) -> dict[str, str]:
        return with_name({name: value for name, value in self._sent.items() if value}, self.name)

    @property
    def rule_choices(self) -> dict[str, str]:
        """The game, seats, clock and house rules as they were settled. Sent again, they give the same room."""
        house = self.house
        return _spelled(house.preset, house.seats, self.turn_seconds, house.changes)

    @property
    def named_choices(self) -> dict[str, str]:
        return with_name(self.rule_choices, self.name)

    @property
    def all_choices(self) -> dict[str, str]:
        """`rule_choices`, with the bots and the public listing if there are any."""
        bots = {"bots": spell(len(self.bots)), "level": self.bots[0]} if self.bots else {}
        return self.rule_choices | bots | ({"public": "true"} if self.public else {})

    @property
    def query(self) -> str:
        return urlencode(self.all_choices)

    @staticmethod
    def _read_own_rules(sent: Mapping[str, Any], saved: SavedChoices) -> Mapping[str, Any]:
        """Picking saved rules replaces the game's choices, and picking another game in their place clears them."""
        picked, rest = str(sent.get("preset", "")), {name: sent[name] for name in _LASTING if name in sent}
        if picked in saved:
            return {**rest, **saved[picked]}
        if "named_rules" not in sent:
            return sent
        if picked == NAMED:
            return {**{name: sent[name] for name in sent}, "preset": sent.get("shown_preset", "")}
        return {**rest, "preset": picked}

    def _name_if_true(self, sent: Mapping[str, Any]) -> str:
        """`named_rules` are those that had the name when the form was drawn. Seats and the clock may differ."""
        name = rules_name_in(str(sent.get("rules_name", "")))
        if not name or self._has_lost_a_rule:
            return ""
        if "named_rules" not in sent:
            return name
        as_named = {**dict(parse_qsl(str(sent["named_rules"]))), "seats": self.house.seats, "rules_name": ""}
        named = RoomForm(as_named, existing=True)
        theirs, ours = named.house.rules(), self.house.rules()
        return name if not named.errors and (theirs.variant, theirs.options) == (ours.variant, ours.options) else ""

    def _make_room(self) -> int:
        """Gives the seats of the table. The choice that stands for "whoever comes" reads "2+"."""
        house, field = self.house, self.fields["seats"]
        (fewest, label), *others = field.choices
        if seats_for_friends(house.preset.variant, int(fewest), house.options) > int(fewest):
            self.fields["seats"] = field._replace(choices=[(fewest, f"{label}+"), *others])
        return seats_for_friends(house.preset.variant, house.seats, house.options)

    def _pick_preset(self, version: str) -> Preset:
        self._sent["preset"] = game_picker.chosen_preset(self._sent["preset"], version)
        return PRESETS[
            self._pick("preset", {key: title_of(key) for keys in game_picker.offered(self._only_seats) for key in keys})
        ]

    def _clocks(self) -> list[int | None]:
        """A room that a program opened may have a clock that the form does not offer."""
        own = read_value(self._sent["clock"])
        is_odd = self._is_existing and type(own) is int and SHORTEST_TURN <= own <= LONGEST_TURN and own not in CLOCKS
        return [*CLOCKS, int(self._sent["clock"])] if is_odd else list(CLOCKS)

    def _carry_over(self, earlier: Preset, standard: HouseRules) -> None:
        """Keep the house rules chosen under the earlier game, except where they clash with the newly chosen one."""
        self._carry_length(HouseRules(earlier, earlier.seat_counts[0], {}), standard)
        for name, value in standard.preset.options.items():
            if self._sent[name] not in ("", spell(value)):
                self._say_overruled(OPTION_NAMES[name], value_label(name, value))
            self._sent[name] = ""

    def _carry_length(self, earlier: HouseRules, standard: HouseRules) -> None:
        ending, typed = self._sent["ends"] or earlier.ending, self._sent["length"]
        if ending not in LENGTHS or not (typed or self._sent["ends"]):
            return
        usual = standard.ending
        if usual is None:
            self._say_dropped(OPTION_NAMES[ending])
        elif own := standard.preset.options.get(usual) or _own_length(earlier, standard, ending):
            if ending != usual or typed not in ("", spell(own)):
                self._say_overruled(OPTION_NAMES[usual], spell(own))
        else:
            # 150 points must not turn into 150 rounds.
            self._sent["ends"] = ending
            return
        self._sent["ends"] = self._sent["length"] = ""

    def _read_opponents(self, rules: Rules[Any]) -> None:
        count = self._pick("bots", {0: gettext("None"), **{count: str(count) for count in range(1, rules.seats)}})
        # The level lasts from one game to the next, so one that these rules lack is no error.
        if (asked := self._sent["level"]) in LEVELS:
            self._sent["level"] = level_in(rules, cast("Level", asked))
        levels: dict[str, Text] = {level: BOTS[level].level for level in levels_for(rules)}
        self.bots = [self._pick("level", levels, "medium")] * count
        self.public = self._pick("public", {False: gettext("Only by link"), True: gettext("Anyone")})

    def _read_house_rules(self, standard: HouseRules) -> HouseRules:
        wanted = {
            name: read_value(self._sent[name]) for name in OPTION_NAMES if self._sent[name] and name not in LENGTHS
        }
        house = standard.changing(wanted | self._read_length(standard))
        in_force = house.rules().options
        for name in wanted:
            if name not in in_force:
                self._say_dropped(OPTION_NAMES[name])
            elif name not in house.changes:
                self._say_changed(OPTION_NAMES[name], value_label(name, in_force[name]))
        return house

    def _read_length(self, standard: HouseRules) -> Options:
        rules, usual = standard.rules(), standard.ending
        if usual is None:
            return {}
        endings = {"rounds": gettext("After some rounds"), "target": gettext("At a score")}
        name = self._pick("ends", {key: text for key, text in endings.items() if key in rules.allowed_options}, usual)
        # The usual length is sent as an empty value, so that it changes when the game does.
        ends = self.fields.pop("ends")
        if len(ends.choices) > 1:
            choices = [("" if key == usual else key, label) for key, label in ends.choices]
            self.fields["ends"] = ends._replace(choices=choices, value="" if name == usual else name)

        allowed, typed = rules.allowed_options[name], self._sent["length"]
        default = int(rules.options[name] or LENGTHS[name])
        self.length = Length(str(OPTION_NAMES[name]), typed, default, allowed[0], allowed[-1])
        number = read_value(typed) if typed else default
        if isinstance(number, bool) or number not in allowed:
            complaint = gettext("“%(label)s” must be a whole number from %(least)s to %(most)s.")
            self.length = self.length._replace(error=complaint % self.length._asdict())
            self.errors.append(self.length.error)
            return {}
        return {} if number == rules.options[name] else {name: number}

    def _pick(self, name: str, labels: Mapping[Value, Text], default: Value | None = None) -> Value:
        """The value that was sent, or else the default, which is the first unless it is given."""
        values = {spell(value): value for value in labels}
        sent = self._sent[name]
        if sent not in values:
            usual = next(text for text, value in values.items() if default in (None, value))
            # Too many seats or bots become as many as there can be.
            settled = _nearest(sent, values) if name in _COUNTS and type(read_value(sent)) is int else usual
            if sent:
                self._say_changed(_LABELS[name], labels[values[settled]])
            sent = settled
        choices = [(text, str(labels[value])) for text, value in values.items()]
        self.fields[name] = Setting(name, str(_LABELS[name]), choices, sent)
        return values[sent]

    def _say_changed(self, label: Text, value: Text) -> None:
        text = gettext("Your choice for “%(name)s” is not possible here. It is now: %(value)s.")
        self.errors.append(text % {"name": label, "value": value})

    def _say_overruled(self, label: Text, value: Text) -> None:
        text = gettext("This game has its own rule for “%(name)s”. It is now: %(value)s.")
        self.errors.append(text % {"name": label, "value": value})

    def _say_dropped(self, label: Text) -> None:
        text = gettext("“%(name)s” does not apply to this game.")
        self.errors.append(text % {"name": label})


def _own_length(earlier: HouseRules, standard: HouseRules, ending: str) -> int:
    """The game's own length if its unit differs from the earlier game's (marks, not points), or else 0."""
    rules = standard.rules()
    is_alike = rules.allowed_options.get(ending) == earlier.rules().allowed_options.get(ending)
    return 0 if is_alike else rules.target or rules.rounds


def _nearest(count: str, counts: Iterable[str]) -> str:
    return min(counts, key=lambda other: abs(int(other) - int(count)))


def as_choices(room: RoomState) -> dict[str, str]:
    return choices_for(room.match.rules, room.setup.turn_seconds, room.setup.rules_name)


def choices_for(rules: Rules[Any], turn_seconds: int | None, name: str | None = None) -> dict[str, str]:
    """Rules as the form would send them: the nearest preset, what differs from it, and their name."""
    preset = presets_near(rules)[0]
    return with_name(_spelled(preset, rules.seats, turn_seconds, changes_to(preset, rules)), name)


def with_name(choices: dict[str, str], name: str | None) -> dict[str, str]:
    return choices | {"rules_name": name} if name else choices


def _spelled(preset: Preset, seats: int, turn_seconds: int | None, changes: Options) -> dict[str, str]:
    sent = {"preset": preset.key, "seats": spell(seats), "clock": spell(turn_seconds)}
    for name, value in changes.items():
        sent |= {"ends": name, "length": spell(value)} if name in LENGTHS else {name: spell(value)}
    return sent
