"""The action that each message to a room stands for."""

from collections.abc import Callable
from typing import cast

from games.protocol.incoming import (
    AddBot,
    Answer,
    Command,
    Decline,
    Leave,
    Play,
    Ready,
    Remove,
    SeatCommand,
    SetUp,
    Swap,
    ToTheRoom,
)
from games.rooms import leaving, playing, seating, voting
from games.rooms.choices import Choices
from games.rooms.state import Action, RoomState
from games.storage import arrivals, rematches

_COMMANDS: dict[str, Callable[[RoomState, int | None], RoomState]] = {
    "resign": leaving.resign,
    "call_off": voting.call_off,
    "adjourn": voting.adjourn,
    "resume": voting.resume,
    "finish": voting.finish,
    "withdraw": voting.withdraw,
    "take_back": leaving.take_back,
    "claim": leaving.claim,
    "start": seating.start,
    "rematch": rematches.offer_rematch,
    "hint": playing.take_hint,
}
_SEAT_COMMANDS: dict[str, Callable[[RoomState, int | None, int], RoomState]] = {
    "sit": seating.sit,
    "replace": voting.replace,
}


def action_for(message: ToTheRoom, me: int | None) -> Action:
    match message:
        case Play(seq=seq, move=move):
            return lambda room: playing.move(room, me, seq, move)
        case Ready(type="ready_ahead", commitment=commitment, nonce=nonce):
            return lambda room: playing.ready_ahead(room, me, commitment, nonce or "")
        case Ready(commitment=commitment, nonce=nonce):
            return lambda room: playing.ready(room, me, commitment, nonce or "")
        case Command(type=name):
            return lambda room: _COMMANDS[name](room, me)
        case SeatCommand(type=seat_command, seat=seat):
            return lambda room: _SEAT_COMMANDS[seat_command](room, me, seat)
        case AddBot(seat=seat, level=level):
            return lambda room: seating.add_bot(room, me, seat, level)
        case Decline(vote=vote):
            return lambda room: voting.decline(room, me, vote)
        case Leave(hand_over=hand_over):
            return lambda room: seating.leave(room, me, hand_over)
        case Remove(seat=seat, bar=bar):
            return lambda room: seating.remove(room, me, seat, bar)
        case Swap(seats=seats):
            return lambda room: seating.swap(room, me, *seats)
        case SetUp():
            choices = cast(Choices, message.model_dump(exclude={"type"}, exclude_unset=True))
            return lambda room: seating.set_up(room, me, choices)
        case Answer(id=public_id, yes=is_yes):
            return lambda room: arrivals.answer(room, me, public_id.strip().lower(), is_yes)
