"""While the tunnel is down the site is down for the friends who come through it, so their clocks must not run."""

import logging
import threading
import time

from django.db import Error as DatabaseError
from django.db import connection
from django.db.models import Q

from games.base import clock

logger = logging.getLogger(__name__)

CHECK_SECONDS = 2.0
# While the tunnel is down, clocks are put off this far ahead at a time.
STEP = 30 * clock.SECOND
# The host must send the new link, and each guest must be let back in.
TIME_FOR_A_NEW_LINK = 30 * clock.MINUTE


class Outages:
    """Writes to the database on its own thread, so that the thread that reads the tunnel's output never waits."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._has_news = threading.Event()
        self._is_down = self._is_back = self._has_moved = False
        self._next_step = 0.0
        self._noted_at = self._waits_until = 0

    def start(self) -> None:
        """Call it once the database is migrated."""
        threading.Thread(target=self._run, name="outages", daemon=True).start()

    def note_down(self) -> None:
        with self._lock:
            self._is_down = True
        self._has_news.set()

    def note_up(self, is_new_address: bool = False) -> None:
        with self._lock:
            self._is_back |= self._is_down or is_new_address
            self._has_moved |= is_new_address
            self._is_down = False
        self._has_news.set()

    def protect_clocks(self) -> None:
        # This module is imported before Django is set up.
        from games.rooms.timing import TIME_TO_RETURN
        from games.storage import downtime

        with self._lock:
            is_down, is_back, has_moved = self._is_down, self._is_back, self._has_moved
        # The monotonic clock leaves out a computer's sleep, which is counted as downtime already.
        is_step_due = is_down and time.monotonic() >= self._next_step
        if is_back or is_step_due:
            wait = TIME_FOR_A_NEW_LINK if has_moved else TIME_TO_RETURN
            downtime.note_cut_off(
                wait, lost=STEP if is_step_due else 0, is_renewal=bool(self._next_step) and not is_back
            )
            self._noted_at = clock.now()
            self._waits_until = max(self._waits_until, self._noted_at + wait)
            self._next_step = time.monotonic() + STEP / clock.SECOND if is_step_due else 0.0
            with self._lock:
                self._is_back, self._has_moved = self._is_back and not is_back, self._has_moved and not has_moved
        elif clock.now() < self._waits_until:
            # Whoever has entered a newer tournament had a link that works.
            older = Q(tournament_table__tournament__created_at__lte=self._noted_at)
            downtime.wait_at_new_tables(older, self._waits_until)

    def _run(self) -> None:
        while True:
            self._has_news.clear()
            try:
                self.protect_clocks()
            except DatabaseError as error:
                logger.warning("The clocks could not be held for the tunnel, which will be tried again: %s", error)
            finally:
                connection.close()
            self._has_news.wait(CHECK_SECONDS)
