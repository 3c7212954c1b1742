"""What the write path knows of the process that it runs in."""

from collections.abc import Callable
from typing import Any, TypeVar

from games.rooms.state import Change, RoomState

Result = TypeVar("Result")


class Process:
    """The default suits a management command: it has no sockets and tells nobody. Servers notice the new `rev`.

    A server attaches its `Runtime` instead.
    """

    # When a process last kept a page waiting or turned one away, in ms since 1970.
    overloaded_at = 0

    def snapshot(self, room_id: int) -> RoomState | None:
        """The latest known state of a room. It may be behind the database, so check its `rev`."""
        return None

    def publish(self, changes: list[Change]) -> None:
        """Called once the changes are on disk."""

    def share(self, kind: str, *arguments: Any) -> None:
        """Tell every process, once the present transaction is committed. The arguments must be JSON values."""

    def is_watched(self, room_id: int) -> bool:
        """Whether any process has a socket on the room."""
        return False

    def is_at_table(self, room_id: int, player_id: int) -> bool:
        return False

    def is_looking(self, room_id: int, player_id: int) -> bool:
        """Whether the player is at the table on a page that is in front."""
        return False

    def is_away(self, room_id: int, player_id: int) -> bool:
        """Whether the player is known not to be there. A process that serves nobody cannot know."""
        return False

    def is_confirmed(self, room_id: int, player_id: int) -> bool:
        """Whether the player has only just shown that they are there. Someone may be neither this nor away."""
        return not self.is_away(room_id, player_id)

    def rooms_in_memory(self) -> list[int]:
        return []

    def run_in_background(self, function: Callable[..., Result], *arguments: Any) -> Result:
        """Wait for long work that needs no Django. A server does it in another process, when a core is idle."""
        return function(*arguments)

    def run_apart(self, function: Callable[..., Result], *arguments: Any) -> Result:
        """The same for work that people wait for. A server does it at once, in a process that then ends."""
        return function(*arguments)


_attached = Process()


def this_process() -> Process:
    return _attached


def attach(process: Process) -> Process:
    """Make `process` this process, and return the one that it replaces."""
    global _attached
    replaced, _attached = _attached, process
    return replaced
