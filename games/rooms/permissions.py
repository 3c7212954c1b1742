"""Who may send which message now. Actions refuse by these checks, and `state.allowed` lists what passes them.

A check answers for a type of message as a whole. What is wrong with one message's fields is for its action to say.
"""

from collections.abc import Callable

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrPromise

from games.base import clock
from games.base.refusals import Refusal
from games.engine.catalog import can_play
from games.rooms import timing
from games.rooms.state import RoomState

Check = Callable[[RoomState, int], Refusal | None]


def permit(room: RoomState, player_id: int | None, message_type: str) -> int:
    """The seat of a player who may send this type of message. Raises the refusal for anyone else."""
    seat = room.require_seat(player_id)
    if refusal := room.kind.refusal(room, seat, message_type) or _CHECKS[message_type](room, seat):
        raise refusal
    return seat


def allowed(room: RoomState, player_id: int | None) -> list[str]:
    seat, kind = room.seat_of(player_id), room.kind
    if seat is None:
        seated = ["take_back"] if room.may_take_back_lent_seat(player_id) else []
    else:
        seated = [name for name, check in _CHECKS.items() if not (check(room, seat) or kind.refusal(room, seat, name))]
    return [*seated, *(["chat", "report"] if player_id else []), "attention", "ping"]


def require_may_watch(room: RoomState, player_id: int | None) -> None:
    if (room.is_sealed or not room.policy.may_watch) and room.seat_of(player_id) is None:
        raise Refusal("forbidden", room.kind.why_private)


def require_unsealed(room: RoomState) -> None:
    """Guard whatever would reveal a match's shuffles: its replay, its review, or another try at a position."""
    if room.is_sealed:
        raise Refusal("forbidden", room.kind.why_sealed)


def _illegal(text: StrPromise) -> Refusal:
    return Refusal("illegal", text)


def _always(room: RoomState, seat: int) -> None:
    """For messages that are ignored when they have nothing to change, so that sending one twice is harmless."""


def _before_deal(room: RoomState, seat: int) -> Refusal | None:
    return None if room.is_unstarted else _illegal(_("Seats cannot change once the match has begun."))


def _in_match(room: RoomState, seat: int) -> Refusal | None:
    if room.match.phase == "finished":
        return _illegal(_("The match is over."))
    return _illegal(_("The match has not begun.")) if room.is_unstarted else None


def _arrange(room: RoomState, seat: int) -> Refusal | None:
    if room.is_unstarted and not room.policy.may_arrange:
        return _illegal(_("The site chose who plays here, so the seats cannot be changed."))
    return _before_deal(room, seat)


def _host(room: RoomState, seat: int) -> Refusal | None:
    if refusal := _arrange(room, seat):
        return refusal
    return None if seat == room.setup.host_seat else _illegal(_("Only the host can do that."))


def _add_bot(room: RoomState, seat: int) -> Refusal | None:
    if refusal := _host(room, seat):
        return refusal
    return _illegal(_("That seat is taken.")) if all(other.person for other in room.seats) else None


def _start(room: RoomState, seat: int) -> Refusal | None:
    if refusal := _host(room, seat):
        return refusal
    came, rules = sum(other.is_taken for other in room.seats), room.match.rules
    if came < 2:
        return _illegal(_("At least two must play. Wait for a friend, or add a bot."))
    if came < rules.seats and rules.has_teams:
        return _illegal(_("Partners needs four players. Fill the empty seats with bots."))
    if not can_play(rules.variant, came, room.setup.chosen_options):
        return _illegal(_("These rules need more players. Fill the empty seats with bots."))
    return None


def _on_turn(room: RoomState, seat: int) -> Refusal | None:
    return None if room.match.turn == seat else Refusal("not_your_turn", _("It is not your turn."))


def _in_person(room: RoomState, seat: int, code: str = "illegal") -> Refusal | None:
    return Refusal(code, _("A bot is playing for you. Take your seat back first.")) if room.seats[seat].bot else None


def _move(room: RoomState, seat: int) -> Refusal | None:
    return _on_turn(room, seat) or _in_person(room, seat, "not_your_turn") or _in_session(room)


def _in_session(room: RoomState) -> Refusal | None:
    return _illegal(_("The match is paused until everyone agrees to resume it.")) if room.is_adjourned else None


def _hint(room: RoomState, seat: int) -> Refusal | None:
    if refusal := _on_turn(room, seat) or _in_session(room):
        return refusal
    if not room.policy.may_hint:
        return _illegal(_("No hints are given at this table."))
    if any(opponent.person for opponent in room.opponents_of(seat)):
        return _illegal(_("Hints are given only when every opponent is a bot."))
    return None


def _resign(room: RoomState, seat: int) -> Refusal | None:
    return None if room.is_unstarted else _in_match(room, seat)


