"""What a match counts for: one word, and the reason for it. static/js/room/scores/stakes.js chooses among the same."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.words.catalog import Text

WORDS: dict[str, Text] = {
    "practice": pgettext_lazy("a match", "Practice"),
    "friendly": pgettext_lazy("a match", "Friendly"),
    "rated": pgettext_lazy("a match", "Rated"),
}
PRACTICE = _("A match against bots. It is not rated, and does not count among wins against people.")
# By the reason why a match does not count, or is not rated. The keys that end in _ahead are for a forecast.
COUNTING: dict[str, Text] = {
    "": _("It counts on the leaderboard."),
    "daily_limit": _("It is not on the leaderboard: the winner had reached the day’s limit of wins."),
    "daily_limit_ahead": _("It may not count on the leaderboard: someone here has reached today’s limit of wins."),
    "vouched": _("It is not on the leaderboard: a player’s seat was given to someone else."),
    "earlier": _("It is not on the leaderboard."),
}
RATING: dict[str, Text] = {
    "": _("It counts for the players’ ratings."),
    "_ahead": _("It counts for ratings if everyone who joins has an account."),
    "bot": _("It is not rated, because a bot had a seat."),
    "bot_ahead": _("It is not rated, because a bot has a seat."),
    "house_rules": _("It is not rated, because it has house rules."),
    "time_limit": _("It is not rated, because it has a time limit."),
    "no_clock": _("It is not rated, because it has no clock."),
    "guest": _("It is not rated: that needs an account for every player."),
    "daily_limit": _("It is not rated: two players get three rated matches a day together."),
    "earlier": _("It is not rated."),
}


class Stakes(NamedTuple):
    word: Text
    reason: Text


def stakes_of(uncounted: str, unrated: str, *, is_ahead: bool = False, has_own: bool = False) -> Stakes | None:
    """None for a match that was called off, or is unrated where its kind of room `has_own` stakes."""
    if uncounted == "called_off" or (unrated and has_own):
        return None
    if uncounted == "one_side":
        return Stakes(WORDS["practice"], PRACTICE)
    rating = RATING.get(f"{unrated}_ahead" if is_ahead else unrated, RATING[unrated])
    return Stakes(WORDS["friendly" if unrated else "rated"], f"{COUNTING[uncounted]} {rating}")
