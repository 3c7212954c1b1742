"""Where a match's players stood on the leaderboard just before its result, and just after.

Both are worked out after the result has been added, with the same number of queries at a table of any size.
"""

from collections.abc import Sequence
from typing import NamedTuple

from games.base.ranking import place_among
from games.models import MatchScore, PlaceCount, Player, Rating, Standing
from games.models.players import MAY_BE_PLACED
from games.queries.places import Result, players_ahead, result_of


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
    changes, winless = [], set()
    for now in Standing.objects.filter(MAY_BE_PLACED, board=scores[0].board, period="ever", player__in=of_player):
        score = of_player[now.player_id]
        before = Standing(wins=now.wins - score.won, played=now.played - 1)
        changes.append(_RankChange(score, result_of(before) if before.played else None, result_of(now)))
        if not now.wins:
            winless.add(now.player_id)
    _note(changes, "ever")
    for score in scores:
        # While nobody on a board has won, all who have played least are first, which is nothing to announce.
        if score.board_place_after == 1 and score.player_id in winless:
            score.board_place_before = score.board_place_after = None


def _note(changes: list[_RankChange], period: str) -> None:
    if not changes:
        return
    befores, afters = [change.before for change in changes if change.before], [change.after for change in changes]
    ahead = players_ahead(changes[0].score.board, period, [*befores, *afters])
    for score, before, after in changes:
        score.board_place_after = 1 + ahead[after]
        if before:
            # Only this table's players have moved, so the old place is found by putting them back where they were.
            elsewhere = ahead[before] - sum(other < before for other in afters)
            score.board_place_before = elsewhere + place_among(before, befores)
