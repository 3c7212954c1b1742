"""Announcing that a club has changed, and where its members are, from the sockets that every process counts."""

from games.live.runtime import Runtime
from games.storage.process import this_process

CHANGED = {"type": "club"}


def club_topic(club_id: int) -> str:
    return f"club:{club_id}"


def presence_key(club_id: int, player_id: int) -> str:
    """The key under which presence counts this member's visible pages of the club."""
    return f"c{club_id}p{player_id}"


def announce_change(club_id: int) -> None:
    """Has each process read the club's page again. That also ends the watching of anyone who is no longer a member."""
    this_process().share("announce", club_topic(club_id), CHANGED)


def is_on_page(club_id: int, player_id: int) -> bool:
    process = this_process()
    return isinstance(process, Runtime) and bool(process.presence.count(presence_key(club_id, player_id)))


def is_at_table(room_id: int, player_id: int) -> bool:
    return this_process().is_at_table(room_id, player_id)
