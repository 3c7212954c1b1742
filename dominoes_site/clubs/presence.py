"""Where a club's members are, from the sockets that every process counts. It needs no query."""

from dominoes_site.clubs.news import presence_key
from games.live.runtime import Runtime
from games.storage.process import this_process


def is_on_page(club_id: int, player_id: int) -> bool:
    process = this_process()
    return isinstance(process, Runtime) and bool(process.presence.count(presence_key(club_id, player_id)))


def is_at_table(room_id: int, player_id: int) -> bool:
    return this_process().is_at_table(room_id, player_id)