def _call_off(room: RoomState, seat: int) -> Refusal | None:
    if room.is_unstarted:
        may_cancel = seat == room.setup.host_seat or len(room.seats) == 2
        return None if may_cancel else _illegal(_("Only the host can close this table. You may leave it."))
    if refusal := _in_match(room, seat):
        return refusal
    if not room.may_vote:
        return _illegal(_("A rated match cannot be called off once it has begun."))
    if any(other.person and other.bot for other in room.seats):
        return _illegal(_("Everyone must agree to call a match off, and someone has left this one."))
    refusal = _unless_against_bots(room, seat)
    return None if refusal is None or is_untouched(room) else refusal


def is_untouched(room: RoomState) -> bool:
    """Whether nobody is ahead and only bots have moved, as when someone sees that they chose the wrong game."""
    movers = (mover for played in room.match.rounds for mover in played.movers)
    return room.match.is_level and all(room.seats[mover].bot for mover in movers)


def _unless_against_bots(room: RoomState, seat: int) -> Refusal | None:
    """Refuse a vote against bots alone. A bot cannot say no, so a player could keep each lead and undo each loss."""
    if any(opponent.person for opponent in room.opponents_of(seat)):
        return None
    return _illegal(_("A match against bots is played to its end. You may resign it."))


def _vote(room: RoomState, seat: int) -> Refusal | None:
    if refusal := _in_match(room, seat):
        return refusal
    if not room.may_vote:
        return _illegal(_("A rated match is played to its end, without a break."))
    return _in_person(room, seat)


def _finish(room: RoomState, seat: int) -> Refusal | None:
    """An opposing person must agree, or one side could vote its opponents out and then declare itself the winner."""
    if refusal := _vote(room, seat) or _unless_against_bots(room, seat):
        return refusal
    people = [opponent for opponent in room.opponents_of(seat) if opponent.person]
    if all(opponent.bot for opponent in people):
        return _illegal(_("An opponent must agree to finish early, and bots are playing for them all."))
    return None


def _adjourn(room: RoomState, seat: int) -> Refusal | None:
    return _vote(room, seat) or _in_session(room)


def _resume(room: RoomState, seat: int) -> Refusal | None:
    return _vote(room, seat) or (None if room.is_adjourned else _illegal(_("The match is not paused.")))


def _decline(room: RoomState, seat: int) -> Refusal | None:
    if room.setup.rematch and seat in room.setup.rematch["kept"]:
        return None
    if not room.voters_answerable_by(seat):
        return _illegal(_("Nothing is waiting for your answer."))
    return _in_person(room, seat)


def _answer(room: RoomState, seat: int) -> Refusal | None:
    return None if room.requests_answerable_by(seat) else _illegal(_("Nothing is waiting for your answer."))


def _replace(room: RoomState, seat: int) -> Refusal | None:
    if refusal := _in_match(room, seat):
        return refusal
    if not room.has_stand_ins:
        return _illegal(_("A bot can stand in only at an unrated table of three or more."))
    others = room.people_playing(but=seat)
    if not others:
        return _illegal(_("No other person is playing in that seat."))
    if refusal := _in_person(room, seat):
        return refusal
    # Otherwise one of two people could take the other's win away at will.
    has_stalled = others[0] in room.awaited and not room.is_adjourned and clock.now() >= timing.lone_vote_at(room)
    if len(others) == 1 and not has_stalled:
        return _illegal(_("On your own, you can replace someone only after waiting two minutes for them."))
    return None


def _claim(room: RoomState, seat: int) -> Refusal | None:
    if refusal := _in_match(room, seat) or _in_session(room):
        return refusal
    allowed_at = timing.claim_at(room)
    if allowed_at is None or clock.now() < allowed_at:
        return _illegal(_("With no clock, a win can be claimed after 30 days of silence, or 7 at a public table."))
    if room.seats[seat].bot or not set(room.awaited).isdisjoint(room.match.rules.side_of[seat]):
        return _illegal(_("The table is waiting for your side, so you cannot claim the win."))
    return None


def _rematch(room: RoomState, seat: int) -> Refusal | None:
    was_played = room.match.phase == "finished" and room.match.rounds
    return None if was_played else _illegal(_("A rematch can be offered only after a match."))


_CHECKS: dict[str, Check] = {
    "ready": _always,
    "ready_ahead": _always,
    "move": _move,
    "hint": _hint,
    "resign": _resign,
    "call_off": _call_off,
    "replace": _replace,
    "adjourn": _adjourn,
    "resume": _resume,
    "finish": _finish,
    "decline": _decline,
    "withdraw": _always,
    "answer": _answer,
    "take_back": _in_match,
    "claim": _claim,
    "rematch": _rematch,
    "sit": _arrange,
    "leave": _before_deal,
    "add_bot": _add_bot,
    "remove": _host,
    "swap": _host,
    "setup": _host,
    "start": _start,
}
