"""What all code that writes results shares: one lock, and an upsert of many tallies in one statement."""

from collections.abc import Collection, Sequence
from typing import Any

from django.db import connections
from django.db.models import Model

TAKE_LOCK = "pg_advisory_xact_lock(1919251317)"
_ROWS_A_STATEMENT = 2000


def lock_results() -> None:
    """Hold every score, rating and tally until the transaction ends. Take it after locking any room.

    With only one lock, batches cannot take them in different orders. Finer ones would gain little, since the results
    of one board all change the same counts of places. On SQLite the transaction's own lock does it.
    """
    connection = connections["default"]
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT {TAKE_LOCK}")


class Upsert:
    """Inserts rows of the `key` columns and then the others, or changes the rows that have those keys already.

    Each other column is given the SQL for its new value, in which `kept` is the stored row and `excluded` the new one.
    """

    def __init__(self, model: type[Model], key: Sequence[str], **changes: str) -> None:
        assignments = ", ".join(f"{column} = {change.format(column)}" for column, change in changes.items())
        self._head = f"INSERT INTO {model._meta.db_table} AS kept ({', '.join([*key, *changes])}) VALUES "
        self._row = f"({','.join(['%s'] * (len(key) + len(changes)))})"
        self._tail = f" ON CONFLICT ({', '.join(key)}) DO UPDATE SET {assignments}"

    def __call__(self, rows: Collection[Sequence[Any]]) -> None:
        listed = list(rows)
        for start in range(0, len(listed), _ROWS_A_STATEMENT):
            some = listed[start : start + _ROWS_A_STATEMENT]
            statement = self._head + ",".join([self._row] * len(some)) + self._tail
            with connections["default"].cursor() as cursor:
                cursor.execute(statement, [value for row in some for value in row])


ADD = "kept.{0} + excluded.{0}"
REPLACE = "excluded.{0}"
