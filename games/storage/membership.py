"""Players coming to rooms and going from them, as pages and the API ask for it. Every function may raise Refusal."""

from contextlib import suppress
from functools import partial

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from games.base.refusals import Refusal, unavailable
from games.models import Player, Room, Seat
from games.results import scores
from games.rooms import admissions, leaving, playing, seating, voting
from games.rooms.seats import Person
from games.rooms.state import RoomState
from games.storage import arrivals
from games.storage.commit import Outage, RoomAction, commit, perform
from games.storage.finding import room_id
from games.storage.loading import load_room
from games.storage.process import this_process

# Moves wait while a batch of seats is merged, so the batch is small.
_MOVED_AT_ONCE = 10


def join(code: str, player: Player) -> int:
    return perform(room_id(code), lambda room: arrivals.join(room, Person.of(player))).require_seat(player.pk)


def say_ready(code: str, player: Player, commitment: str, nonce: str) -> None:
    perform(room_id(code), lambda room: playing.ready(room, player.pk, commitment, nonce))


def decline(code: str, player: Player) -> None:
    perform(room_id(code), lambda room: seating.decline(room, player.pk))


def cancel(code: str, player: Player) -> None:
    perform(room_id(code), lambda room: voting.call_off(room, player.pk))


def refresh_player(player: Player) -> None:
    """Show a new name or face, or a guest's signing up. A finished room that nobody watches reads it when opened."""
    watched = filter(this_process().is_watched, _finished_rooms_of(player))
    for shown_id in [*_open_rooms_of(player), *watched]:
        perform(shown_id, lambda room: seating.reseat(room, player.pk, Person.of(player)))


def withdraw_player(player: Player) -> None:
    """Resign, leave or decline every unfinished room."""

    def withdraw(room: RoomState) -> RoomState:
        if room.seat_of(player.pk) is None:
            return seating.decline(admissions.give_up_lent_seat(room, player.pk), player.pk)
        return leaving.resign(room, player.pk)

    for open_id in _open_rooms_of(player):
        try:
            perform(open_id, withdraw)
        except Refusal as refusal:
            # If the match has ended meanwhile, there is nothing left to resign.
            if refusal.code != "illegal":
                raise


def forget_a_rules_name(player_id: int) -> bool:
    """Take the name that this player gave the rules off one room. False if none is left."""
    named_id = Room.objects.filter(named_by=player_id).values_list("pk", flat=True).first()
    if named_id is not None:
        perform(named_id, lambda room: room.change_setup(rules_name=None, named_by=None))
    return named_id is not None


def shared_seats(guest: Player, heir: Player) -> QuerySet[Seat]:
    """The guest's seats in rooms where the heir has a place too."""
    return guest.seats.filter(_has_a_place(heir)).order_by()


def untangle_shared_rooms(guest: Player, heir: Player) -> None:
    """In the unfinished rooms where the two turn out to be one person, leave them one place if that can be done."""
    shared = Seat.objects.filter(_has_a_place(heir), room__in=_open_rooms_of(guest))
    for open_id in sorted(set(shared.values_list("room", flat=True))):
        with suppress(Refusal):
            perform(open_id, lambda room: admissions.as_one_person(room, guest.pk, heir.pk))


def move_some_seats(guest: Player, heir: Player, *, unfinished_only: bool = False) -> bool:
    """Give the heir a few of the guest's seats with their results, unfinished ones first. False if none is left.

    A room in which the heir has a place already is passed over.
    """
    seats = Seat.objects.filter(~_has_a_place(heir)).order_by("-room_id").values_list("room", flat=True)
    places = [Q(player=guest, is_open=True), Q(invited=guest), Q(lent_by=guest), Q(player=guest)]
    found = (list(seats.filter(place)[:_MOVED_AT_ONCE]) for place in places[: 3 if unfinished_only else None])
    room_ids = next(filter(None, found), None)
    if not room_ids:
        return False
    # Replay the rooms before locking them, so that the locks are held briefly.
    loaded = {each: load_room(each, this_process().snapshot(each)) for each in room_ids}
    reseat = partial(seating.reseat, player_id=guest.pk, person=Person.of(heir))
    with transaction.atomic():
        try:
            results = commit([RoomAction(each, reseat) for each in loaded], loaded.get)
        except Outage:
            raise unavailable() from None
        phases = [result.unwrap().match.phase for result in results]
        scores.move(guest.pk, heir.pk, room_ids)
        if "finished" in phases and not seats.filter(player=guest, is_open=False).exists():
            scores.finish_moving(guest.pk, heir.pk)
    return True


def note_device_let_in(player: Player) -> None:
    for open_id in _open_rooms_of(player):
        perform(open_id, lambda room: admissions.note_device_let_in(room, player.pk))


def _has_a_place(player: Player) -> Exists:
    """A subquery: whether the player has a place in the room of the outer query's seat."""
    place = Q(player=player) | Q(invited=player) | Q(lent_by=player)
    return Exists(Seat.objects.filter(place, room=OuterRef("room")))


def _open_rooms_of(player: Player) -> list[int]:
    seats = Seat.objects.filter(Q(player=player, is_open=True) | Q(invited=player) | Q(lent_by=player, is_open=True))
    return list(seats.order_by("room").values_list("room", flat=True))


def _finished_rooms_of(player: Player) -> list[int]:
    return list(Seat.objects.filter(player=player, is_open=False).order_by("room").values_list("room", flat=True))
