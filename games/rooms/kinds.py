"""The registry of room kinds. `RoomKind` is the friendly room, and a feature subclasses it in its own `kinds.py`."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from django.core.exceptions import ImproperlyConfigured
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrPromise

from games.base.clock import DAY
from games.base.refusals import Refusal
from games.engine.rules import Rules
from games.rooms.deals import Dealer
from games.words.titles import game_title

if TYPE_CHECKING:
    from games.rooms.state import RoomState

KIND_LENGTH = 12
PRIVATE_ROOM_LIFE = 7 * DAY
PUBLIC_ROOM_LIFE = DAY
_VOTES = ("adjourn", "resume", "finish", "replace")

IsAway = Callable[[int], bool]
StateField = Callable[["RoomState"], object]


class Policy(NamedTuple):
    """What holds for every room of a kind. Lists and queries read this too, without loading a room."""

    # Before the first deal, people may come, go and change places. Otherwise leaving calls the room off.
    may_arrange: bool = True
    # The table may end the match or replace someone by agreement. A rated match never may.
    may_vote: bool = True
    may_hint: bool = True
    may_watch: bool = True
    # The deadline before the first deal is a countdown that players see, and it waits for them after downtime.
    has_time_to_come: bool = False
    # With no clock, whoever keeps the table waiting for this many milliseconds has left it.
    longest_silence: int | None = None
    # The match goes into its players' history, tallies and leaderboards.
    keeps_results: bool = True
    # It is played for something of its own, so it is not called "Practice" or "Friendly".
    has_own_stakes: bool = False
    # While it is unfinished, the room is in its players' "My matches".
    is_listed: bool = True
    # The match is reviewed without being asked for, and its review says something about its players.
    shows_skill: bool = True


class RoomKind:
    """Override only what differs from a friendly room.

    Every method but `page_context` may run for each move or under the room's lock, so it must not use the database.
    """

    # Stored in `Room.kind`, and sent as `state.kind`.
    name = "friendly"
    policy = Policy()
    dealer = Dealer()
    # The kind's part of the room's page. It extends play/room/after.html, which is also the default.
    template: str | None = None

    # If set, nobody may leave, call the match off or vote, and this is what they are told.
    why_played_out: StrPromise | None = None
    # If set, there is no rematch, and this is why.
    why_no_rematch: StrPromise | None = None
    # For a stranger, if the policy allows no spectators or the room is sealed.
    why_private: StrPromise = _("Only its players may see this table.")
    # For whoever asks for a replay while the room is sealed.
    why_sealed: StrPromise = _("This match can be replayed once its deals are no longer secret.")

    def title(self, preset: str | None, rules: Rules[Any], name: str | None) -> str:
        return game_title(preset, rules, name)

    def refusal(self, room: "RoomState", seat: int, message_type: str) -> Refusal | None:
        """Asked before the general checks in `permissions`. A refused type is also left out of `state.allowed`.

        That list is cached within a round, so the answer must not depend on which tiles have been played.
        """
        if message_type == "rematch" and self.why_no_rematch is not None:
            return Refusal("illegal", self.why_no_rematch)
        if self.why_played_out is not None and _would_cut_short(room, message_type):
            return Refusal("illegal", self.why_played_out)
        return None

    def has_stand_ins(self, room: "RoomState") -> bool:
        """Whether a bot takes the seat of someone who leaves, so that the others can play on."""
        return len(room.seats) > 2 and room.may_vote

    def first_deadline(self, room: "RoomState", now: int) -> int | None:
        """When a room that begins to wait for its first deal now will stop waiting. None means never."""
        return now + (PUBLIC_ROOM_LIFE if room.setup.is_public else PRIVATE_ROOM_LIFE)

    def expire(self, room: "RoomState", is_away: IsAway) -> "RoomState":
        """What happens when that deadline passes. `is_away` takes a player's id."""
        return room.close("expired")

    def resign_before_deal(self, room: "RoomState", seat: int) -> "RoomState | None":
        """None has the usual effect: the player leaves, which calls a room for two off."""
        return None

    def after_round(self, room: "RoomState") -> "RoomState":
        """Called when a round ends and the rules would deal another."""
        return room

    def own_state(self, room: "RoomState", seat: int) -> Mapping[str, object]:
        """Extra fields for the `state` message of this seat."""
        return {}

    def page_context(self, request: HttpRequest, room: "RoomState") -> Mapping[str, Any]:
        """Extra variables for the room's page. They replace the page's own of the same name."""
        return {}


def _would_cut_short(room: "RoomState", message_type: str) -> bool:
    if message_type == "leave":
        return room.is_unstarted
    return message_type == "call_off" or (message_type in _VOTES and room.is_under_way)


FRIENDLY = RoomKind.name
KINDS: dict[str, RoomKind] = {FRIENDLY: RoomKind()}
# Fields that features add to the state of every room, whatever its kind. No move within a round may change one.
STATE_FIELDS: dict[str, StateField] = {}

KindClass = TypeVar("KindClass", bound=type[RoomKind])


def register(kind: KindClass) -> KindClass:
    if kind.name in KINDS or not 0 < len(kind.name) <= KIND_LENGTH:
        raise ImproperlyConfigured(f"{kind.__name__} needs a name of its own, of 1 to {KIND_LENGTH} characters.")
    KINDS[kind.name] = kind()
    return kind


def state_field(function: StateField) -> StateField:
    """Register a function as the field of the same name."""
    STATE_FIELDS[function.__name__] = function
    return function


def names_where(holds: Callable[[Policy], object]) -> list[str]:
    """For `kind__in`. Call it when the query is built, since not every kind is registered while modules load."""
    return [name for name, kind in KINDS.items() if holds(kind.policy)]
