"""A zip of a player's finished matches, or of all that is held about them, written while it is sent."""

import io
import zipfile
from collections.abc import AsyncIterator
from datetime import datetime
from typing import Any

import orjson
from asgiref.sync import sync_to_async
from django.http import StreamingHttpResponse

from games.base import clock, limits
from games.models import Player, Room
from games.player_data.registry import PlayerData, features
from games.protocol.seat_state import record_of
from games.storage.loading import load_room

# Records are made in batches, since passing to the shared thread and back costs about as much as one record.
_RECORDS_A_PIECE = 10


class _Outbox(io.RawIOBase):
    """A file that cannot seek, which makes zipfile write each entry straight through."""

    def __init__(self) -> None:
        self._written = bytearray()

    def write(self, data: bytes, /) -> int:  # type: ignore[override]
        self._written += data
        return len(data)

    def take(self) -> bytes:
        taken = bytes(self._written)
        self._written.clear()
        return taken


def download(player: Player, name: str, *, is_everything: bool) -> StreamingHttpResponse:
    """Raises Refusal after too many."""
    limits.DOWNLOADS.spend(player.pk)
    headers = {
        "Content-Disposition": f'attachment; filename="{name}"',
        # Keeps GZipMiddleware off: it would gzip each piece apart, and browsers read only the first.
        "Content-Encoding": "identity",
    }
    return StreamingHttpResponse(zipped_records(player, is_everything), content_type="application/zip", headers=headers)


async def zipped_records(player: Player, is_everything: bool) -> AsyncIterator[bytes]:
    folder = "records/" if is_everything else ""
    played = player.scores.order_by("finished_at").values_list("room_id", "room__code", "board", "finished_at")
    # Matches that were sealed have no scores, so they are found apart, once their seal has ended.
    unsealed = Room.objects.filter(seats__player=player, sealed_until__lte=clock.now(), round_number__gt=0)
    once_sealed = unsealed.exclude(finished_at=None).values_list("pk", "code", "variant", "finished_at")
    matches: list[Any] = [match for rows in (played, once_sealed) async for match in rows]
    outbox = _Outbox()
    with zipfile.ZipFile(outbox, "w") as archive:
        for start in range(0, len(matches), _RECORDS_A_PIECE):
            await sync_to_async(_add_records)(archive, folder, matches[start : start + _RECORDS_A_PIECE])
            yield outbox.take()
        for feature in features():
            if is_everything or feature.goes_with_records:
                await sync_to_async(_add_files)(archive, feature, player)
    yield outbox.take()


def _add_files(archive: zipfile.ZipFile, feature: PlayerData, player: Player) -> None:
    for name, content in feature.export(player).items():
        archive.writestr(name, content, zipfile.ZIP_DEFLATED)


def _add_records(archive: zipfile.ZipFile, folder: str, matches: list[tuple[int, str, str, datetime]]) -> None:
    for room_id, code, board, finished_at in matches:
        _add_record(archive, room_id, f"{folder}{finished_at:%Y-%m-%d}-{board}-{code}.json", finished_at)


def _add_record(archive: zipfile.ZipFile, room_id: int, name: str, finished_at: datetime) -> None:
    entry = zipfile.ZipInfo(name, finished_at.timetuple()[:6])
    entry.external_attr = 0o644 << 16
    archive.writestr(entry, orjson.dumps(record_of(load_room(room_id))), zipfile.ZIP_DEFLATED)
