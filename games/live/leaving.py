"""Actions that take someone out of a match: resigning, calling off, claiming, and bots standing in."""

from django.utils.translation import gettext_lazy as _

from games import clock
from games.engine.match import EndReason
from games.live import seating, timing
from games.live.state import RoomState
from games.refusals import Refusal

STAND_IN_LEVEL = "medium"
CALL_OFF = "call_off"
WAIT_BEFORE_LONE_VOTE = 2 * clock.MINUTE


def resign(room: RoomState, player_id: int | None) -> RoomState:
    if room.is_unstarted:
        return (call_off if len(room.seats) == 2 else seating.leave)(room, player_id)
    seat = _seat_in_play(room, player_id)
    return room if room.seats[seat].bot else give_up(room, seat, "resigned")


def give_up(room: RoomState, seat: int, reason: EndReason) -> RoomState:
    if _allows_stand_ins(room) and _people_playing(room, but=seat):
        return _stand_in(room, seat)
    return room.with_match(room.match.stop(reason, seat))


def call_off(room: RoomState, player_id: int | None) -> RoomState:
    if room.is_unstarted:
        if room.require_seat(player_id) != room.setup.host_seat and len(room.seats) > 2:
            raise Refusal("illegal", _("Only the host can cancel this room. You may leave it."))
        return room.with_match(room.match.stop("called_off"))
    seat = _seat_in_play(room, player_id)
    if room.setup.is_rated:
        raise Refusal("illegal", _("A rated match cannot be called off once it has begun."))
    if any(other.person and other.bot for other in room.seats):
        raise Refusal("illegal", _("Everyone must agree to call a match off, and someone has left this one."))
    room = _vote(room, seat, CALL_OFF)
    return room.with_match(room.match.stop("called_off")) if _all_vote(room, _people_playing(room), CALL_OFF) else room


def replace(room: RoomState, player_id: int | None, target: int) -> RoomState:
    seat = _seat_in_play(room, player_id)
    if not _allows_stand_ins(room):
        raise Refusal("illegal", _("A bot can stand in only at an unrated table of three or more."))
    if target not in _people_playing(room, but=seat):
        raise Refusal("illegal", _("No other person is playing in that seat."))
    voters = _people_playing(room, but=target)
    has_stalled = target in _awaited(room) and clock.now() - room.active_at >= WAIT_BEFORE_LONE_VOTE
    # Otherwise one of two people could take the other's win away at will.
    if voters == [seat] and not has_stalled:
        raise Refusal("illegal", _("On your own, you can replace someone only after waiting two minutes for them."))
    room = _vote(room, seat, str(target))
    return _stand_in(room, target) if _all_vote(room, voters, str(target)) else room


def withdraw(room: RoomState, player_id: int | None) -> RoomState:
    seat = room.require_seat(player_id)
    return room.change_seat(seat, vote="") if room.seats[seat].vote else room


def take_back(room: RoomState, player_id: int | None) -> RoomState:
    seat = _seat_in_play(room, player_id)
    if not room.seats[seat].bot:
        return room
    return room.change_seat(seat, bot="", timeouts=0).with_match(room.match.note("return", seat))


def claim(room: RoomState, player_id: int | None) -> RoomState:
    seat = _seat_in_play(room, player_id)
    match, allowed_at = room.match, timing.claim_at(room)
    if allowed_at is None or clock.now() < allowed_at:
        raise Refusal("illegal", _("A win can be claimed only after a week of silence in a match with no clock."))
    awaited = _awaited(room)
    if room.seats[seat].bot or not set(awaited).isdisjoint(match.rules.side_of[seat]):
        raise Refusal("illegal", _("The table is waiting for your side, so you cannot claim the win."))
    return room.with_match(match.stop("abandoned", awaited[0]))


def _seat_in_play(room: RoomState, player_id: int | None) -> int:
    seat = room.require_seat(player_id)
    if room.match.phase == "finished":
        raise Refusal("illegal", _("The match is over."))
    if room.is_unstarted:
        raise Refusal("illegal", _("The match has not begun."))
    return seat


def _allows_stand_ins(room: RoomState) -> bool:
    return len(room.seats) > 2 and not room.setup.is_rated


def _people_playing(room: RoomState, but: int | None = None) -> list[int]:
    return [number for number, seat in enumerate(room.seats) if seat.is_played_by_person and number != but]


def _awaited(room: RoomState) -> list[int]:
    turn = room.match.turn
    return [number for number, seat in enumerate(room.seats) if not seat.is_ready] if turn is None else [turn]


def _vote(room: RoomState, seat: int, vote: str) -> RoomState:
    if room.seats[seat].bot:
        raise Refusal("illegal", _("A bot is playing for you. Take your seat back first."))
    return room if room.seats[seat].vote == vote else room.change_seat(seat, vote=vote)


def _all_vote(room: RoomState, voters: list[int], vote: str) -> bool:
    return all(room.seats[seat].vote == vote for seat in voters)


def _stand_in(room: RoomState, target: int) -> RoomState:
    """Votes lapse, since they were cast at a different table."""
    seats = tuple(seat._replace(vote="") for seat in room.seats)
    room = room._replace(seats=seats, match=room.match.note("takeover", target))
    nonce = room.seats[target].nonce if room.match.phase == "playing" else None
    return room.change_seat(target, bot=STAND_IN_LEVEL, was_replaced=True, timeouts=0, nonce=nonce)
