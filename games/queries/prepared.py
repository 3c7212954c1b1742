"""Reads that are written with the ORM and compiled once. Building a query can cost ten times more than running it.

Use this only where a player waits and a measurement shows a gain, as on the home page or when a socket connects. It
relies on Django's SQL compiler, which is not a public API: check it before raising Django's cap in pyproject.toml.
"""

from collections.abc import Callable
from inspect import signature
from typing import Any

from django.db import connections
from django.db.models import Expression, QuerySet

Row = tuple[Any, ...]


class _Argument(Expression):
    """Stands in the compiled query's parameters for a value that comes later."""

    def __init__(self, number: int) -> None:
        super().__init__()
        self.number = number

    def as_sql(self, *compilation: Any) -> Any:
        return "%s", [self]


class Prepared:
    """Decorates a function that returns a `values_list` or a `values`; calling it then gives the rows, as tuples.

    The function runs once, with stand-ins for its arguments, so it may only compare columns with them. They must be
    numbers or texts.
    """

    def __init__(self, build: Callable[..., QuerySet[Any, Any]]) -> None:
        self._build = build
        self._compiled: dict[str, tuple[Any, str, tuple[Any, ...], Any]] = {}

    def __call__(self, *arguments: float | str) -> list[Row]:
        connection = connections["default"]
        if connection.vendor not in self._compiled:
            self._compiled[connection.vendor] = self._compile()
        compiler, statement, parameters, converters = self._compiled[connection.vendor]
        with connection.cursor() as cursor:
            cursor.execute(statement, [arguments[p.number] if isinstance(p, _Argument) else p for p in parameters])
            rows: list[Row] = cursor.fetchall()
        return list(map(tuple, compiler.apply_converters(rows, converters))) if converters else rows

    def first(self, *arguments: int | str) -> Row | None:
        return next(iter(self(*arguments)), None)

    def _compile(self) -> tuple[Any, str, tuple[Any, ...], Any]:
        stand_ins = map(_Argument, range(len(signature(self._build).parameters)))
        compiler = self._build(*stand_ins).query.get_compiler("default")
        statement, parameters = compiler.as_sql()
        return compiler, statement, parameters, compiler.get_converters([column for column, *_ in compiler.select])
