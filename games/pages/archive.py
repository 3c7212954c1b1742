"""All of a player's finished matches as a zip of records, written while it is sent."""

import io
import zipfile
from collections.abc import AsyncIterator, Callable
from datetime import datetime
from typing import Any

import orjson
from asgiref.sync import sync_to_async

from games import clock
from games.models import Player, Room
from games.protocol.seat_state import record_of
from games.storage.loading import load_room

# Passing to a thread and back costs about as much as a record, and the thread is shared.
_RECORDS_A_PIECE = 10
# What the site's apps keep of a player, by the name of its file. An empty one is left out.
OTHER_FILES: dict[str, Callable[[Player], str]] = {}


class _Outbox(io.RawIOBase):
    """Cannot seek, which makes zipfile write straight through."""

    def __init__(self) -> None:
        self._written = bytearray()

    def write(self, data: bytes, /) -> int:  # type: ignore[override]
        self._written += data
        return len(data)

    def take(self) -> bytes:
        taken = bytes(self._written)
        self._written.clear()
        return taken


async def zipped_records(player: Player) -> AsyncIterator[bytes]:
    played = player.scores.order_by("finished_at").values_list("room_id", "room__code", "board", "finished_at")
    # These have no scores, and their records wait for the end of their day.
    unsealed = Room.objects.filter(seats__player=player, sealed_until__lte=clock.now(), round_number__gt=0)
    daily = unsealed.exclude(finished_at=None).values_list("pk", "code", "variant", "finished_at")
    matches: list[Any] = [match for rows in (played, daily) async for match in rows]
    outbox = _Outbox()
    with zipfile.ZipFile(outbox, "w") as archive:
        for start in range(0, len(matches), _RECORDS_A_PIECE):
            await sync_to_async(_add_records)(archive, matches[start : start + _RECORDS_A_PIECE])
            yield outbox.take()
        await sync_to_async(_add_other_files)(archive, player)
    yield outbox.take()


def _add_other_files(archive: zipfile.ZipFile, player: Player) -> None:
    for name, write in OTHER_FILES.items():
        if text := write(player):
            archive.writestr(name, text, zipfile.ZIP_DEFLATED)


def _add_records(archive: zipfile.ZipFile, matches: list[tuple[int, str, str, datetime]]) -> None:
    for match in matches:
        _add_record(archive, *match)


def _add_record(archive: zipfile.ZipFile, room_id: int, code: str, board: str, finished_at: datetime) -> None:
    entry = zipfile.ZipInfo(f"{finished_at:%Y-%m-%d}-{board}-{code}.json", finished_at.timetuple()[:6])
    entry.external_attr = 0o644 << 16
    archive.writestr(entry, orjson.dumps(record_of(load_room(room_id))), zipfile.ZIP_DEFLATED)
