"""The orders in which a club can rank its players, each with the words that explain it."""

from typing import NamedTuple

from django.db.models import F, FloatField
from django.db.models.expressions import Combinable
from django.db.models.functions import Cast
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from dominoes_site.clubs.models import Order
from dominoes_site.clubs.services.tallies import ALL_GAMES
from games.engine.catalog import PRESETS
from games.words.catalog import Text


class Figure(NamedTuple):
    """A column that an order adds to wins and matches played. `style` tells a page how to write it."""

    heading: Text
    value: Combinable
    style: str


class Ranking(NamedTuple):
    """The lowest of each of `keys` comes first, and players who are equal in all of them share a place."""

    words: Text
    keys: tuple[Combinable, ...]
    figure: Figure | None = None
    note: Text = ""


def _a_match(column: str) -> Combinable:
    return Cast(column, FloatField()) / F("played")


_MOST_WINS, _FEWEST_PLAYED = -F("wins"), F("played")
_SHARE = Figure(_("Win rate"), _a_match("wins") * 100, "percent")
_AVERAGE = Figure(pgettext_lazy("points in a match", "Average"), _a_match("points"), "decimal")
_AVERAGE_PLACE = Figure(_("Average place"), _a_match("places"), "decimal")
_UNLIKE = _("Choose a game to rank by points.")


def _by_difference(column: str, note: Text) -> Ranking:
    figure = Figure(_("Difference"), F(column), "signed")
    return Ranking(_("Most wins first, then the best difference."), (_MOST_WINS, -F(column)), figure, note)


_OF_A_GAME = {
    Order.WINS: Ranking(_("Most wins first, then fewest played."), (_MOST_WINS, _FEWEST_PLAYED)),
    Order.DIFFERENCE: _by_difference(
        "difference", _("The difference is your points minus theirs, up to the target score.")
    ),
    Order.FULL_DIFFERENCE: _by_difference(
        "full_difference", _("The difference is your points minus theirs, even past the target score.")
    ),
    Order.SHARE: Ranking(
        _("Highest win rate first, then most wins."), (-_a_match("wins"), _MOST_WINS, _FEWEST_PLAYED), _SHARE
    ),
    Order.AVERAGE: Ranking(_("Highest average score first, then most wins."), (-_AVERAGE.value, _MOST_WINS), _AVERAGE),
}
# Where low totals win there is no target.
_NO_TARGET = _("The difference is your points minus theirs.")
_OF_A_LOW_GAME = _OF_A_GAME | {
    Order.DIFFERENCE: _by_difference("difference", _NO_TARGET),
    Order.FULL_DIFFERENCE: _by_difference("full_difference", _NO_TARGET),
    Order.AVERAGE: Ranking(_("Lowest average score first, then most wins."), (_AVERAGE.value, _MOST_WINS), _AVERAGE),
}

# Across games, places stand in for points.
_WINS_THEN_PLACE = Ranking(
    _("Most wins first, then the best average place."), (_MOST_WINS, _AVERAGE_PLACE.value), _AVERAGE_PLACE, _UNLIKE
)
_OF_ALL_GAMES = {
    Order.DIFFERENCE: _WINS_THEN_PLACE,
    Order.FULL_DIFFERENCE: _WINS_THEN_PLACE,
    Order.AVERAGE: Ranking(
        _("Best average place first, then most wins."), (_AVERAGE_PLACE.value, _MOST_WINS), _AVERAGE_PLACE, _UNLIKE
    ),
}

# The name and description of each, for whoever chooses.
CHOICES = {
    Order.WINS: (_("Most wins"), _("On equal wins, whoever played fewer matches is ahead.")),
    Order.DIFFERENCE: (
        _("Wins, then difference"),
        _("Your points less theirs, up to the target. In a match to 200, winning 212 to 53 gives 147."),
    ),
    Order.FULL_DIFFERENCE: (
        _("Wins, then difference with no cap"),
        _("The Dominican way: points past the target count too, so 212 to 53 gives 159."),
    ),
    Order.SHARE: (
        _("Best win rate"),
        _("For a club where some play much more than others: 3 of 4 is ahead of 5 of 10."),
    ),
    Order.AVERAGE: (
        _("Best average score"),
        _("For Mexican Train and other games where low totals win: 34 is ahead of 91."),
    ),
}


def goes_by_points(order: str) -> bool:
    return order in _OF_ALL_GAMES


def low_score_wins(board: str) -> bool:
    return board != ALL_GAMES and PRESETS[board].rules.low_score_wins


def ranking_of(order: str, board: str) -> Ranking:
    if board == ALL_GAMES and goes_by_points(order):
        return _OF_ALL_GAMES[Order(order)]
    return (_OF_A_LOW_GAME if low_score_wins(board) else _OF_A_GAME)[Order(order)]
