"""The kinds of room, and what each lets its people do. `permissions` applies that to a room as it stands."""

from typing import Literal, NamedTuple

from games.base.clock import MINUTE, SECOND

Kind = Literal["friendly", "paired", "tournament", "daily", "lesson"]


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
    # Others depend on the result: nobody calls the match off, and whoever does not come to it in time loses it.
    gives_walkovers: bool = False
    may_rematch: bool = True
    # With no clock, whoever keeps the table waiting this long has left it.
    longest_silence: int | None = None
    # Otherwise the match is in nobody's history, tallies or boards.
    keeps_results: bool = True
    # The room is its player's only try, so it cannot be left, called off or played again.
    is_one_try: bool = False
    # Its deals are a lesson's, and it ends with them.
    is_lesson: bool = False

    @property
    def is_timed_before_the_deal(self) -> bool:
        return bool(self.time_to_come) or self.gives_walkovers


POLICIES: dict[str, Policy] = {
    "friendly": Policy(),
    "paired": Policy(may_arrange=False, may_leave=False, time_to_come=30 * SECOND),
    "tournament": Policy(
        may_arrange=False,
        may_leave=False,
        may_vote=False,
        may_hint=False,
        gives_walkovers=True,
        may_rematch=False,
        longest_silence=5 * MINUTE,
    ),
    "daily": Policy(
        may_arrange=False,
        may_leave=False,
        may_vote=False,
        may_hint=False,
        may_rematch=False,
        keeps_results=False,
        is_one_try=True,
    ),
    "lesson": Policy(
        may_arrange=False,
        may_leave=False,
        may_vote=False,
        may_hint=False,
        may_watch=False,
        may_rematch=False,
        keeps_results=False,
        is_lesson=True,
    ),
}


def policy_for(kind: str, is_rated: bool = False) -> Policy:
    """Whatever the kind, a rated match is played out by those who began it."""
    return POLICIES[kind]._replace(may_vote=False) if is_rated else POLICIES[kind]
