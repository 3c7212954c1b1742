"""Leaderboards, read from running tallies and never from the matches."""

from typing import NamedTuple

from django.db.models import Q, QuerySet

from games import clock
from games.models import Player, Rating, Standing
from games.queries.paging import Page, page_of

PAGE_SIZE = 25
API_PAGE_SIZE = 100
PERIODS = ("ever", "month", "week")


class Placed(NamedTuple):
    """Equal results share a place."""

    place: int
    entry: Standing | Rating


class Board(NamedTuple):
    page: Page[Placed]
    mine: Placed | None


def top_by_wins(board: str, period: str = "ever", page: int = 1) -> list[Standing]:
    """Most wins first; of equal wins, the fewest played."""
    return page_of(_standings(board, period), page, API_PAGE_SIZE).rows


def wins_board(board: str, period: str, page: int, viewer: Player | None) -> Board:
    return _board(_standings(board, period), page, viewer)


def rating_board(board: str, page: int, viewer: Player | None) -> Board:
    ratings = Rating.objects.filter(board=board, played__gt=0, player__is_active=True)
    return _board(ratings.select_related("player").order_by("-mu", "player"), page, viewer)


def _standings(board: str, period: str) -> QuerySet[Standing]:
    current = Standing.periods(clock.as_datetime(clock.now()))[period]
    standings = Standing.objects.filter(board=board, period=current, played__gt=0, player__is_active=True)
    return standings.select_related("player").order_by("-wins", "played", "player")


def _board(entries: QuerySet[Standing] | QuerySet[Rating], number: int, viewer: Player | None) -> Board:
    def place_of(entry: Standing | Rating) -> int:
        return entries.filter(_better_than(entry)).count() + 1

    page: Page[Standing | Rating] = page_of(entries, number, PAGE_SIZE)
    rows: list[Placed] = []
    for position, entry in enumerate(page.rows, (number - 1) * PAGE_SIZE + 1):
        if not rows:
            place = place_of(entry) if position > 1 else 1
        else:
            place = rows[-1].place if _better_than(entry) == _better_than(rows[-1].entry) else position
        rows.append(Placed(place, entry))
    mine = entries.filter(player=viewer).first() if viewer else None
    return Board(Page(rows, number, page.has_next), Placed(place_of(mine), mine) if mine else None)


def _better_than(entry: Standing | Rating) -> Q:
    if isinstance(entry, Rating):
        return Q(mu__gt=entry.mu)
    return Q(wins__gte=entry.wins) & (Q(wins__gt=entry.wins) | Q(played__lt=entry.played))
