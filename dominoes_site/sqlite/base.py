"""SQLite has one write lock and no queue for it: whoever finds it taken sleeps ever longer, and may never get it.

So this process's threads queue here first, and the one that commits moves goes to the front.
"""

import threading
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base as sqlite

from dominoes_site.sqlite.turns import Turns

WRITER_THREAD = "writer"
_WRITES = ("INSERT", "UPDATE", "DELETE")
_turns_by_file: dict[str, Turns] = {}


class DatabaseWrapper(sqlite.DatabaseWrapper):
    _held: Turns | None = None

    @property
    def turns(self) -> Turns:
        name = str(self.settings_dict["NAME"])
        return _turns_by_file.get(name) or _turns_by_file.setdefault(name, Turns())

    def take_turn(self) -> None:
        if self._held is None:
            turns, seconds = self.turns, self.settings_dict["OPTIONS"].get("timeout", 5)
            if not turns.take(seconds, goes_first=threading.current_thread().name == WRITER_THREAD):
                raise OperationalError("database is locked")
            self._held = turns

    def end_turn(self) -> None:
        """Does nothing while a transaction is open, as it still is after a commit that failed."""
        if self._held and not (self.connection and self.connection.in_transaction):
            self._give_up_turn()

    def _give_up_turn(self) -> None:
        held, self._held = self._held, None
        if held:
            held.pass_on()

    def create_cursor(self, name: str | None = None) -> "_Cursor":
        cursor: _Cursor = self.connection.cursor(factory=_Cursor)
        cursor.database = self
        return cursor

    def _start_transaction_under_autocommit(self) -> None:
        self.take_turn()
        try:
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
        finally:
            self.end_turn()

    def _commit(self) -> None:
        super()._commit()  # type: ignore[misc]
        self.end_turn()

    def _rollback(self) -> None:
        try:
            super()._rollback()  # type: ignore[misc]
        finally:
            self.end_turn()

    def _close(self) -> None:
        try:
            super()._close()  # type: ignore[misc]
        finally:
            self._give_up_turn()


class _Cursor(sqlite.SQLiteCursorWrapper):
    """A write outside a transaction is a transaction of its own."""

    database: DatabaseWrapper
    _is_unfinished = False

    def execute(self, query: str, params: Any = None) -> Any:
        if self.connection.in_transaction or not query.lstrip()[:6].upper().startswith(_WRITES):
            return super().execute(query, params)
        self.database.take_turn()
        try:
            super().execute(query, params)
            # One that returns rows is committed only when they have been read.
            self._is_unfinished = self.description is not None
            return self
        finally:
            if not self._is_unfinished:
                self.database.end_turn()

    def close(self) -> None:
        try:
            super().close()
        finally:
            if self._is_unfinished:
                self._is_unfinished = False
                self.database.end_turn()
