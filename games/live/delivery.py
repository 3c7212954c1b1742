"""After a commit: views to sockets, word to the other processes, and work for bots and mail."""

from contextlib import suppress
from typing import Any

from games.live import metrics
from games.live.announcements import LOBBY, matches_topic, player_topic
from games.live.bots import bots
from games.live.bus import bus
from games.live.executor import in_database
from games.live.hub import hub
from games.live.mail import remind_of_turn
from games.live.presence import presence
from games.live.relay import relay
from games.live.state import Change, RoomState
from games.live.store import load_room
from games.live.tasks import spawn
from games.refusals import Refusal

_being_read: dict[int, int] = {}


async def share(kind: str, *arguments: Any) -> None:
    relay.send(kind, *arguments)
    await bus.handle(kind, *arguments)


async def deliver(changes: list[Change]) -> None:
    moves = 0
    for before, after in changes:
        await hub.show(after)
        old, new = before and before.match, after.match
        is_same_table = before is not None and before.seats is after.seats and before.setup is after.setup
        is_new_turn = old is None or old.phase != new.phase or old.turn != new.turn
        moves += new.seq - old.seq if old else 0
        if before is None or not is_same_table or before.match.phase != new.phase:
            is_new_turn |= await _announce_table(before, after)
        if is_new_turn:
            await _tell_players(after.player_ids)
        if relay.is_enabled:
            step = _as_step(before, after) if before and is_same_table else None
            relay.send("room", after.id, after.rev, step, after.player_ids if is_new_turn else [])
        if after.bot_to_move and (before is None or is_new_turn or before.match.seq != new.seq):
            bots.take_turn(after)
        elif is_new_turn and after.setup.turn_seconds:
            remind_of_turn(after)
    metrics.MOVES.inc(moves)


async def hear_of_change(room_id: int, rev: int, step: list[Any] | None, player_ids: list[int]) -> None:
    """Another process has committed a change."""
    await _tell_players(player_ids)
    room = hub.snapshot(room_id)
    if room is None or room.rev >= rev:
        return
    if step and room.rev == rev - 1:
        move, deadline, active_at = step
        await hub.show(room._replace(match=room.match.play(move), rev=rev, deadline=deadline, active_at=active_at))
    else:
        catch_up(room_id, rev)


def catch_up(room_id: int, rev: int) -> None:
    """Read a watched room again, in the background, until it has reached `rev`."""
    if room_id not in _being_read:
        spawn(_read_again(room_id))
    _being_read[room_id] = max(rev, _being_read.get(room_id, 0))


async def _read_again(room_id: int) -> None:
    try:
        with suppress(Refusal):
            while known := hub.snapshot(room_id):
                wanted = _being_read[room_id]
                await hub.show(await in_database(load_room, room_id, known))
                await presence.show(room_id)
                if _being_read[room_id] == wanted:
                    break
    finally:
        del _being_read[room_id]


def _as_step(before: RoomState, after: RoomState) -> list[Any] | None:
    """A change that is one move and nothing more, which another process can apply without reading the database."""
    old, new = before.match, after.match
    if new.seq == old.seq + 1 and new.phase == "playing":
        return [new.rounds[-1].moves[-1], after.deadline, after.active_at]
    return None


async def _tell_players(player_ids: list[int]) -> None:
    for player_id in player_ids:
        await hub.announce(matches_topic(player_id), {"type": "matches"})


async def _announce_table(before: RoomState | None, after: RoomState) -> bool:
    """Tell the lobby and the invited of new seats, a start or an end. Returns whether the seats changed."""
    is_reseated = before is None or before.occupancy != after.occupancy
    has_moved_on = before is None or before.is_unstarted != after.is_unstarted or after.match.phase == "finished"
    if after.setup.is_public and (is_reseated or has_moved_on):
        await share("announce", LOBBY, {"type": "lobby"})
    if is_reseated:
        await presence.show(after.id)
        for player_id in _invited(before) ^ _invited(after):
            await share("announce", player_topic(player_id), {"type": "invitations"})
        for player_id in set(before.player_ids if before else ()).difference(after.player_ids):
            await share("announce", matches_topic(player_id), {"type": "matches"})
    return is_reseated


def _invited(room: RoomState | None) -> set[int]:
    return {seat.invited.id for seat in room.seats if seat.invited} if room else set()
