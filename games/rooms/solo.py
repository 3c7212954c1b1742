"""Which matches go into a player's record against the computer. docs/playing/results.md gives the reasons."""

from typing import Literal, cast

from games.bots.levels import LEVELS, Level
from games.rooms.kinds import FRIENDLY
from games.rooms.state import RoomState

FEWEST_ROUNDS = 3

Prospect = Literal["counts", "hinted"]


def level_at_stake(room: RoomState) -> Level | None:
    """The level of the weakest opponent, if one person plays a whole standard match against bots."""
    people = [number for number, seat in enumerate(room.seats) if not seat.bot or seat.person]
    if len(people) != 1 or room.setup.kind != FRIENDLY or not room.setup.preset:
        return None
    own, rounds = room.seats[people[0]], room.match.rules.rounds
    if not own.person or own.was_replaced or (rounds and rounds < FEWEST_ROUNDS):
        return None
    return min((cast("Level", seat.bot) for seat in room.opponents_of(people[0])), key=LEVELS.index)


def level_faced(room: RoomState) -> Level | None:
    """The level that a finished match counts against. Any loss counts, but a win must be played out and unshared."""
    level, match = level_at_stake(room), room.match
    if level is None:
        return None
    (seat,), winners = room.people_playing(), set(match.winners or ())
    is_outright = match.end is None and winners <= set(match.rules.side_of[seat])
    return level if seat not in winners or is_outright else None


def prospect(room: RoomState) -> Prospect | None:
    """Whether playing the match out and winning would count on the board, or would but for a hint."""
    if room.setup.was_hinted is None or level_at_stake(room) is None:
        return None
    if any(seat.is_for_bot_account for seat in room.seats):
        return None
    return "hinted" if room.setup.was_hinted else "counts"
