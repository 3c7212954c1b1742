"""Actions of the waiting room, before the first deal."""

from typing import cast

from django.utils.translation import gettext_lazy as _

from games.base.refusals import Refusal
from games.bots.levels import Level, level_in
from games.engine.match import Match
from games.rooms.choices import Choices, check_clock, preset_key, settle_rules
from games.rooms.deals import deal_source
from games.rooms.events import InvitationDeclined, RulesChanged, SeatsChanged
from games.rooms.permissions import permit
from games.rooms.seats import Person, SeatState
from games.rooms.state import RoomState


def not_welcome() -> Refusal:
    """Someone who is barred and someone who is blocked get the same answer, so that a block stays secret."""
    return Refusal("forbidden", _("You cannot take a seat at this table, but you may watch."))


def join(room: RoomState, person: Person) -> RoomState:
    """Take the seat that is kept for this person, else the lowest free one."""
    if room.seat_of(person.id) is not None:
        return room
    if room.match.phase == "finished" and not room.match.rounds:
        raise Refusal("closed", _("This table is closed."))
    if person.id in room.setup.barred:
        raise not_welcome()
    number = room.seat_kept_for(person.id)
    if number is None:
        number = next((number for number, seat in enumerate(room.seats) if seat.is_free), None)
    if number is None:
        raise Refusal("full", _("Every seat is taken, but you may watch."))
    return room.occupy(number, room.seats[number]._replace(person=person, invited=None))


def decline(room: RoomState, player_id: int) -> RoomState:
    number = room.seat_kept_for(player_id)
    if number is None:
        return room
    room = room.noting(InvitationDeclined(player_id))
    return room.close("declined", number) if len(room.seats) == 2 else room.occupy(number, SeatState())


def leave(room: RoomState, player_id: int | None, hand_over: bool = False) -> RoomState:
    seat = permit(room, player_id, "leave")
    is_host = seat == room.setup.host_seat
    if not room.policy.may_arrange or (is_host and not hand_over):
        return room.close("cancelled", seat)
    if is_host:
        others = room.people_playing(but=seat)
        if not others:
            raise Refusal("illegal", _("Nobody else is here to be the host. Close the table instead."))
        room = room.change_setup(host_seat=others[0])
    return room.occupy(seat, SeatState())


def sit(room: RoomState, player_id: int | None, target: int) -> RoomState:
    seat = permit(room, player_id, "sit")
    if target == seat:
        return room
    other = _seat_at(room, target)
    if other.person or other.invited:
        raise Refusal("illegal", _("That seat is taken."))
    return _swapped(room, seat, target)


def swap(room: RoomState, player_id: int | None, one: int, other: int) -> RoomState:
    permit(room, player_id, "swap")
    return room if _seat_at(room, one) == _seat_at(room, other) else _swapped(room, one, other)


def _swapped(room: RoomState, one: int, other: int) -> RoomState:
    host_seat = {one: other, other: one}.get(room.setup.host_seat, room.setup.host_seat)
    swapped = room.with_seat(one, room.seats[other]).with_seat(other, room.seats[one])
    return swapped.change_setup(host_seat=host_seat).noting(SeatsChanged())


def add_bot(room: RoomState, player_id: int | None, target: int, level: str) -> RoomState:
    permit(room, player_id, "add_bot")
    if _seat_at(room, target).person:
        raise Refusal("illegal", _("That seat is taken."))
    return with_true_levels(room.occupy(target, SeatState(bot=level)))


def with_true_levels(room: RoomState) -> RoomState:
    """Give each bot the level at which it would play under the room's rules."""
    for number, seat in enumerate(room.seats):
        if seat.bot and (level := level_in(room.match.rules, cast("Level", seat.bot))) != seat.bot:
            room = room.change_seat(number, bot=level)
    return room


def remove(room: RoomState, player_id: int | None, target: int, bar: bool) -> RoomState:
    if target == permit(room, player_id, "remove"):
        raise Refusal("illegal", _("The host cannot be removed. Close the table instead."))
    seat = _seat_at(room, target)
    if seat.person and bar:
        room = room.change_setup(barred=[*room.setup.barred, seat.person.id])
    return room if seat.is_free else room.occupy(target, SeatState())


