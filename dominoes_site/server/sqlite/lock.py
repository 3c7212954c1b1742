"""A lock that threads get in the order in which they asked, except that one may jump the queue."""

import threading
from collections import deque


class FairLock:
    def __init__(self) -> None:
        self._guard = threading.Lock()
        self._is_taken = False
        self._waiting: deque[threading.Lock] = deque()

    @property
    def waiting(self) -> int:
        return len(self._waiting)

    def acquire(self, seconds: float, *, goes_first: bool = False) -> bool:
        """Returns False if the lock was not free within `seconds`."""
        with self._guard:
            if not self._is_taken:
                self._is_taken = True
                return True
            waiter = threading.Lock()
            waiter.acquire()
            self._waiting.insert(0 if goes_first else len(self._waiting), waiter)
        if waiter.acquire(timeout=seconds):
            return True
        with self._guard:
            if waiter not in self._waiting:  # The lock was handed over just as the time ran out.
                return True
            self._waiting.remove(waiter)
            return False

    def release(self) -> None:
        with self._guard:
            if self._waiting:
                self._waiting.popleft().release()
            else:
                self._is_taken = False
