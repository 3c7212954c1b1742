"""One player's finished matches, and what they add up to."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Prefetch, QuerySet, Subquery

from games import catalog
from games.models import MatchScore, Player, Rating
from games.queries.paging import Page, page_of

HISTORY_PAGE_SIZE = 20
CHART_LENGTH = 100
_AFTER_EVERY_PLACE = 1000


class PastMatch(NamedTuple):
    """`code` is None unless the viewer may open the room."""

    score: MatchScore
    table: list[MatchScore]
    code: str | None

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
    """All but `games` are of matches against people."""

    games: list[GameRecord]
    wins: int
    played: int
    best_streak: int


class HeadToHead(NamedTuple):
    ahead: int
    level: int
    behind: int


def history(player: Player, viewer: Player | None, number: int) -> Page[PastMatch]:
    tables = Prefetch("room__scores", MatchScore.objects.select_related("player").order_by("place", "seat"))
    page = page_of(_newest_first(player).select_related("room").prefetch_related(tables), number, HISTORY_PAGE_SIZE)
    rows = []
    for score in page.rows:
        table = list(score.room.scores.all())
        may_open = score.room.is_public or (viewer is not None and any(row.player_id == viewer.pk for row in table))
        rows.append(PastMatch(score, table, score.room.code if may_open else None))
    return Page(rows, number, page.has_next)


def latest_board(player: Player) -> str | None:
    return _newest_first(player).values_list("board", flat=True).first()


def career(player: Player) -> Career:
    games = {board: GameRecord(board) for board in catalog.games()}
    for rating in player.ratings.filter(played__gt=0):
        games[rating.board].rating = rating
    streak = best_streak = 0
    for board, won, against_people in _results(player):
        game = games[board]
        if against_people:
            game.played += 1
            game.wins += won
            streak = streak + 1 if won else 0
            best_streak = max(best_streak, streak)
        else:
            game.played_with_bots += 1
            game.wins_over_bots += won
    tried = [game for game in games.values() if game.played or game.played_with_bots]
    return Career(tried, sum(game.wins for game in tried), sum(game.played for game in tried), best_streak)


def rating_trail(player: Player, board: str) -> list[float]:
    """The rating before the latest rated matches, and after each of them."""
    rated = _newest_first(player).filter(board=board, rating_after__isnull=False)
    steps = list(rated.values_list("rating_before", "rating_after")[:CHART_LENGTH])[::-1]
    trail = [before for before, _ in steps[:1]] + [after for _, after in steps]
    return [rating for rating in trail if rating is not None]


def head_to_head(player: Player, rival: Player) -> HeadToHead:
    """How often `player` finished ahead of `rival`. Matches as partners are left out."""
    theirs = MatchScore.objects.filter(room=OuterRef("room"), player=rival)
    shared = player.scores.filter(Exists(theirs)).annotate(
        their_place=Subquery(theirs.values("place")),
        their_seat=Subquery(theirs.values("seat")),
        they_were_replaced=Subquery(theirs.values("was_replaced")),
    )
    leads = [
        _finish(score.their_place, score.they_were_replaced) - _finish(score.place, score.was_replaced)
        for score in shared.select_related("room")
        if score.their_seat not in score.room.rules.side_of[score.seat]
    ]
    return HeadToHead(sum(lead > 0 for lead in leads), leads.count(0), sum(lead < 0 for lead in leads))


def _finish(place: int, was_replaced: bool) -> int:
    """Someone for whom a bot took over comes after all who played on, however well it did."""
    return _AFTER_EVERY_PLACE if was_replaced else place


def _newest_first(player: Player) -> QuerySet[MatchScore]:
    return player.scores.order_by("-finished_at", "id")


def _results(player: Player) -> Iterator[tuple[str, bool, bool]]:
    other_people = MatchScore.objects.filter(room=OuterRef("room"), bot="").exclude(seat=OuterRef("seat"))
    results = _newest_first(player).annotate(against_people=Exists(other_people))
    return results.values_list("board", "won", "against_people").iterator()
