"""One player's finished matches, and what they add up to."""

from collections import defaultdict
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple

from django.db.models import QuerySet

from games.base.solo_rating import SoloRating
from games.bots.levels import LEVELS, Level
from games.engine.catalog import PRESETS
from games.models import CareerTally, MatchScore, Player, Rating, Rivalry, SoloTally
from games.queries.paging import Page, page_of
from games.queries.solo_ratings import solo_ratings
from games.words import catalog

HISTORY_PAGE_SIZE = 20
CHART_LENGTH = 100


class PastMatch(NamedTuple):
    """`code` is None unless the viewer may open the room."""

    score: MatchScore
    table: list[MatchScore]
    code: str | None

    @property
    def is_among_guests(self) -> bool:
        return all(row.player.is_guest for row in self.table if row.player and row.player.name)

    @property
    def is_shared_win(self) -> bool:
        seats_a_side = len(self.score.room.rules.sides[0])
        return self.score.won and sum(row.place == self.score.place for row in self.table) > seats_a_side

    @property
    def rating_change(self) -> int | None:
        before, after = self.score.rating_before, self.score.rating_after
        return None if before is None or after is None else round(after) - round(before)


@dataclass
class GameRecord:
    board: str
    rating: Rating | None = None
    wins: int = 0
    played: int = 0
    wins_over_bots: int = 0
    played_with_bots: int = 0


class Career(NamedTuple):
    """The totals and the streak count only matches against people."""

    games: list[GameRecord]
    wins: int
    played: int
    best_streak: int


class SoloRecord(NamedTuple):
    """One board's tallies against the computer, the weakest level first.

    The `other` figures count matches against bots that belong to no level, so that the sums agree with the career's.
    """

    board: str
    tallies: list[SoloTally]
    other_wins: int
    other_played: int
    rating: SoloRating | None

    @property
    def suggested_level(self) -> Level | None:
        return self.rating.suggested_level(PRESETS[self.board].rules) if self.rating else None

    @property
    def best(self) -> str | None:
        """The highest level beaten without hints."""
        return next((tally.level for tally in reversed(self.tallies) if tally.unaided_wins), None)


class HeadToHead(NamedTuple):
    ahead: int
    level: int
    behind: int


def history(player: Player, viewer: Player | None, number: int) -> Page[PastMatch]:
    # Only ids are read here, so that OFFSET skips the earlier matches within the index.
    page = page_of(_newest_first(player).values_list("pk", flat=True), number, HISTORY_PAGE_SIZE)
    own = MatchScore.objects.select_related("room").in_bulk(page.rows)
    tables = defaultdict(list)
    at_those_tables = MatchScore.objects.filter(room__in=[score.room_id for score in own.values()])
    for score in sorted(at_those_tables.select_related("player"), key=attrgetter("place", "seat")):
        tables[score.room_id].append(score)
    rows = []
    for score in map(own.__getitem__, page.rows):
        table = tables[score.room_id]
        may_open = score.room.is_public or (viewer is not None and any(row.player_id == viewer.pk for row in table))
        rows.append(PastMatch(score, table, score.room.code if may_open else None))
    return Page(rows, number, page.has_next)


def latest_board(player: Player) -> str | None:
    return _newest_first(player).values_list("board", flat=True).first()


def career(player: Player) -> Career:
    tallies = {tally.board: tally for tally in player.careers.all()}
    ratings = {rating.board: rating for rating in player.ratings.filter(played__gt=0)}
    games = [
        GameRecord(board, ratings.get(board), tally.wins, tally.played, tally.wins_over_bots, tally.played_with_bots)
        for board in catalog.games()
        if (tally := tallies.get(board))
    ]
    overall = tallies.get(CareerTally.EVERY_BOARD) or CareerTally()
    return Career(games, overall.wins, overall.played, overall.best_streak)


def solo_records(player: Player, games: list[GameRecord]) -> list[SoloRecord]:
    of_board = defaultdict(list)
    for tally in sorted(player.solo_tallies.all(), key=lambda tally: LEVELS.index(tally.level)):
        of_board[tally.board].append(tally)
    ratings = {board: reading.rating for board, reading in solo_ratings(player.pk, of_board).items()}
    return [
        SoloRecord(
            game.board,
            tallies,
            game.wins_over_bots - sum(tally.wins for tally in tallies),
            game.played_with_bots - sum(tally.played for tally in tallies),
            ratings.get(game.board),
        )
        for game in games
        if (tallies := of_board[game.board]) or game.played_with_bots
    ]


def rating_trail(player: Player, board: str) -> list[float]:
    """The rating before the latest rated matches, and after each of them."""
    rated = _newest_first(player).filter(board=board, rating_after__isnull=False)
    steps = list(rated.values_list("rating_before", "rating_after")[:CHART_LENGTH])[::-1]
    trail = [before for before, _ in steps[:1]] + [after for _, after in steps]
    return [rating for rating in trail if rating is not None]


def head_to_head(player: Player, rival: Player) -> HeadToHead:
    """How often `player` finished ahead of `rival`. Matches as partners are left out."""
    lower, higher = sorted((player.pk, rival.pk))
    counts = Rivalry.objects.filter(player=lower, rival=higher).values_list("ahead", "level", "behind").first()
    ahead, level, behind = counts or (0, 0, 0)
    return HeadToHead(ahead, level, behind) if player.pk == lower else HeadToHead(behind, level, ahead)


def _newest_first(player: Player) -> QuerySet[MatchScore]:
    return player.scores.order_by("-finished_at", "id")
