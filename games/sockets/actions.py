"""The action that each message to a room stands for."""

from collections.abc import Callable

from games.protocol.incoming import AddBot, Command, Play, Ready, SeatCommand, ToTheRoom
from games.rooms import leaving, playing, seating
from games.rooms.state import Action, RoomState
from games.storage import opening

_COMMANDS: dict[str, Callable[[RoomState, int | None], RoomState]] = {
    "resign": leaving.resign,
    "call_off": leaving.call_off,
    "withdraw": leaving.withdraw,
    "take_back": leaving.take_back,
    "claim": leaving.claim,
    "leave": seating.leave,
    "start": seating.start,
    "rematch": opening.offer_rematch,
    "hint": playing.ask_for_hint,
}
_SEAT_COMMANDS: dict[str, Callable[[RoomState, int | None, int], RoomState]] = {
    "sit": seating.sit,
    "remove": seating.remove,
    "replace": leaving.replace,
}


def action_for(message: ToTheRoom, me: int | None) -> Action:
    match message:
        case Play(seq=seq, move=move):
            return lambda room: playing.move(room, me, seq, move)
        case Ready(commitment=commitment, nonce=nonce):
            return lambda room: playing.ready(room, me, commitment, nonce or "")
        case Command(type=name):
            return lambda room: _COMMANDS[name](room, me)
        case SeatCommand(type=seat_command, seat=seat):
            return lambda room: _SEAT_COMMANDS[seat_command](room, me, seat)
        case AddBot(seat=seat, level=level):
            return lambda room: seating.add_bot(room, me, seat, level)
