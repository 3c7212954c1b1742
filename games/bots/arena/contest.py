"""Two players' matches on seeded deals, and the report of them."""

import math
import random
import sys
import time
from collections.abc import Iterator, Sequence
from random import Random
from statistics import fmean
from typing import Any

from games.bots.arena.players import Function, find_player
from games.bots.arena.tally import Interval, Tally, grouped_mean, win_rate
from games.bots.margins import margin
from games.bots.matches import play_match
from games.bots.review import review_round, summarise
from games.engine.match import Match
from games.engine.records import write_record
from games.engine.rules import Rules
from games.engine.tiles import Move
from games.engine.view import SeatView


class Arena:
    """The first player takes one side and the second all the others. Each deal is played with the first on each side.

    A player is a bot's name, `MODULE:FUNCTION`, or a function from a view to a move. One that fails raises PlayerError.
    With `review_effort`, every match is reviewed too.
    """

    def __init__(
        self,
        rules: Rules[Any],
        players: tuple[str | Function, str | Function],
        seed: int,
        effort: float = 1.0,
        review_effort: float = 0.0,
    ) -> None:
        self.rules = rules
        self.players = tuple(map(find_player, players))
        self.seed = seed
        self.effort = effort
        self.review_effort = review_effort
        self.tallies = (Tally(), Tally())

    def play(self, matches: int) -> Iterator[Match]:
        """Play at least this many matches. The count is rounded up so that the last deal is played from every side."""
        sides = len(self.rules.sides)
        for number in range(1, math.ceil(matches / sides) * sides + 1):
            yield self.play_one(number)

    def play_one(self, number: int) -> Match:
        """Play the seed's match of this number, counted from 1. It does not depend on those before it."""
        deal, index = divmod(number - 1, len(self.rules.sides))
        side = self.rules.sides[index]
        seeds = Random(f"{self.seed} moves {deal} {side}")
        if any(player.function for player in self.players):
            _seed_shared_generators(f"{self.seed} functions {number}")

        def choose(view: SeatView) -> Move:
            return self._timed_move(int(view.seat not in side), view, seeds.getrandbits(64))

        match = play_match(self.rules, choose, Random(f"{self.seed} deals {deal}"))
        winners = match.winners or ()
        seats_of = (side, [seat for seat in range(self.rules.seats) if seat not in side])
        reviewed = self._review(match, seeds.getrandbits(64)) if self.review_effort else None
        for tally, seats in zip(self.tallies, seats_of, strict=True):
            tally.wins.append(sum(seat in winners for seat in seats) / len(winners))
            tally.margins.append(fmean(margin(self.rules, match.scores, seat) for seat in seats))
            if reviewed:
                lists = {"luck": tally.luck, "play": tally.play, "cost": tally.costs, "mistakes": tally.mistakes}
                for name, values in lists.items():
                    values.append(fmean(reviewed[seat][name] for seat in seats))
        return match

    @property
    def played(self) -> int:
        return len(self.tallies[0].wins)

    def report(self) -> str:
        lines = []
        for player, tally in zip(self.players, self.tallies, strict=True):
            milliseconds = 1000 * tally.cpu_seconds / max(1, tally.choices)
            rows = {
                "wins": "{:.1%} ({:.1%} to {:.1%})".format(*win_rate(tally.wins)),
                "margin a match": _points(self.mean(tally.margins)),
                "CPU a choice": f"{milliseconds:.1f} ms, at most {1000 * tally.longest_cpu_seconds:.0f} ms",
            }
            if self.review_effort:
                rows |= {
                    "luck a match": _points(self.mean(tally.luck)),
                    "play a match": _points(self.mean(tally.play)),
                    "cost a match": _points(self.mean(tally.costs)),
                    "mistakes a match": _points(self.mean(tally.mistakes)),
                }
            lines += [player.name, *(f"  {label:<18}{text}" for label, text in rows.items())]
        if (sides := len(self.rules.sides)) > 2:
            first = self.players[0].name
            lines.append(f"{first} has one side of {sides}, so an equal player would win {1 / sides:.1%}")
        return "\n".join(lines)

    def mean(self, values: Sequence[float]) -> Interval:
        return grouped_mean(values, len(self.rules.sides))

    def _timed_move(self, player: int, view: SeatView, seed: int) -> Move:
        started = time.process_time()
        move = self.players[player].move(view, seed, self.effort)
        self.tallies[player].add_choice(time.process_time() - started)
        return move

    def _review(self, match: Match, seed: int) -> list[dict[str, Any]]:
        record = write_record(match)
        rounds = [review_round(record, number, seed, self.review_effort) for number in range(1, len(match.rounds) + 1)]
        seats: list[dict[str, Any]] = summarise(record, rounds)["seats"]
        return seats


def _seed_shared_generators(seed: str) -> None:
    """A function that calls `random.choice` or `numpy.random.choice` then repeats its match too."""
    random.seed(seed)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(Random(seed).getrandbits(32))


def _points(interval: Interval) -> str:
    """One deal gives no interval."""
    return ("{:.1f} ({:.1f} to {:.1f})" if math.isfinite(interval.low) else "{:.1f}").format(*interval)
