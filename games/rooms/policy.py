"""The kinds of room, and what each lets its people do. `permissions` applies that to a room as it stands."""

from typing import Literal, NamedTuple

from games.clock import SECOND

Kind = Literal["friendly", "paired"]


class Policy(NamedTuple):
    # Before the first deal, the host may fill and free seats, and people may change places.
    may_arrange: bool = True
    # Before the first deal, a seat may be given up. Otherwise leaving calls the room off.
    may_leave: bool = True
    # The table may end the match or replace someone by agreement, and a bot stands in for a leaver.
    may_vote: bool = True
    may_hint: bool = True
    may_watch: bool = True
    # How long the players have to come, where they did not choose each other.
    time_to_come: int | None = None


POLICIES: dict[str, Policy] = {
    "friendly": Policy(),
    "paired": Policy(may_arrange=False, may_leave=False, time_to_come=30 * SECOND),
}


def policy_for(kind: str, is_rated: bool = False) -> Policy:
    """Whatever the kind, a rated match is played out by those who began it."""
    return POLICIES[kind]._replace(may_vote=False) if is_rated else POLICIES[kind]
