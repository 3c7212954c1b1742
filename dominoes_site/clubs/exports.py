"""A club's standings as rows for a spreadsheet."""

from collections.abc import Callable, Iterator

from django.utils.translation import gettext, pgettext

from dominoes_site.clubs.queries import Standings
from dominoes_site.clubs.services.tallies import ALL_GAMES

Rows = Iterator[list[object]]


def _players(standings: Standings) -> Rows:
    """The table for all games has no column of points, since different games' points cannot be added up."""
    columns = 4 if standings.board == ALL_GAMES else 5
    place_heading = pgettext("on a leaderboard", "Place")
    headings: list[object] = [place_heading, gettext("Player"), gettext("Wins"), gettext("Played"), gettext("Points")]
    yield headings[:columns]
    places: dict[tuple[int, int], int] = {}
    rows = standings.players().values_list("player__name", "wins", "played", "points")
    for position, (name, wins, played, points) in enumerate(rows, 1):
        row: list[object] = [places.setdefault((wins, played), position), name, wins, played, points]
        yield row[:columns]


def _head_to_head(standings: Standings) -> Rows:
    yield [gettext("Player"), gettext("Opponent"), gettext("Ahead"), gettext("Tied"), gettext("Behind")]
    for name, other, played, ahead, behind in standings.head_to_head_figures():
        yield [name, other, ahead, played - ahead - behind, behind]


def _partnerships(standings: Standings) -> Rows:
    yield [gettext("Player"), gettext("Partner"), gettext("Wins"), gettext("Played")]
    yield from map(list, standings.partnerships().values_list("player__name", "other__name", "wins", "played"))


SHEETS: dict[str, Callable[[Standings], Rows]] = {
    "players": _players,
    "head-to-head": _head_to_head,
    "partnerships": _partnerships,
}
