"""Chat at a table: saved first, then sent to those who may read it."""

from itertools import accumulate
from typing import Any

import orjson
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from games.base import limits
from games.base.names import clean_chat
from games.base.refusals import Refusal
from games.live.hub import Hub
from games.models import ChatLine, Player, PlayerBlock, Report
from games.protocol.outgoing import Line
from games.queries.prepared import Prepared
from games.rooms.state import RoomState
from games.storage.process import this_process

LINES_ON_CONNECTING = 100
# This must stay well below limits.UNREAD_BYTES, or sending the history could get a socket closed as too slow.
BYTES_ON_CONNECTING = 48 * 1024


def say(room: RoomState, player_id: int | None, typed: str, key: str | None = None) -> Line | None:
    """Save a line and share it. If its `key` shows that it was sent before, return that line for its sender only."""
    author, text = _speaker(player_id), clean_chat(typed)
    with transaction.atomic():
        # The repeat comes on a new socket, and may reach another process while this one is still saving the first.
        Player.objects.lock([author.pk])
        if key and (first := author.chat_lines.filter(room=room.id, key=key, text=text).first()):
            return _as_json(first)
        limits.CHAT_LINES.spend(author.pk)
        line = author.chat_lines.create(room_id=room.id, seat=room.seat_of(author.pk), text=text, key=key or "")
    blockers = list(PlayerBlock.objects.filter(blocked=author).values_list("blocker", flat=True))
    this_process().share("chat", room.id, _as_json(line), blockers)
    return None


def history(room: RoomState, player_id: int | None) -> list[Line]:
    if not _a_line(room.id):
        return []
    lines = _lines_in(room).select_related("author").order_by("-pk")
    if player_id:
        lines = lines.exclude(author__blocked_by__blocker=player_id)
    if _hears_only_players(room, player_id):
        lines = lines.exclude(seat=None)
    newest = [_as_json(line) for line in lines[:LINES_ON_CONNECTING]]
    sizes = accumulate(len(orjson.dumps(line)) for line in newest)
    return [line for line, size in zip(newest, sizes, strict=True) if size <= BYTES_ON_CONNECTING][::-1]


def report(room: RoomState, player_id: int | None, line_id: int) -> None:
    reporter = _speaker(player_id)
    limits.REPORTS.spend(reporter.pk)
    line = _lines_in(room).filter(pk=line_id).first()
    if line is None:
        raise Refusal("illegal", _("There is no such message at this table."))
    Report.objects.get_or_create(line=line, reporter=reporter)


async def pass_on(hub: Hub, room_id: int, line: Line, blockers: list[int]) -> None:
    if audience := hub.audiences.get(room_id):
        for viewer in audience.viewers:
            is_kept_from = line["seat"] is None and _hears_only_players(audience.room, viewer.player_id)
            if viewer.is_social and viewer.player_id not in blockers and not is_kept_from:
                await viewer.hear(line)


@Prepared
def _a_line(room_id: int) -> QuerySet[ChatLine, Any]:
    """Most rooms have no chat, and this is far cheaper than building the query for its lines."""
    return ChatLine.objects.filter(room=room_id).values_list("pk")[:1]


def _lines_in(room: RoomState) -> QuerySet[ChatLine]:
    """A deleted player's lines are left out, since a job may still be clearing them away.

    A merged guest counts as deleted too, but keeps their name.
    """
    return ChatLine.objects.filter(room=room.id).exclude(author__is_deleted=True, author__name="")


def _hears_only_players(room: RoomState, player_id: int | None) -> bool:
    return room.match.phase != "finished" and room.seat_of(player_id) is not None


def _speaker(player_id: int | None) -> Player:
    player = Player.objects.filter(pk=player_id, is_active=True).first() if player_id else None
    if player is None:
        raise Refusal("not_seated", _("To chat, log in or play a match first."))
    return player


def _as_json(line: ChatLine) -> Line:
    return {
        "id": line.pk,
        "author": line.author.public_id,
        "name": line.author.name,
        "guest": line.author.is_guest,
        "bot_account": line.author.is_bot,
        "seat": line.seat,
        "text": line.text,
        "at": int(line.said_at.timestamp() * 1000),
        "key": line.key or None,
    }
