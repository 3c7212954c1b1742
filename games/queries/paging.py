"""Pages of a list, without counting the list."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from django.db.models import Model, QuerySet

from games.base.ranking import places_in_order

Row = TypeVar("Row")
Stored = TypeVar("Stored", bound=Model)

LAST_PAGE = 100_000


class Page(NamedTuple, Generic[Row]):
    rows: list[Row]
    number: int
    has_next: bool


class Placed(NamedTuple, Generic[Row]):
    place: int
    entry: Row


def page_of(rows: "QuerySet[Stored, Row] | Sequence[Row]", number: int, size: int) -> Page[Row]:
    start = rows_before(number, size)
    found = list(rows[start : start + size + 1])
    return Page(found[:size], number, len(found) > size)


def with_places(
    page: Page[Row], size: int, result_of: Callable[[Row], object], place_of: Callable[[Row], int]
) -> Page[Placed[Row]]:
    """For a page of a ranking. `place_of` costs a query, so it is asked only about the first row of a later page."""
    position = rows_before(page.number, size) + 1
    first_place = place_of(page.rows[0]) if page.rows and position > 1 else 1
    places = places_in_order([result_of(row) for row in page.rows], position, first_place)
    return Page(list(map(Placed, places, page.rows)), page.number, page.has_next)


def rows_before(number: int, size: int) -> int:
    return (min(max(number, 1), LAST_PAGE) - 1) * size
