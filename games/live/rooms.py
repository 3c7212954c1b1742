"""The write path as pages and the API use it. Every function may raise Refusal."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games import limits
from games.bots.levels import LEVELS
from games.live import leaving, seating, standings
from games.live.commit import perform
from games.live.hub import hub
from games.live.opening import are_blocked, create_room, preset_key, settle_rules
from games.live.state import Person, RoomState, SeatState, Setup
from games.live.store import load_room
from games.models import Block, ChatLine, MatchScore, Player, Room, Seat
from games.names import CODE_LENGTH, clean_code
from games.refusals import Refusal, no_such_room

SHORTEST_TURN = 5
LONGEST_TURN = 10 * 365 * 24 * 60 * 60


def open_room(
    host: Player,
    variant: object,
    *,
    options: Any = None,
    seats: object = 2,
    bots: Sequence[str] = (),
    turn_seconds: int | None = None,
    public: bool = False,
    invited: Player | None = None,
    opponent: Player | None = None,
) -> RoomState:
    """A room with the host in seat 0. Seat 1 is kept for `invited`, or given at once to a paired `opponent`."""
    rules = settle_rules(variant, seats, options)
    if turn_seconds is not None and not (type(turn_seconds) is int and SHORTEST_TURN <= turn_seconds <= LONGEST_TURN):
        message = _("turn_seconds must be a whole number from %(least)s to %(most)s, or null for no clock.")
        raise Refusal("malformed", message, least=SHORTEST_TURN, most=LONGEST_TURN)
    if not isinstance(bots, list | tuple) or any(level not in LEVELS for level in bots):
        raise Refusal("malformed", _("bots must be a list of levels: %(levels)s."), levels=", ".join(LEVELS))
    people = [SeatState(person=Person.of(host))]
    if other := invited or opponent:
        if other.pk == host.pk or not other.is_active or are_blocked(host.pk, other.pk):
            raise Refusal("forbidden", _("That player is not available."))
        people.append(SeatState(invited=Person.of(other)) if invited else SeatState(person=Person.of(other)))
    empty = rules.seats - len(people) - len(bots)
    if empty < 0:
        raise Refusal("malformed", _("There are more bots than free seats."))
    setup = Setup(
        code="",
        chosen_options=dict(options or {}),
        preset=preset_key(rules),
        turn_seconds=turn_seconds,
        is_public=bool(public),
        is_paired=opponent is not None,
        is_rated=False,
        host_seat=0,
        barred=[],
        rematch=None,
    )
    return create_room(setup, rules, [*people, *[SeatState()] * empty, *(SeatState(bot=level) for level in bots)])


def room_id(code: str, address: str | None = None, player_id: int | None = None) -> int:
    """The room for a code as someone typed it. Given their address, wrong codes count towards its limit."""
    code, guesser = clean_code(code), limits.address_key(address)
    if address:
        try:
            limits.CODE_GUESSES.check(guesser)
        except Refusal:
            # Someone else's guessing at the same address must not keep a player from their own table.
            if not (player_id and Seat.objects.filter(player=player_id, room__code=code).exists()):
                raise
    found = Room.objects.filter(code=code).values_list("pk", flat=True).first() if len(code) == CODE_LENGTH else None
    if found is None:
        if address:
            limits.CODE_GUESSES.spend(guesser)
        raise no_such_room()
    return found


def room_state(code: str, address: str | None = None, player_id: int | None = None) -> RoomState:
    found = room_id(code, address, player_id)
    return load_room(found, hub.snapshot(found))


def requested_room(request: HttpRequest, code: str) -> RoomState:
    """The room that a page's visitor, or the API's caller, has asked for."""
    caller = getattr(request, "auth", None) or request.user
    return room_state(code, request.META.get("REMOTE_ADDR"), caller.pk)


def join(code: str, player: Player) -> int:
    return perform(room_id(code), lambda room: seating.join(room, Person.of(player))).require_seat(player.pk)


def decline(code: str, player: Player) -> None:
    perform(room_id(code), lambda room: seating.decline(room, player.pk))


def cancel(code: str, player: Player) -> None:
    perform(room_id(code), lambda room: leaving.call_off(room, player.pk))


def refresh_player(player: Player) -> None:
    """Show a new name, or a guest's having signed up, at the player's tables."""
    for open_id in _open_rooms_of(player):
        perform(open_id, lambda room: seating.reseat(room, player.pk, Person.of(player)))
    _touch(Room.objects.filter(seats__player=player).exclude(finished_at=None))


def withdraw_player(player: Player) -> None:
    """Resign, leave or decline every unfinished room."""

    def withdraw(room: RoomState) -> RoomState:
        return seating.decline(room, player.pk) if room.seat_of(player.pk) is None else leaving.resign(room, player.pk)

    for open_id in _open_rooms_of(player):
        try:
            perform(open_id, withdraw)
        except Refusal as refusal:
            # The match may have ended meanwhile, which is as good.
            if refusal.code != "illegal":
                raise


def hand_over(guest: Player, account: Player) -> None:
    """Give a guest's seats, results and chat to an account, except in rooms where that already has a seat."""
    for open_id in _open_rooms_of(guest):
        room = perform(open_id, lambda room: seating.reseat(room, guest.pk, Person.of(account)))
        if room.is_unstarted and room.seat_of(guest.pk) not in (None, room.setup.host_seat):
            with suppress(Refusal):
                perform(open_id, lambda room: seating.leave(room, guest.pk))
    with transaction.atomic():
        Player.objects.lock([guest.pk, account.pk])
        finished = Room.objects.filter(seats__player=guest).exclude(finished_at=None).exclude(seats__player=account)
        room_ids = list(finished.values_list("pk", flat=True))
        Seat.objects.filter(player=guest, room__in=room_ids).update(player=account)
        MatchScore.objects.filter(player=guest, room__in=room_ids).update(player=account)
        _touch(Room.objects.filter(pk__in=room_ids))
        standings.recount([guest.pk, account.pk])
        ChatLine.objects.filter(author=guest).update(author=account)
        pairs = Block.objects.filter(Q(blocker=guest) | Q(blocked=guest)).values_list("blocker", "blocked")
        moved = [[account.pk if one == guest.pk else one for one in pair] for pair in pairs]
        blocks = [Block(blocker_id=blocker, blocked_id=blocked) for blocker, blocked in moved if blocker != blocked]
        Block.objects.bulk_create(blocks, ignore_conflicts=True)


def _open_rooms_of(player: Player) -> list[int]:
    seats = Seat.objects.filter(Q(player=player, is_open=True) | Q(invited=player))
    return list(seats.order_by("room").values_list("room", flat=True))


def _touch(rooms: QuerySet[Room]) -> None:
    """Outdate every snapshot of finished rooms whose people have changed, without replaying each."""
    rooms.update(rev=F("rev") + 1)
