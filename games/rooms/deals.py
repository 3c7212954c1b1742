"""Dealing, and where a room's secrets come from. The setting DEAL_SOURCE names the source's class."""

from functools import cache
from typing import Protocol

from django.conf import settings
from django.utils.module_loading import import_string

from games.engine.shuffle import new_secret, shuffled
from games.rooms.events import Dealt, TurnBegan
from games.rooms.state import RoomState


class DealSource(Protocol):
    def first_secret(self) -> str:
        """For a new room."""

    def secret_after(self, secret: str) -> str:
        """For the same room's next deal, once `secret` has been used or set aside."""


class RandomDeals:
    def first_secret(self) -> str:
        return new_secret()

    def secret_after(self, secret: str) -> str:
        return new_secret()


def deal(room: RoomState) -> RoomState:
    nonces = ["" if seat.bot else seat.nonce or "" for seat in room.seats]
    match = room.match.deal(shuffled(room.match.next_tiles(), room.next_secret, nonces))
    dealt = room.with_match(match, Dealt(len(match.rounds)), TurnBegan(match.rounds[-1].position.turn))
    if any(seat.nonce_ahead is not None for seat in room.seats):
        dealt = dealt.change_every_seat(nonce_ahead=None)
    if room.setup.declined:
        dealt = dealt.change_setup(declined=None)
    return dealt._replace(next_secret=deal_source().secret_after(room.next_secret))


def deal_source() -> DealSource:
    return _made(settings.DEAL_SOURCE)


@cache
def _made(path: str) -> DealSource:
    source: DealSource = import_string(path)()
    return source
