"""Shows on the console how far an upgrade has come."""

import shutil
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Self

from django.core.management import call_command
from django.core.management.commands import migrate
from django.db import connection

REDRAW_SECONDS = 0.5
# Where the output is not a terminal, a long step gets another line this often.
REPEAT_SECONDS = 5.0


class Progress:
    """The step in hand, with its seconds and queries so far. A terminal has one line for it, which is redrawn."""

    def __init__(self) -> None:
        self._is_terminal, self._is_line_open = sys.stderr.isatty(), False
        self._step, self._began_at, self._queries = "", 0.0, 0
        self._writing, self._is_over = threading.Lock(), threading.Event()
        self._ticker = threading.Thread(target=self._tick, name="progress", daemon=True)

    def __enter__(self) -> Self:
        self._ticker.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._is_over.set()
        self._ticker.join()
        self._end_line()

    def begin(self, step: str, is_quiet_at_first: bool = False) -> None:
        """A step that is quiet at first is shown only if it turns out to be long."""
        with self._writing:
            self._end_line()
            self._step, self._began_at, self._queries = step, time.monotonic(), 0
            if not is_quiet_at_first:
                self._show()

    def count_query(self, execute: Callable[..., Any], *arguments: Any) -> Any:
        self._queries += 1
        return execute(*arguments)

    def _tick(self) -> None:
        while not self._is_over.wait(REDRAW_SECONDS if self._is_terminal else REPEAT_SECONDS):
            with self._writing:
                if self._step and time.monotonic() - self._began_at >= 1:
                    self._show()

    def _show(self) -> None:
        seconds = int(time.monotonic() - self._began_at)
        queries = f", query {self._queries:,}" if self._queries else ""
        so_far = f" ({seconds} s{queries})" if seconds else ""
        if self._is_terminal:
            # A line that wraps cannot be redrawn, so the step's name gives way.
            room = max(0, shutil.get_terminal_size().columns - 1 - len(so_far))
            _write(f"\r{self._step[:room]}{so_far}")
            self._is_line_open = True
        else:
            _write(f"{self._step}{so_far}\n")

    def _end_line(self) -> None:
        if self._is_line_open:
            _write("\n")
            self._is_line_open = False


def _write(text: str) -> None:
    # Nobody may be reading any more, and that must not stop the upgrade.
    with suppress(OSError):
        print(text, end="", file=sys.stderr, flush=True)


class _Migrate(migrate.Command):
    def __init__(self, progress: Progress, steps: int) -> None:
        super().__init__()
        self._progress, self._steps, self._begun = progress, steps, 0

    def migration_progress_callback(self, action: str, migration: Any = None, fake: bool = False) -> None:
        if action == "apply_start":
            self._begun += 1
            self._progress.begin(f"Step {self._begun} of {self._steps}: {migration}")
        elif action == "apply_success" and self._begun == self._steps:
            # The `post_migrate` signal comes next, and on a large site that is long too.
            self._progress.begin("Counting the leaderboards' places")


def migrate_with_progress(steps: int) -> None:
    with Progress() as progress, connection.execute_wrapper(progress.count_query):
        call_command(_Migrate(progress, steps), interactive=False, verbosity=0, skip_checks=True)
