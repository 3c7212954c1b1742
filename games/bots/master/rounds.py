"""Many rounds played in step on the engine, with what a careful player would remember of each."""

from collections.abc import Hashable, Sequence
from copy import copy
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from games.bots.master import suits
from games.bots.master.suits import BIT, NONE, Array
from games.bots.master.tables import Tables
from games.engine.match import points_of_move
from games.engine.rules import Position, Rules
from games.engine.tiles import DOUBLES, DRAW, HALVES, PASS, Move

_LAYS, _DRAWS, _PASSES, _STOPS = range(4)


class Choices(NamedTuple):
    """The distinct legal moves of every round, in the order of the rounds. `counts` says how many each round has."""

    moves: list[Move]
    counts: Array


class Rounds:
    """The engine's positions, and arrays whose last axis runs over them.

    `memory` is indexed by fact, number and seat. Its facts are the most tiles with that number that the seat could
    hold, and how often it has left the number showing, played on it, and played elsewhere while it was open.
    `scores` leaves out what the end of a round adds, since that would give away the other hands.
    """

    def __init__(self, rules: Rules[Any], positions: list[Position[Any]], numbers: Sequence[int]) -> None:
        """Rounds that have just been dealt, with their numbers in their matches."""
        self.rules, self.suit_count = rules, rules.highest + 1
        self.numbers = np.array(numbers)
        self._set_positions(positions)
        self.tables = Tables.of(rules, positions)
        self.unplayed = suits.from_hands(self.suit_count, list(map(rules.tiles, numbers)))
        self.sizes = np.array([list(map(len, position.hands)) for position in positions], np.int8).T.copy()
        self.scores = np.array([position.scores for position in positions], np.int16).T.copy()
        self.memory = np.zeros((4, *self.hands.shape), np.int8)
        self.memory[0] = self.sizes
        # These are the seat that made the last move, and whether it laid a double.
        self.movers, self.laid_double = np.zeros(len(positions), np.intp), np.zeros(len(positions), bool)

    def __len__(self) -> int:
        return len(self.positions)

    def turns(self) -> Array:
        return np.array([position.turn for position in self.positions], np.intp)

    def are_over(self) -> Array:
        return np.array([not position.legal for position in self.positions], bool)

    def choices(self) -> Choices:
        moves: list[Move] = []
        counts = []
        for position in self.positions:
            legal = position.legal
            distinct = legal if len(legal) < 2 else dict(zip(map(effect_of, legal), legal, strict=True)).values()
            moves += distinct
            counts.append(len(distinct))
        return Choices(moves, np.array(counts))

    def take(self, which: Array) -> "Rounds":
        """A copy of the rounds at these indexes."""
        taken = copy(self)
        for name, value in vars(self).items():
            if isinstance(value, np.ndarray):
                setattr(taken, name, value.take(which, axis=-1))
        taken.positions = list(map(self.positions.__getitem__, which.tolist()))
        taken.tables = self.tables.take(which)
        return taken

    def redealt(self, positions: list[Position[Any]]) -> "Rounds":
        """Copies of this single round, in which the hidden tiles lie as in each of these positions."""
        rounds = self.take(np.zeros(len(positions), np.intp))
        rounds._set_positions(positions)
        return rounds

    def with_table(self, table: Any, legal: tuple[Move, ...]) -> "Rounds":
        rounds = copy(self)
        rounds.positions = [position._replace(table=table, legal=legal) for position in self.positions]
        rounds.tables = Tables.of(self.rules, rounds.positions)
        return rounds

    def after(self, which: Array, moves: Sequence[Move]) -> "Rounds":
        """The rounds at these indexes, each with one move made."""
        rounds = self.take(which)
        rounds._play(moves)
        return rounds

    def _set_positions(self, positions: list[Position[Any]]) -> None:
        self.positions = positions
        hands = [position.hands[seat] for seat in range(self.rules.seats) for position in positions]
        self.hands = suits.from_hands(self.suit_count, hands).reshape(self.suit_count, -1, len(positions))

    def _play(self, moves: Sequence[Move]) -> None:
        rules, before, each = self.rules, self.positions, np.arange(len(self))
        self.movers = movers = self.turns()
        self.positions = after = list(map(rules.play, before, moves))
        codes = b"".join(map(_codes(rules.seats).__getitem__, moves))
        kinds, high, low, covered, trains = np.frombuffer(codes, np.int8).reshape(-1, 5).T.copy()
        if rules.surface == "trains":
            covered = np.where(trains == NONE, covered, suits.pick(self.tables.train_ends, trains.clip(0).astype(int)))
        lays, draws = kinds == _LAYS, kinds == _DRAWS
        for row in np.flatnonzero(draws).tolist():
            high[row], low[row] = HALVES[after[row].hands[before[row].turn][-1]]
        tile = suits.one_tile(self.suit_count, high, low)
        self.hands[:, movers, each] ^= tile
        self.unplayed ^= tile * lays
        self.sizes[movers, each] += draws.astype(np.int8) - lays
        self.laid_double = lays & (high == low)
        self._remember(kinds, (tile > 0) & lays, covered)
        for row, (old, new) in enumerate(zip(before, after, strict=True)):
            if new.scores is not old.scores and (points := points_of_move(old, new)):
                for seat in rules.side_of[old.turn]:
                    self.scores[seat, row] += points
        self.tables = Tables.of(rules, after)

    def _remember(self, kinds: Array, is_on_tile: Array, covered: Array) -> None:
        memory = suits.pick(self.memory, self.movers)
        may_hold, has_shown, has_covered, has_left = memory
        was_open = suits.as_flags(self.suit_count, self.tables.open_numbers(self.movers))
        is_covered = suits.as_flags(self.suit_count, BIT.take(covered))
        may_hold *= ~(was_open & ((kinds == _DRAWS) | (kinds == _PASSES)))
        may_hold += kinds == _DRAWS
        np.minimum(may_hold - is_on_tile, suits.pick(self.sizes, self.movers), out=may_hold)
        has_shown += is_on_tile & (~is_covered | self.laid_double)
        has_covered += is_covered
        has_left += was_open & ~is_covered & (kinds == _LAYS)
        self.memory[:, :, self.movers, np.arange(len(self))] = memory


@cache
def effect_of(move: Move) -> Hashable:
    """A key that is equal for moves which lay one tile on different plain ends of one number."""
    tile, _, place = move.partition("@")
    return f"{tile}@{_shared_number(tile, place)}" if place in HALVES and place not in DOUBLES else move


def _shared_number(tile: str, place: str) -> int:
    return min(set(HALVES[tile]).intersection(HALVES[place]), default=NONE)


class _Codes(dict[Move, bytes]):
    """For each move: its kind, the tile's numbers, and the number or else the train on which it is laid."""

    def __init__(self, seats: int) -> None:
        self._seats = seats

    def __missing__(self, move: Move) -> bytes:
        tile, _, place = move.partition("@")
        covered = train = NONE
        if place in HALVES:
            covered = _shared_number(tile, place)
        elif place:
            train = int(place[1:]) + self._seats * place.startswith("p")
        kind = _LAYS if tile in HALVES else {DRAW: _DRAWS, PASS: _PASSES}.get(move, _STOPS)
        self[move] = np.array([kind, *HALVES.get(tile, (NONE, NONE)), covered, train], np.int8).tobytes()
        return self[move]


_codes = cache(_Codes)
