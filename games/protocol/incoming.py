"""What a client may send on a room's socket. Unknown fields are ignored."""

from typing import Annotated, Any, Literal

from django.utils.translation import gettext_lazy as _
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from games.base.names import CHAT_KEY_LENGTH
from games.base.refusals import Refusal
from games.bots.levels import Level
from games.engine.shuffle import NONCE_PATTERN
from games.engine.tiles import parse_move

VoteType = Literal["call_off", "adjourn", "resume", "finish", "withdraw"]
CommandType = Literal[VoteType, "resign", "take_back", "claim", "start", "rematch", "hint"]
SeatCommandType = Literal["sit", "replace"]
ArrangingType = Literal["leave", "remove", "add_bot", "swap", "setup", "answer", "decline"]
MessageType = Literal[
    "ready", "ready_ahead", "move", CommandType, SeatCommandType, ArrangingType, "chat", "report", "attention", "ping"
]
Identifier = Annotated[int, Field(ge=0, lt=2**63)]


class Message(BaseModel):
    model_config = ConfigDict(strict=True)


class Ready(Message):
    type: Literal["ready", "ready_ahead"]
    commitment: str
    nonce: Annotated[str, Field(pattern=f"^{NONCE_PATTERN}$")] | None = None


class Play(Message):
    type: Literal["move"]
    seq: int
    move: Annotated[str, AfterValidator(parse_move)]


class Command(Message):
    type: CommandType


class SeatCommand(Message):
    type: SeatCommandType
    seat: int


class AddBot(Message):
    type: Literal["add_bot"]
    seat: int
    level: Level


class Decline(Message):
    type: Literal["decline"]
    vote: str | int | None = None


class Leave(Message):
    type: Literal["leave"]
    hand_over: bool = False


class Remove(Message):
    type: Literal["remove"]
    seat: int
    bar: bool = True


class Swap(Message):
    type: Literal["swap"]
    seats: Annotated[list[int], Field(min_length=2, max_length=2)]


class SetUp(Message):
    """Only the fields that were sent are read, so the defaults here are never used."""

    type: Literal["setup"]
    variant: str = ""
    options: dict[str, Any] | None = None
    seats: int = 0
    turn_seconds: int | None = None


class Answer(Message):
    type: Literal["answer"]
    id: str
    yes: bool


class Chat(Message):
    type: Literal["chat"]
    text: str
    key: Annotated[str, Field(pattern=f"^[A-Za-z0-9_-]{{1,{CHAT_KEY_LENGTH}}}$")] | None = None


class Attention(Message):
    type: Literal["attention"]
    away: bool
    hidden: bool = False


class ReportLine(Message):
    type: Literal["report"]
    id: Identifier


ToTheRoom = Ready | Play | Command | SeatCommand | AddBot | Leave | Remove | Swap | SetUp | Answer | Decline
RoomMessage = ToTheRoom | Chat | ReportLine | Attention
_by_type: Any = Annotated[RoomMessage, Field(discriminator="type")]
_adapter: TypeAdapter[RoomMessage] = TypeAdapter(_by_type)


def parse_message(message: dict[str, Any]) -> RoomMessage:
    try:
        return _adapter.validate_python(message)
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
    # The sender's own text is never echoed, so that no frame can name a hidden tile.
    if not first["loc"]:
        raise Refusal("malformed", _("The message's type is missing or unknown."))
    problem = first["msg"].removeprefix("Value error, ")
    raise Refusal("malformed", _("The field %(field)s is wrong: %(problem)s."), field=first["loc"][1], problem=problem)
