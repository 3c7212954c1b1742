"""A run of ratings as the points of a line, in percent of the chart's box."""

import math
from collections.abc import Sequence
from typing import NamedTuple

BANDS = 4
_STEP = 25


class Chart(NamedTuple):
    points: str
    marks: list[int]
    first: int
    last: int
    matches: int


def rating_chart(trail: Sequence[float]) -> Chart | None:
    """`marks` are the ratings at the grid lines, from the top down."""
    if len(trail) < 2:
        return None
    bottom = math.floor(min(trail) / _STEP) * _STEP
    band = max(1, math.ceil((max(trail) - bottom) / BANDS / _STEP)) * _STEP
    top = bottom + band * BANDS
    points = " ".join(
        f"{100 * index / (len(trail) - 1):.1f},{100 * (top - rating) / (top - bottom):.1f}"
        for index, rating in enumerate(trail)
    )
    return Chart(points, list(range(top, bottom - 1, -band)), round(trail[0]), round(trail[-1]), len(trail) - 1)
