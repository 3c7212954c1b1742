"""Who has won how often, of the matches that the same people have finished together, in any game.

A party is a side's people. The sides with only bots are one party, whose name is empty. A lineup is the parties with
people: so seats, rules and bots that fill a table make no difference, while new partners start a new tally. One party
alone against bots has a lineup for each mix of levels.
"""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from games.models import LineupTally
from games.results.careers import Table
from games.results.writing import ADD, Upsert

BOTS = ""

_add_to_tallies = Upsert(LineupTally, ("lineup", "party"), wins=ADD, played=ADD)


class Lineup(NamedTuple):
    """`seats` holds each party's seats."""

    name: str
    seats: dict[str, list[int]]


def lineup_of(table: Table) -> Lineup:
    seats: dict[str, list[int]] = {}
    for score in table.scores:
        people = sorted(filter(None, (table.scores[seat].player_id for seat in table.side_of[score.seat])))
        seats.setdefault("+".join(map(str, people)), []).append(score.seat)
    parties = sorted(party for party in seats if party != BOTS)
    levels = sorted({table.scores[seat].bot for seat in seats.get(BOTS, ())}) if len(parties) < 2 else []
    return Lineup(" ".join([*parties, *levels]), seats)


def add(tables: Iterable[Table]) -> None:
    _count(tables, 1)


def take_back(tables: Iterable[Table]) -> None:
    """Subtract matches that are about to pass to another player."""
    _count(tables, -1)


def _count(tables: Iterable[Table], step: int) -> None:
    wins: Counter[tuple[str, str]] = Counter()
    played: Counter[tuple[str, str]] = Counter()
    for table in tables:
        lineup = lineup_of(table)
        for party, seats in lineup.seats.items():
            # A bot's win is its party's only where no person sat on that side.
            credited = [score for seat in seats if (score := table.scores[seat]).player_id or party == BOTS]
            wins[lineup.name, party] += step * any(score.won for score in credited)
            played[lineup.name, party] += step
    _add_to_tallies([(*key, wins[key], times) for key, times in played.items()])
