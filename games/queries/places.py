"""From a result to its place on a leaderboard, and back, by adding up `PlaceCount` rather than counting players."""

from typing import Any, NamedTuple

from django.db.models import QuerySet, Sum

from games.models import PlaceCount, Rating, SoloStanding, Standing
from games.queries.prepared import Prepared

Entry = Standing | Rating | SoloStanding


class Spot(NamedTuple):
    """Among the players of this band and step whose ids begin at `first_id`, the one after `skipped` others."""

    band: int
    step: float
    first_id: int
    skipped: int


def result_of(entry: Entry) -> tuple[int, float]:
    """Its band and its step, as the triggers work them out."""
    if isinstance(entry, SoloStanding):
        return -entry.strength, -entry.wins
    return (-int(entry.mu), -entry.mu) if isinstance(entry, Rating) else (-entry.wins, entry.played)


def place_of(entry: Entry) -> int:
    """Equal results share a place."""
    period = _period_of(entry)
    band, step = result_of(entry)
    ahead = _in_better_bands(entry.board, period, band) + _in_better_steps(entry.board, period, band, step)
    return 1 + sum(int(players) for _, players in ahead)


def spot_after(board: str, period: str, passed: int) -> Spot | None:
    """Where the leaderboard goes on after so many players, if it does."""
    path: list[Any] = []
    for stretches in (_bands, _steps, _blocks):
        for key, players in stretches(board, period, *path):
            if passed < players:
                path.append(key)
                break
            passed -= players
        else:
            return None
    band, step, block = path
    return Spot(band, step, block * PlaceCount.IDS_A_BLOCK, passed)


def _period_of(entry: Entry) -> str:
    if isinstance(entry, Standing):
        return entry.period
    return PlaceCount.BY_RATING if isinstance(entry, Rating) else PlaceCount.BY_LEVEL


def _counts(board: str, period: str, depth: int, **within: float) -> QuerySet[PlaceCount]:
    return PlaceCount.objects.filter(board=board, period=period, depth=depth, **within)


@Prepared
def _in_better_bands(board: str, period: str, band: int) -> QuerySet[PlaceCount, Any]:
    return _counts(board, period, PlaceCount.BANDS, band__lt=band).values_list("depth").annotate(Sum("players"))


@Prepared
def _in_better_steps(board: str, period: str, band: int, step: float) -> QuerySet[PlaceCount, Any]:
    better = _counts(board, period, PlaceCount.STEPS, band=band, step__lt=step)
    return better.values_list("depth").annotate(Sum("players"))


@Prepared
def _bands(board: str, period: str) -> QuerySet[PlaceCount, Any]:
    return _counts(board, period, PlaceCount.BANDS).order_by("band").values_list("band", "players")


@Prepared
def _steps(board: str, period: str, band: int) -> QuerySet[PlaceCount, Any]:
    return _counts(board, period, PlaceCount.STEPS, band=band).order_by("step").values_list("step", "players")


@Prepared
def _blocks(board: str, period: str, band: int, step: float) -> QuerySet[PlaceCount, Any]:
    blocks = _counts(board, period, PlaceCount.BLOCKS, band=band, step=step)
    return blocks.order_by("block").values_list("block", "players")
