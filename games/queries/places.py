"""From a result to its place on a leaderboard, and back, by adding up `PlaceCount` rather than counting players."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db import connection

from games.models import PlaceCount, Rating, SoloStanding, Standing

Entry = Standing | Rating | SoloStanding
# A band and a step, as `PlaceCount` describes them. The lowest is the best.
Result = tuple[int, float]

_PLAYERS = "SELECT coalesce(sum(players), 0) FROM games_placecount WHERE board = %s AND period = %s AND depth ="
_AHEAD = f"({_PLAYERS} {PlaceCount.BANDS} AND band < %s) + ({_PLAYERS} {PlaceCount.STEPS} AND band = %s AND step < %s)"


class Spot(NamedTuple):
    """Where a page begins: take the players with this result and an id from `first_id` up, and skip `skipped`."""

    band: int
    step: float
    first_id: int
    skipped: int


def result_of(entry: Entry) -> Result:
    """This must agree with the triggers in `games.results.triggers`."""
    if isinstance(entry, SoloStanding):
        return -entry.strength, -entry.wins
    return (-int(entry.mu), -entry.mu) if isinstance(entry, Rating) else (-entry.wins, entry.played)


def place_of(entry: Entry) -> int:
    result = result_of(entry)
    return 1 + players_ahead(entry.board, _period_of(entry), [result])[result]


def players_ahead(board: str, period: str, results: Sequence[Result]) -> dict[Result, int]:
    """How many players are better than each result. One statement answers for all, since the writer waits for it."""
    values = [value for band, step in results for value in (board, period, band, board, period, band, step)]
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {', '.join([_AHEAD] * len(results))}", values)
        return dict(zip(results, map(int, cursor.fetchone()), strict=True))


def spot_after(board: str, period: str, passed: int) -> Spot | None:
    """Where the leaderboard goes on after `passed` players, or None if it has no more."""
    path: dict[str, Any] = {}
    for depth, column in ((PlaceCount.BANDS, "band"), (PlaceCount.STEPS, "step"), (PlaceCount.BLOCKS, "block")):
        counts = PlaceCount.objects.filter(board=board, period=period, depth=depth, **path)
        for key, players in counts.order_by(column).values_list(column, "players"):
            if passed < players:
                path[column] = key
                break
            passed -= players
        else:
            return None
    return Spot(path["band"], path["step"], path["block"] * PlaceCount.IDS_A_BLOCK, passed)


def _period_of(entry: Entry) -> str:
    if isinstance(entry, Standing):
        return entry.period
    return PlaceCount.BY_RATING if isinstance(entry, Rating) else PlaceCount.BY_LEVEL
