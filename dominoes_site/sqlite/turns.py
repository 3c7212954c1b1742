"""A lock that is handed on in the order of asking, except to those who may go first."""

import threading
from collections import deque


class Turns:
    def __init__(self) -> None:
        self._guard = threading.Lock()
        self._is_taken = False
        self._waiting: deque[threading.Lock] = deque()

    @property
    def waiting(self) -> int:
        return len(self._waiting)

    def take(self, seconds: float, *, goes_first: bool = False) -> bool:
        """False if the turn did not come in time."""
        with self._guard:
            if not self._is_taken:
                self._is_taken = True
                return True
            call = threading.Lock()
            call.acquire()
            self._waiting.insert(0 if goes_first else len(self._waiting), call)
        if call.acquire(timeout=seconds):
            return True
        with self._guard:
            if call not in self._waiting:  # It came just as the time ran out.
                return True
            self._waiting.remove(call)
            return False

    def pass_on(self) -> None:
        with self._guard:
            if self._waiting:
                self._waiting.popleft().release()
            else:
                self._is_taken = False
