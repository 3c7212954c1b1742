"""Making a new room."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from games.base import clock
from games.base.names import new_code
from games.base.refusals import Refusal
from games.bots.levels import LEVELS
from games.engine.match import Match
from games.engine.rules import Rules
from games.models import Player, PlayerBlock
from games.results import scores
from games.rooms import seating, timing
from games.rooms.choices import check_clock, preset_key, settle_rules
from games.rooms.deals import deal_source
from games.rooms.events import Invited, RoomOpened
from games.rooms.seats import Person, SeatState
from games.rooms.setup import Setup
from games.rooms.state import RoomState
from games.storage.commit import commit_new
from games.storage.finding import is_taken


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
    rules_name: str = "",
) -> RoomState:
    """A room with the host in seat 0. Seat 1 is kept for `invited`."""
    rules = settle_rules(variant, seats, options)
    check_clock(turn_seconds)
    if not isinstance(bots, list | tuple) or any(level not in LEVELS for level in bots):
        raise Refusal("malformed", _("bots must be a list of levels: %(levels)s."), levels=", ".join(LEVELS))
    people = [SeatState(person=Person.of(host))]
    if invited:
        if invited.pk == host.pk or not invited.is_active or are_blocked(host.pk, invited.pk):
            raise Refusal("forbidden", _("That player is not available."))
        people.append(SeatState(invited=Person.of(invited)))
    empty = rules.seats - len(people) - len(bots)
    if empty < 0:
        raise Refusal("malformed", _("There are more bots than free seats."))
    setup = Setup(
        chosen_options=dict(options or {}), preset=preset_key(rules), turn_seconds=turn_seconds, is_public=bool(public)
    )
    if rules_name:
        setup = setup._replace(rules_name=rules_name, named_by=host.pk)
    return create_room(setup, rules, [*people, *[SeatState()] * empty, *(SeatState(bot=level) for level in bots)])


def are_blocked(one: int, other: int) -> bool:
    return PlayerBlock.objects.filter(Q(blocker=one, blocked=other) | Q(blocker=other, blocked=one)).exists()


def create_room(setup: Setup, rules: Rules[Any], seats: Sequence[SeatState], secret: str | None = None) -> RoomState:
    """Open a room of any kind. `secret` fixes the first deal's secret, for a kind whose deals are set."""
    return commit_new([new_room(setup, rules, seats, secret)])[0]


def new_room(setup: Setup, rules: Rules[Any], seats: Sequence[SeatState], secret: str | None = None) -> RoomState:
    """A room that is ready for `commit_new`."""
    now = clock.now()
    while is_taken(code := new_code()):
        pass
    secret = secret or deal_source().first_secret()
    room = RoomState(0, setup._replace(code=code), tuple(seats), Match(rules), 0, secret, None, now)
    room = scores.with_forecast(seating.with_true_levels(room), now)
    room = room.noting(RoomOpened(), *(Invited(seat.invited.id) for seat in seats if seat.invited))
    return room._replace(deadline=timing.deadline_for(room, now))
