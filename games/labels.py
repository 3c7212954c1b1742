"""The players' words for rooms, options and clocks."""

from typing import Any

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from games.catalog import Text, title_of
from games.engine.options import OptionValue
from games.engine.rules import Rules

DAY_SECONDS = 24 * 60 * 60

OPTION_NAMES: dict[str, Text] = {
    "set": _("Set of tiles"),
    "hand": _("Tiles in a hand"),
    "spinners": _("Doubles that branch"),
    "drawing": _("When no tile fits"),
    "lead": _("Who leads"),
    "winner_leads": _("Whoever went out leads the next round"),
    "blocked": _("A blocked round goes to"),
    "rounds": _("Rounds to play"),
    "target": _("Points to win"),
    "teams": _("Play as partners"),
    "lead_scores": _("The lead can score"),
    "first_engine": _("First engine"),
    "last_engine": _("Last engine"),
    "public_trains": _("Public trains"),
    "later_lead": _("Who leads later rounds"),
    "pips_of": _("The winner scores the pips of"),
    "capicua": _("Points for a capicúa"),
    "chuchazo": _("Points for a chuchazo"),
    "pass_bonus": _("Points for making everyone pass"),
    "early_bonus": _("A bonus in the first four rounds"),
    "get_in": _("Least points to get in"),
    "love": _("Wipe the score when all sides have a point"),
    "opening": _("The first turn"),
    "after_double": _("After a double"),
    "double_blank": _("The double blank counts"),
    "toes": _("Tiles on the engine"),
}
_VALUE_NAMES: dict[str, dict[OptionValue, Text]] = {
    "set": {6: _("Double-six"), 9: _("Double-nine"), 12: _("Double-twelve")},
    "spinners": {"all": _("Every double"), "first": _("Only the first double"), "none": _("No double")},
    "drawing": {"until_playable": _("Draw until one fits"), "once": _("Draw one tile"), "never": _("Pass at once")},
    "lead": {"highest_double": _("The highest double"), "lot": _("Drawn by lot")},
    "blocked": {"lightest": _("The lightest hand"), "last_player": _("Whoever played last")},
}

# By the reason why a match does not count, or is not rated. The keys that end in _ahead are for a forecast.
COUNTING: dict[str, Text] = {
    "": _("Counts on the leaderboard."),
    "one_side": _("Does not count on the leaderboard: that takes people on two sides."),
    "daily_limit": _(
        "Does not count on the leaderboard: the winner had reached the day’s limit against these opponents."
    ),
    "daily_limit_ahead": _(
        "May not count on the leaderboard: someone here has reached today’s limit against these opponents."
    ),
    "called_off": _("Does not count on the leaderboard: it was called off."),
    "earlier": _("Does not count on the leaderboard, by the rules that held when it was played."),
}
RATING: dict[str, Text] = {
    "": _("Rated."),
    "_ahead": _("Rated, if everyone who joins has an account."),
    "bot": _("Not rated: that takes a person in every seat from the start."),
    "house_rules": _("Not rated: it has house rules."),
    "no_clock": _("Not rated: it has no clock."),
    "guest": _("Not rated: someone was a guest at the first deal."),
    "guest_ahead": _("Not rated: a guest is playing."),
    "daily_limit": _("Not rated: only three matches a day between the same two players are."),
    "called_off": _("Not rated."),
    "earlier": _("Not rated."),
}


def game_title(preset: str | None, variant: str) -> str:
    """A room's title. Under house rules it is named after `variant`, which may be a board's key."""
    if preset:
        return str(title_of(preset))
    return gettext("%(game)s, house rules") % {"game": title_of(variant)}


def value_label(name: str, value: OptionValue) -> str:
    if isinstance(value, bool):
        return gettext("Yes") if value else gettext("No")
    if name.endswith("_engine"):
        return gettext("Double %(number)s") % {"number": value}
    return str(_VALUE_NAMES.get(name, {}).get(value, value))


def rules_in_force(rules: Rules[Any]) -> list[tuple[str, str]]:
    """Each option that applies, as a name and a value in plain words."""
    return [
        (str(OPTION_NAMES[name]), value_label(name, value))
        for name, value in rules.options.items()
        if value is not None and (name != "teams" or value)
    ]


def clock_label(turn_seconds: int | None) -> str:
    if turn_seconds is None:
        return gettext("No clock")
    days, rest = divmod(turn_seconds, DAY_SECONDS)
    if not rest:
        return ngettext("%(count)s day a turn", "%(count)s days a turn", days) % {"count": days}
    return ngettext("%(count)s second a turn", "%(count)s seconds a turn", turn_seconds) % {"count": turn_seconds}
