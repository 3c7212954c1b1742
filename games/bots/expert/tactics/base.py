"""The interface of a game's tactics, a default for games that have none, and features that several games share."""

import json
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any, ClassVar

from games.bots.knowledge import Knowledge, Tiles
from games.engine.rules import Position, Rules
from games.engine.tiles import HALVES, PIPS, SUITS, Hand, Move, pips_in, tile_of
from games.engine.view import SeatView

Features = dict[str, float]

WEIGHTS_FILE = Path(__file__).with_name("weights.json")


@cache
def fitted_weights() -> dict[str, dict[str, Features]]:
    """The points for each unit of each feature, by game and then by `Tactics.standing`. `tuning` writes them."""
    weights: dict[str, dict[str, Features]] = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
    return weights


class Tactics(ABC):
    """How one seat judges its moves at one turn. A subclass serves one family of games."""

    # The rules that this class is for.
    rules_class: ClassVar[type] = Rules
    # The key of its weights in `weights.json`.
    game: str
    # Bots count in points that are about the size of a pip. One of the game's own points is worth this many.
    scale = 1.0
    # The search gives a move's judged worth as much weight as the playouts of this many deals.
    judgement_deals = 15

    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge = knowledge
        self.rules = knowledge.rules
        self.view = view = knowledge.view
        own_side = self.rules.side_of[view.seat]
        self.next_seat = (view.seat + 1) % len(view.hand_sizes)
        rivals = [size for seat, size in enumerate(view.hand_sizes) if seat not in own_side]
        # In some games a round goes on after a hand is empty.
        self.shortest_rival = min(filter(None, rivals), default=1)
        # A seat that is ahead in the race to go out wants to keep playing. One that is behind wants to block and to
        # shed pips.
        self.standing = "ahead" if len(view.hand) <= self.shortest_rival else "behind"

    @classmethod
    def applies_to(cls, rules: Any, table: Any) -> bool:
        return isinstance(rules, cls.rules_class)

    @classmethod
    def obvious_move(cls, view: SeatView) -> Move | None:
        """The move that every level makes here, if there is one."""
        return None

    @abstractmethod
    def heuristic_move(self, position: Position[Any]) -> Move:
        """A quick, sound move for the seat on turn, which may look at no other hand. Playouts use it for every seat."""

    @abstractmethod
    def features(self, move: Move) -> Features:
        """Numbers that describe one of our moves. `judge` multiplies them by the fitted weights."""

    @abstractmethod
    def effect(self, move: Move) -> Hashable:
        """A key that is equal for moves which differ only in which of two equivalent places they use."""

    @abstractmethod
    def search_steps(self) -> int:
        """How many moves of playouts the expert may spend on this choice."""

    def own_heuristic_move(self) -> Move:
        return self.heuristic_move(self.knowledge.placeholder)

    @cached_property
    def equivalents(self) -> dict[Move, Move]:
        """Maps each legal move to the first with the same effect. For a hand's last tile, only its points matter."""
        first: dict[Hashable, Move] = {}
        effect = self.effect if len(self.view.hand) > 1 else partial(self.rules.points_for, self.view.table)
        return {move: first.setdefault(effect(move), move) for move in self.view.legal}

    @property
    def distinct_moves(self) -> list[Move]:
        """One legal move for each effect."""
        return list(dict.fromkeys(self.equivalents.values()))

    def judge(self, move: Move) -> float:
        """A move's worth in points of margin. Only differences between moves mean anything."""
        features = self.features(move)
        return sum([weight * features[name] for name, weight in fitted_weights()[self.game][self.standing].items()])

    @cached_property
    def judged(self) -> dict[Move, float]:
        """The worth of each distinct move."""
        return {move: self.judge(move) for move in self.distinct_moves}


class PlainTactics(Tactics):
    """For a game with no tactics of its own: take points and shed pips. It uses only the `Rules` interface."""

    _SEARCH_STEPS = 3000
    _PER_PIP = 0.3

    def heuristic_move(self, position: Position[Any]) -> Move:
        return max(position.legal, key=partial(self._worth, position.table))

    def features(self, move: Move) -> Features:
        return {"points": self.rules.points_for(self.view.table, move), "pips": _pips_of(move)}

    def effect(self, move: Move) -> Hashable:
        return move

    def search_steps(self) -> int:
        return self._SEARCH_STEPS

    def judge(self, move: Move) -> float:
        return self._worth(self.view.table, move)

    def _worth(self, table: Any, move: Move) -> float:
        return self.rules.points_for(table, move) + self._PER_PIP * _pips_of(move)


def _pips_of(move: Move) -> int:
    return PIPS.get(tile_of(move) or "", 0)


def tiles_with(numbers: Iterable[int]) -> Tiles:
    return frozenset().union(*[SUITS[number] for number in numbers])


def hand_shape(hand: Hand, open_numbers: set[int]) -> Features:
    """Features for how well a hand's tiles connect.

    The hand is treated as a graph whose vertices are numbers and whose edges are tiles. A cluster is a connected part
    of it, and is stranded if none of its numbers is open. A number that occurs an odd number of times must end a run.
    """
    clusters: list[set[int]] = []
    odd: set[int] = set()
    for tile in hand:
        high, low = HALVES[tile]
        joined = {high, low}
        if high != low:
            odd ^= joined
        for cluster in [cluster for cluster in clusters if high in cluster or low in cluster]:
            clusters.remove(cluster)
            joined |= cluster
        clusters.append(joined)
    stranded = [cluster for cluster in clusters if cluster.isdisjoint(open_numbers)]
    stranded_tiles = tiles_with(set().union(*stranded)).intersection(hand)
    return {
        "suits_held": sum(map(len, clusters)),
        "odd_numbers": len(odd),
        "odd_numbers_open": len(odd & open_numbers),
        "stranded_clusters": len(stranded),
        "stranded": len(stranded_tiles),
        "stranded_pips": pips_in(stranded_tiles),
    }