def start(room: RoomState, player_id: int | None) -> RoomState:
    """Drop the empty seats. Options that the host did not name follow the new number of seats."""
    permit(room, player_id, "start")
    came = sum(seat.is_taken for seat in room.seats)
    return room if came == len(room.seats) else with_choices(room.without_invitations(), {"seats": came})


def set_up(room: RoomState, player_id: int | None, choices: Choices) -> RoomState:
    permit(room, player_id, "setup")
    return _with_nobody_ready(with_choices(room, choices, player_id))


def with_one_more_seat(room: RoomState) -> RoomState:
    return _with_nobody_ready(with_choices(room, {"seats": len(room.seats) + 1}))


def with_choices(room: RoomState, choices: Choices, chooser: int | None = None) -> RoomState:
    old, seat_count = room.match.rules, choices.get("seats", len(room.seats))
    variant = choices.get("variant", old.variant)
    is_same_game = isinstance(variant, str) and variant.strip().lower() == old.variant
    options = choices.get("options", room.setup.chosen_options if is_same_game else None)
    rules, turn_seconds = (
        settle_rules(variant, seat_count, options),
        choices.get("turn_seconds", room.setup.turn_seconds),
    )
    check_clock(turn_seconds)
    is_unchanged = is_same_game and (rules.options == old.options or (options or {}) == room.setup.chosen_options)
    name = choices.get("rules_name", room.setup.rules_name if is_unchanged else None) or None
    if name != room.setup.rules_name:
        room = room.change_setup(rules_name=name, named_by=chooser if name else None)
    room = with_true_levels(_with_seat_count(room, rules.seats).with_match(Match(rules), RulesChanged()))
    return room.change_setup(chosen_options=dict(options or {}), preset=preset_key(rules), turn_seconds=turn_seconds)


def _with_seat_count(room: RoomState, count: int) -> RoomState:
    """To shrink the table, drop free seats and then bots, starting from the last seat. No person loses a place."""
    last_first = range(len(room.seats) - 1, -1, -1)
    spare = [number for number in last_first if room.seats[number].is_free]
    spare += [number for number in last_first if room.seats[number].bot]
    surplus = max(0, len(room.seats) - count)
    if surplus > len(spare):
        text = _("%(people)s people have a place here, so there cannot be fewer seats.")
        raise Refusal("illegal", text, people=len(room.seats) - len(spare))
    kept = [number for number in range(len(room.seats)) if number not in spare[:surplus]]
    seats = (*(room.seats[number] for number in kept), *[SeatState()] * (count - len(kept)))
    return room._replace(seats=seats).change_setup(host_seat=kept.index(room.setup.host_seat))


def _with_nobody_ready(room: RoomState) -> RoomState:
    """Make everyone say `ready` again, to a new commitment, because they had agreed to different rules or seats."""
    return room.change_every_seat(nonce=None)._replace(next_secret=deal_source().secret_after(room.next_secret))


def reseat(room: RoomState, player_id: int, person: Person) -> RoomState:
    """Give a player's seat to `person`: themselves under a new name, or the account that a guest has logged in to."""
    is_new_here = person.id != player_id
    if is_new_here and room.has_place_for(person.id):
        return room
    if (seat := room.seat_of(player_id)) is not None:
        return room.occupy(seat, room.seats[seat]._replace(person=person))
    if (seat := room.seat_kept_for(player_id)) is not None:
        return room.occupy(seat, room.seats[seat]._replace(invited=person))
    if (seat := room.seat_lent_by(player_id)) is not None:
        return room.occupy(seat, room.seats[seat]._replace(lent_by=person))
    return room


def _seat_at(room: RoomState, number: int) -> SeatState:
    if number not in range(len(room.seats)):
        raise Refusal("illegal", _("This table has no such seat."))
    return room.seats[number]
