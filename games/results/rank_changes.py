"""Where a match's players stood on the leaderboard just before its result, and just after.

Both are worked out once the board has moved, in the same few statements at any table.
"""

from collections.abc import Sequence
from typing import NamedTuple

from django.db import connection

from games.models import MatchScore, PlaceCount, Player, Rating, Standing
from games.queries.places import result_of

# A band and a step, which sort the best first.
Result = tuple[int, float]

_PLAYERS = "SELECT coalesce(sum(players), 0) FROM games_placecount WHERE board = %s AND period = %s AND depth ="
_AHEAD = f"({_PLAYERS} {PlaceCount.BANDS} AND band < %s) + ({_PLAYERS} {PlaceCount.STEPS} AND band = %s AND step < %s)"


class _RankChange(NamedTuple):
    """`before` is None for someone who was not on the board."""

    score: MatchScore
    before: Result | None
    after: Result


def note_by_rating(scores: Sequence[MatchScore], ratings: Sequence[Rating]) -> None:
    ranked = Player.objects.filter(pk__in=[rating.player_id for rating in ratings], is_active=True)
    ranked_ids = set(ranked.values_list("pk", flat=True))
    changes = [
        _RankChange(
            score, result_of(Rating(mu=score.rating_before or 0)) if rating.played > 1 else None, result_of(rating)
        )
        for score, rating in zip(scores, ratings, strict=True)
        if rating.player_id in ranked_ids
    ]
    _note(changes, PlaceCount.BY_RATING)


def note_by_wins(scores: Sequence[MatchScore]) -> None:
    of_player = {score.player_id: score for score in scores if score.player_id}
    changes = []
    for now in Standing.objects.filter(
        board=scores[0].board, period="ever", player__in=of_player, player__is_active=True
    ):
        score = of_player[now.player_id]
        before = Standing(wins=now.wins - score.won, played=now.played - 1)
        changes.append(_RankChange(score, result_of(before) if before.played else None, result_of(now)))
    _note(changes, "ever")


def _note(changes: list[_RankChange], period: str) -> None:
    if not changes:
        return
    befores, afters = [change.before for change in changes if change.before], [change.after for change in changes]
    ahead = _ahead_of([*befores, *afters], changes[0].score.board, period)
    for score, before, after in changes:
        score.board_place_after = 1 + ahead[after]
        if before:
            # Nobody but this table's players has moved.
            elsewhere = ahead[before] - sum(other < before for other in afters)
            score.board_place_before = 1 + elsewhere + sum(other < before for other in befores)


def _ahead_of(results: list[Result], board: str, period: str) -> dict[Result, int]:
    values = [value for band, step in results for value in (board, period, band, board, period, band, step)]
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {', '.join([_AHEAD] * len(results))}", values)
        return dict(zip(results, map(int, cursor.fetchone()), strict=True))
