"""Players coming to rooms and going from them, as pages and the API ask for it. Every function may raise Refusal."""

from contextlib import suppress

from django.db import transaction
from django.db.models import Q

from games.models import ChatLine, Player, PlayerBlock, Seat
from games.refusals import Refusal, unavailable
from games.results import scores
from games.rooms import leaving, seating, voting
from games.rooms.seats import Person
from games.rooms.state import Action, RoomState
from games.storage import arrivals
from games.storage.commit import Job, Outage, commit, perform
from games.storage.finding import room_id
from games.storage.loading import load_room
from games.storage.process import this_process

# Finished rooms are replayed before they are locked, this many at a time.
_HANDED_OVER_AT_ONCE = 25


def join(code: str, player: Player) -> int:
    return perform(room_id(code), lambda room: arrivals.join(room, Person.of(player))).require_seat(player.pk)


def decline(code: str, player: Player) -> None:
    perform(room_id(code), lambda room: seating.decline(room, player.pk))


def cancel(code: str, player: Player) -> None:
    perform(room_id(code), lambda room: voting.call_off(room, player.pk))


def refresh_player(player: Player) -> None:
    """Show a new name, or a guest's having signed up. A finished room that nobody watches reads it when opened."""
    watched = filter(this_process().is_watched, _finished_rooms_of(player))
    for shown_id in [*_open_rooms_of(player), *watched]:
        perform(shown_id, lambda room: seating.reseat(room, player.pk, Person.of(player)))


def withdraw_player(player: Player) -> None:
    """Resign, leave or decline every unfinished room."""

    def withdraw(room: RoomState) -> RoomState:
        if room.seat_of(player.pk) is None:
            return seating.decline(room, player.pk)
        return leaving.resign(room, player.pk)

    for open_id in _open_rooms_of(player):
        try:
            perform(open_id, withdraw)
        except Refusal as refusal:
            # The match may have ended meanwhile, which is as good.
            if refusal.code != "illegal":
                raise


def hand_over(guest: Player, account: Player) -> None:
    """Give a guest's seats, results and chat to an account, except in rooms where that already has a seat.

    If it is cut short, doing it again finishes it.
    """

    def reseat(room: RoomState) -> RoomState:
        return seating.reseat(room, guest.pk, Person.of(account))

    for open_id in _open_rooms_of(guest):
        room = perform(open_id, reseat)
        if room.is_unstarted and room.seat_of(guest.pk) not in (None, room.setup.host_seat):
            with suppress(Refusal):
                perform(open_id, lambda room: seating.leave(room, guest.pk))
    _perform_in_batches(_finished_rooms_of(guest), reseat)
    with transaction.atomic():
        scores.hand_over(guest.pk, account.pk)
        ChatLine.objects.filter(author=guest).update(author=account)
        _copy_blocks(guest, account)


def _perform_in_batches(room_ids: list[int], action: Action) -> None:
    for start in range(0, len(room_ids), _HANDED_OVER_AT_ONCE):
        loaded = {each: load_room(each) for each in room_ids[start : start + _HANDED_OVER_AT_ONCE]}
        try:
            results = commit([Job(each, action) for each in loaded], loaded.get)
        except Outage:
            raise unavailable() from None
        for result in results:
            result.unwrap()


def _copy_blocks(guest: Player, account: Player) -> None:
    pairs = PlayerBlock.objects.filter(Q(blocker=guest) | Q(blocked=guest)).values_list("blocker", "blocked")
    moved = [[account.pk if one == guest.pk else one for one in pair] for pair in pairs]
    blocks = [PlayerBlock(blocker_id=blocker, blocked_id=blocked) for blocker, blocked in moved if blocker != blocked]
    PlayerBlock.objects.bulk_create(blocks, ignore_conflicts=True)


def _open_rooms_of(player: Player) -> list[int]:
    seats = Seat.objects.filter(Q(player=player, is_open=True) | Q(invited=player))
    return list(seats.order_by("room").values_list("room", flat=True))


def _finished_rooms_of(player: Player) -> list[int]:
    return list(Seat.objects.filter(player=player, is_open=False).order_by("room").values_list("room", flat=True))
