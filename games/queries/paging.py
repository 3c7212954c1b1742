"""Pages of a list, without counting the list."""

from typing import Generic, NamedTuple, TypeVar

from django.db.models import Model, QuerySet

Row = TypeVar("Row")
Stored = TypeVar("Stored", bound=Model)

LAST_PAGE = 100_000


class Page(NamedTuple, Generic[Row]):
    rows: list[Row]
    number: int
    has_next: bool


def page_of(rows: "QuerySet[Stored, Row]", number: int, size: int) -> Page[Row]:
    start = rows_before(number, size)
    found = list(rows[start : start + size + 1])
    return Page(found[:size], number, len(found) > size)


def rows_before(number: int, size: int) -> int:
    return (min(max(number, 1), LAST_PAGE) - 1) * size
