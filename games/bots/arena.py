"""Matches between bots. The arena measures their strength on seeded deals that each plays from both sides."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from random import Random
from statistics import fmean, stdev
from typing import Any, NamedTuple

from games.bots.choice import choose_move, exact_move, seed_for
from games.bots.knowledge import points_now
from games.bots.levels import LEVELS
from games.bots.margins import Z_95, margin
from games.bots.review import review_round, summarise
from games.engine.catalog import make_rules
from games.engine.match import Match, set_deal
from games.engine.options import Options
from games.engine.records import write_record
from games.engine.rules import Rules, Scores
from games.engine.shuffle import Deal, chained_secret
from games.engine.tiles import DONE, Move, weight
from games.engine.view import SeatView, seat_view

PLAYERS = (*LEVELS, "greedy")


class Interval(NamedTuple):
    """An estimate, and the bounds of its 95% interval."""

    value: float
    low: float
    high: float


@dataclass
class Tally:
    """How one player fared. Each list has an entry for each match, and neighbouring matches share their deals."""

    wins: list[float] = field(default_factory=list)
    margins: list[float] = field(default_factory=list)
    choices: int = 0
    cpu_seconds: float = 0.0
    longest_cpu_seconds: float = 0.0
    luck: list[float] = field(default_factory=list)
    play: list[float] = field(default_factory=list)
    costs: list[float] = field(default_factory=list)
    mistakes: list[float] = field(default_factory=list)


def greedy_move(view: SeatView) -> Move:
    """The baseline player: it takes the most points now, or else plays its heaviest tile."""
    if len(view.legal) == 1:
        return view.legal[0]
    plays = [move for move in view.legal if move != DONE]
    return max(plays, key=lambda move: (points_now(view, move), weight(move.partition("@")[0])))


def random_deal(match: Match, random: Random) -> Deal:
    tiles = match.next_tiles()
    return Deal(tuple(random.sample(tiles, len(tiles))), tuple(random.sample(tiles, match.rules.seats)))


def play_match(rules: Rules[Any], choose: Callable[[SeatView], Move], deals: Random) -> Match:
    match = Match(rules)
    while match.phase != "finished":
        if match.turn is None:
            match = match.deal(random_deal(match, deals))
        else:
            match = match.play(match.legal[0] if len(match.legal) == 1 else choose(seat_view(match, match.turn)))
    return match


def play_set_match(variant: str, options: Options, secret: str, levels: Sequence[str]) -> Scores:
    """The totals of these bots, one in each seat, on the deals that follow from a secret."""
    match = Match(make_rules(variant, len(levels), options))
    while match.phase != "finished":
        match, secret = match.deal(set_deal(match, secret)), chained_secret(secret)
        while (seat := match.turn) is not None:
            match = match.play(exact_move(seat_view(match, seat), levels[seat], seed_for(match)))
    return match.scores


class Arena:
    """The first player takes one side and the second all the others. Each deal is played with the first on each side.

    With `review_effort`, every match is reviewed too.
    """

    def __init__(
        self, rules: Rules[Any], players: tuple[str, str], seed: int, effort: float = 1.0, review_effort: float = 0.0
    ) -> None:
        self.rules = rules
        self.players = players
        self.seed = seed
        self.effort = effort
        self.review_effort = review_effort
        self.tallies = (Tally(), Tally())

    def play(self, matches: int) -> Iterator[Match]:
        """Play at least this many matches. The count is rounded up so that the last deal is played from every side."""
        for deal in range(math.ceil(matches / len(self.rules.sides))):
            for side in self.rules.sides:
                yield self._play_from(side, deal)

    @property
    def played(self) -> int:
        return len(self.tallies[0].wins)

    def report(self) -> str:
        lines = []
        for name, tally in zip(self.players, self.tallies, strict=True):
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
            lines += [name, *(f"  {label:<18}{text}" for label, text in rows.items())]
        return "\n".join(lines)

    def mean(self, values: Sequence[float]) -> Interval:
        """Matches on the same deals are not independent, so the interval comes from the mean of each such group."""
        size = len(self.rules.sides)
        groups = [fmean(values[start : start + size]) for start in range(0, len(values), size)]
        error = Z_95 * stdev(groups) / math.sqrt(len(groups)) if len(groups) > 1 else math.inf
        return Interval(fmean(groups), fmean(groups) - error, fmean(groups) + error)

    def _play_from(self, side: tuple[int, ...], deal: int) -> Match:
        seeds = Random(f"{self.seed} moves {deal} {side}")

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

    def _timed_move(self, player: int, view: SeatView, seed: int) -> Move:
        name, tally = self.players[player], self.tallies[player]
        started = time.process_time()
        move = self._move_of(name, view, seed)
        seconds = time.process_time() - started
        tally.choices += 1
        tally.cpu_seconds += seconds
        tally.longest_cpu_seconds = max(tally.longest_cpu_seconds, seconds)
        return move

    def _move_of(self, name: str, view: SeatView, seed: int) -> Move:
        """No time cap applies, so that a busy machine cannot change the result."""
        if name == "greedy":
            return greedy_move(view)
        return choose_move(view, name, seed, self.effort, time_cap=math.inf)

    def _review(self, match: Match, seed: int) -> list[dict[str, Any]]:
        record = write_record(match)
        rounds = [review_round(record, number, seed, self.review_effort) for number in range(1, len(match.rounds) + 1)]
        seats: list[dict[str, Any]] = summarise(record, rounds)["seats"]
        return seats


def _points(interval: Interval) -> str:
    return "{:.1f} ({:.1f} to {:.1f})".format(*interval)


def win_rate(wins: Sequence[float]) -> Interval:
    """Wilson's interval, which stays valid near 100%.

    It treats the matches as independent, so it is wider than the mirrored deals would justify.
    """
    count, rate = len(wins), fmean(wins)
    pull = Z_95**2 / count
    centre = (rate + pull / 2) / (1 + pull)
    error = math.sqrt(pull * rate * (1 - rate) + pull**2 / 4) / (1 + pull)
    return Interval(rate, max(0.0, centre - error), min(1.0, centre + error))
