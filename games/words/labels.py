"""The players' words for rooms, options and clocks."""

from typing import Any

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from games.engine.options import OptionValue
from games.engine.rules import Rules
from games.words.catalog import Text

DAY_SECONDS = 24 * 60 * 60

# The order matters: when two options conflict, the room form keeps the one that is earlier here.
OPTION_NAMES: dict[str, Text] = {
    "set": _("Set of tiles"),
    "hand": _("Tiles in a hand"),
    "spinners": _("Doubles that branch"),
    "drawing": _("When no tile fits"),
    "lead": _("Who leads"),
    "winner_leads": _("Whoever went out leads the next round"),
    "later_lead": _("Who leads later rounds"),
    "blocked": _("A blocked round goes to"),
    "rounds": _("Rounds to play"),
    "target": _("Points to win"),
    "teams": _("Play as partners"),
    "lead_scores": _("The lead can score"),
    "get_in": _("Your first score must be at least"),
    "pips_of": _("The winner scores the pips of"),
    "capicua": _("Capicúa (last tile fits both ends)"),
    "chuchazo": _("Chuchazo (last tile is the double blank)"),
    "pass_bonus": _("Making everyone else pass"),
    "early_bonus": _("Bonus for going out in rounds 1 to 4"),
    "love": _("Wipe the score when all sides have a point"),
    "first_engine": _("First engine"),
    "last_engine": _("Last engine"),
    "public_trains": _("Public trains"),
    "opening": _("The first turn"),
    "after_double": _("After a double"),
    "toes": _("Tiles on the engine"),
    "double_blank": _("The double blank counts"),
}
BONUSES = ("capicua", "chuchazo", "pass_bonus")
_VALUE_NAMES: dict[str, dict[OptionValue, Text]] = {
    "set": {6: _("Double-six"), 9: _("Double-nine"), 12: _("Double-twelve")},
    "spinners": {"all": _("Every double"), "first": _("Only the first double"), "none": _("No double")},
    "drawing": {"until_playable": _("Draw until one fits"), "once": _("Draw one tile"), "never": _("Pass at once")},
    "lead": {"highest_double": _("The highest double"), "lot": _("Drawn by lot")},
    "later_lead": {
        "as_first": _("As in the first"),
        "next_seat": _("Each player in turn"),
        "round_winner": _("The last winner"),
    },
    "blocked": {
        "lightest": _("The side with fewest pips"),
        "lightest_hand": _("The hand with fewest pips"),
        "last_player": _("Whoever played last"),
    },
    "pips_of": {"opponents": _("The opponents"), "everyone": _("Every hand")},
    "get_in": {0: _("Any score")},
    "early_bonus": {True: _("100, 75, 50 and 25 points")},
    "opening": {
        "one_tile": _("One tile, on your train"),
        "free": _("An ordinary turn"),
        "chain": _("A chain, on your train"),
    },
    "after_double": {"cover": _("Cover it at once"), "anywhere": _("Play again freely")},
    **{name: {0: _("No bonus")} for name in BONUSES},
}
_IN_POINTS = (*BONUSES, "get_in", "double_blank")
# These options are rare, so the list of rules in force leaves them out when they are off.
_UNSAID_WHEN_OFF = (*_IN_POINTS, "teams", "early_bonus")


def value_label(name: str, value: OptionValue) -> str:
    if value in _VALUE_NAMES.get(name, {}):
        return str(_VALUE_NAMES[name][value])
    if isinstance(value, bool):
        return gettext("Yes") if value else gettext("No")
    if name.endswith("_engine"):
        return gettext("Double %(number)s") % {"number": value}
    if name in _IN_POINTS and isinstance(value, int):
        return ngettext("%(count)s point", "%(count)s points", value) % {"count": value}
    return str(value)


def rules_in_force(rules: Rules[Any]) -> list[tuple[str, str]]:
    """Each option that applies, as a name and a value in plain words. The tiles are given even if they are fixed."""
    options = {"set": rules.highest, "hand": rules.hand_size, **rules.options}
    # Two options speak of later leads, and at most one is in force. The other would contradict it.
    options.pop("later_lead" if options.get("later_lead") == "as_first" else "winner_leads", None)
    return [
        (str(OPTION_NAMES[name]), value_label(name, value))
        for name, value in options.items()
        if value is not None and (value or name not in _UNSAID_WHEN_OFF)
    ]


def clock_label(turn_seconds: int | None) -> str:
    if turn_seconds is None:
        return gettext("No clock")
    days, rest = divmod(turn_seconds, DAY_SECONDS)
    if not rest:
        return ngettext("%(count)s day a turn", "%(count)s days a turn", days) % {"count": days}
    return ngettext("%(count)s second a turn", "%(count)s seconds a turn", turn_seconds) % {"count": turn_seconds}
