"""What a club's open pages are told, and where its members are, from the sockets that every process counts."""

from games.live.runtime import Runtime
from games.storage.process import this_process

CHANGED = {"type": "club"}
SHUT_OUT = {"type": "shut_out"}


def club_topic(club_id: int) -> str:
    return f"club:{club_id}"


def member_topic(club_id: int, player_id: int) -> str:
    return f"club:{club_id}:{player_id}"


def presence_key(club_id: int, player_id: int) -> str:
    """Counts the member's pages of the club that are in front."""
    return f"c{club_id}p{player_id}"


def announce_change(club_id: int) -> None:
    """It says nothing of what changed: each page asks again, as whoever it is."""
    this_process().share("announce", club_topic(club_id), CHANGED)


def shut_out(club_id: int, player_id: int) -> None:
    this_process().share("announce", member_topic(club_id, player_id), SHUT_OUT)
    announce_change(club_id)


def is_on_page(club_id: int, player_id: int) -> bool:
    process = this_process()
    return isinstance(process, Runtime) and bool(process.presence.count(presence_key(club_id, player_id)))


def is_at_table(room_id: int, player_id: int) -> bool:
    return this_process().is_at_table(room_id, player_id)
