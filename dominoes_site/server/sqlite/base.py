"""SQLite has one write lock and no queue for it. A thread that finds it taken backs off, and may never get it.

So this process's threads queue here first, and the one that commits moves goes to the front.
"""

import threading
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base as sqlite

from dominoes_site.server.sqlite.lock import FairLock

WRITER_THREAD = "writer"
_WRITES = ("INSERT", "UPDATE", "DELETE")
_locks_by_file: dict[str, FairLock] = {}


class DatabaseWrapper(sqlite.DatabaseWrapper):
    _held: FairLock | None = None

    @property
    def write_lock(self) -> FairLock:
        name = str(self.settings_dict["NAME"])
        return _locks_by_file.get(name) or _locks_by_file.setdefault(name, FairLock())

    def acquire_write_lock(self) -> None:
        if self._held is None:
            lock, seconds = self.write_lock, self.settings_dict["OPTIONS"].get("timeout", 5)
            if not lock.acquire(seconds, goes_first=threading.current_thread().name == WRITER_THREAD):
                raise OperationalError("database is locked")
            self._held = lock

    def release_if_done(self) -> None:
        """Does nothing while a transaction is open, as it still is after a commit that failed."""
        if self._held and not (self.connection and self.connection.in_transaction):
            self._release()

    def _release(self) -> None:
        held, self._held = self._held, None
        if held:
            held.release()

    def create_cursor(self, name: str | None = None) -> "_Cursor":
        cursor: _Cursor = self.connection.cursor(factory=_Cursor)
        cursor.database = self
        return cursor

    def _start_transaction_under_autocommit(self) -> None:
        self.acquire_write_lock()
        try:
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
        finally:
            self.release_if_done()

    def _commit(self) -> None:
        super()._commit()  # type: ignore[misc]
        self.release_if_done()

    def _rollback(self) -> None:
        try:
            super()._rollback()  # type: ignore[misc]
        finally:
            self.release_if_done()

    def _close(self) -> None:
        try:
            super()._close()  # type: ignore[misc]
        finally:
            self._release()


class _Cursor(sqlite.SQLiteCursorWrapper):
    """Takes the lock for a write outside a transaction, which SQLite runs as a transaction of its own."""

    database: DatabaseWrapper
    _is_unfinished = False

    def execute(self, query: str, params: Any = None) -> Any:
        if self.connection.in_transaction or not query.lstrip()[:6].upper().startswith(_WRITES):
            return super().execute(query, params)
        self.database.acquire_write_lock()
        try:
            super().execute(query, params)
            # A write with RETURNING is committed only when its rows have been read.
            self._is_unfinished = self.description is not None
            return self
        finally:
            if not self._is_unfinished:
                self.database.release_if_done()

    def close(self) -> None:
        try:
            super().close()
        finally:
            if self._is_unfinished:
                self._is_unfinished = False
                self.database.release_if_done()
