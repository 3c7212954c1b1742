"""Leaderboards, read from running tallies and never from the matches."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import QuerySet

from games.base import clock
from games.models import PlaceCount, Player, Rating, SoloStanding, Standing
from games.models.players import MAY_BE_PLACED
from games.queries.paging import Page, Placed, page_of, rows_before, with_places
from games.queries.places import Entry, Spot, place_of, result_of, spot_after

PAGE_SIZE = 25
API_PAGE_SIZE = 100
PERIODS = ("ever", "month", "week")


class Board(NamedTuple):
    page: Page[Placed[Entry]]
    mine: Placed[Entry] | None


def top_by_wins(board: str, period: str = "ever", page: int = 1) -> list[Standing]:
    """Most wins first; of equal wins, the fewest played."""
    return _page(_ByWins(board, period), page, API_PAGE_SIZE).rows


def wins_board(board: str, period: str, page: int, viewer: Player | None) -> Board:
    return _board(_ByWins(board, period), page, viewer)


def rating_board(board: str, page: int, viewer: Player | None) -> Board:
    return _board(_ByRating(board), page, viewer)


def solo_board(board: str, page: int, viewer: Player | None) -> Board:
    """The highest level beaten without hints first; at one level, the most such wins."""
    return _board(_ByLevel(board), page, viewer)


class _ByWins:
    def __init__(self, board: str, period: str) -> None:
        self.board, self.period = board, Standing.periods(clock.as_datetime(clock.now()))[period]
        standings = Standing.objects.filter(MAY_BE_PLACED, board=board, period=self.period)
        self._rows = standings.select_related("player").order_by("-wins", "played", "player")
        self.entries = self._rows.filter(played__gt=0)

    def onwards_from(self, spot: Spot) -> list[QuerySet[Any]]:
        wins, played = -spot.band, int(spot.step)
        return [
            self._rows.filter(wins=wins, played=played, player__gte=spot.first_id),
            self._rows.filter(wins=wins, played__gt=played),
            self.entries.filter(wins__lt=wins),
        ]


class _ByRating:
    def __init__(self, board: str) -> None:
        self.board, self.period = board, PlaceCount.BY_RATING
        ratings = Rating.objects.filter(MAY_BE_PLACED, board=board, played__gt=0)
        self.entries = ratings.select_related("player").order_by("-mu", "player")

    def onwards_from(self, spot: Spot) -> list[QuerySet[Any]]:
        return [self.entries.filter(mu=-spot.step, player__gte=spot.first_id), self.entries.filter(mu__lt=-spot.step)]


class _ByLevel:
    def __init__(self, board: str) -> None:
        self.board, self.period = board, PlaceCount.BY_LEVEL
        standings = SoloStanding.objects.filter(MAY_BE_PLACED, board=board)
        self.entries = standings.select_related("player").order_by("-strength", "-wins", "player")

    def onwards_from(self, spot: Spot) -> list[QuerySet[Any]]:
        strength, wins = -spot.band, -int(spot.step)
        return [
            self.entries.filter(strength=strength, wins=wins, player__gte=spot.first_id),
            self.entries.filter(strength=strength, wins__lt=wins),
            self.entries.filter(strength__lt=strength),
        ]


_Ranking = _ByWins | _ByRating | _ByLevel


def _page(ranking: _Ranking, number: int, size: int) -> Page[Any]:
    """OFFSET would read every row before a late page, so `PlaceCount` is used to find where that page begins."""
    passed = rows_before(number, size)
    if passed < PlaceCount.IDS_A_BLOCK:
        entries: QuerySet[Any] = ranking.entries
        return page_of(entries, number, size)
    found: list[Any] = []
    if spot := spot_after(ranking.board, ranking.period, passed):
        equals, *worse = ranking.onwards_from(spot)
        for stretch in (equals[spot.skipped :], *worse):
            found += stretch[: size + 1 - len(found)]
    return Page(found[:size], number, len(found) > size)


def _board(ranking: _Ranking, number: int, viewer: Player | None) -> Board:
    page = with_places(_page(ranking, number, PAGE_SIZE), PAGE_SIZE, result_of, place_of)
    own: Iterable[Entry] = ranking.entries.filter(player=viewer).order_by() if viewer else []
    return Board(page, next((Placed(place_of(mine), mine) for mine in own), None))
