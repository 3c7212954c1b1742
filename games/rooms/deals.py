"""Dealing. A room's kind chooses its dealer, and the setting DEAL_SOURCE names where fresh secrets come from."""

from functools import cache
from typing import TYPE_CHECKING, Protocol

from django.conf import settings
from django.utils.module_loading import import_string

from games.engine.shuffle import Deal, new_secret, shuffled
from games.rooms.events import Dealt, TurnBegan

if TYPE_CHECKING:
    from games.rooms.state import RoomState


class DealSource(Protocol):
    def first_secret(self) -> str:
        """The secret of a new room's first deal."""

    def secret_after(self, secret: str) -> str:
        """The secret of the same room's next deal, once `secret` has been used or set aside."""


class RandomDeals:
    def first_secret(self) -> str:
        return new_secret()

    def secret_after(self, secret: str) -> str:
        return new_secret()


class Dealer:
    """Shuffles by a fresh secret and the players' nonces."""

    def next_deal(self, room: "RoomState") -> Deal:
        nonces = ["" if seat.bot else seat.nonce or "" for seat in room.seats]
        return shuffled(room.match.next_tiles(), room.next_secret, nonces)

    def secret_after(self, secret: str) -> str:
        return deal_source().secret_after(secret)


def deal(room: "RoomState") -> "RoomState":
    dealer = room.kind.dealer
    match = room.match.deal(dealer.next_deal(room))
    dealt = room.with_match(match, Dealt(len(match.rounds)), TurnBegan(match.rounds[-1].position.turn))
    if any(seat.nonce_ahead is not None for seat in room.seats):
        dealt = dealt.change_every_seat(nonce_ahead=None)
    if room.setup.declined:
        dealt = dealt.change_setup(declined=None)
    return dealt._replace(next_secret=dealer.secret_after(room.next_secret))


def deal_source() -> DealSource:
    return _made(settings.DEAL_SOURCE)


@cache
def _made(path: str) -> DealSource:
    source: DealSource = import_string(path)()
    return source
