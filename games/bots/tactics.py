"""What a bot knows of a family of games without looking ahead."""

import json
from abc import ABC, abstractmethod
from collections.abc import Hashable
from functools import cache, partial
from pathlib import Path
from typing import Any

from games.bots.knowledge import Knowledge
from games.engine.rules import Position
from games.engine.tiles import PIPS, Hand, Move, tile_of

Features = dict[str, float]

WEIGHTS_FILE = Path(__file__).with_name("weights.json")


@cache
def fitted_weights() -> dict[str, dict[str, Features]]:
    """Points for each unit of each feature, by game and by standing in the race. `tuning` writes them."""
    weights: dict[str, dict[str, Features]] = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
    return weights


class Tactics(ABC):
    """One seat's tactics for one choice."""

    game: str
    # Bots reckon in points of the size of a pip. This is how many of those one of the game's own is worth.
    scale = 1.0
    # In the search a move starts with its judged worth, counted as if it were the result of this many deals.
    judgement_deals = 15

    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge = knowledge
        self.view = view = knowledge.view
        own_side = knowledge.rules.side_of[view.seat]
        self.next_seat = (view.seat + 1) % len(view.hand_sizes)
        rivals = [size for seat, size in enumerate(view.hand_sizes) if seat not in own_side]
        # In some games a round goes on after a hand is empty.
        self.shortest_rival = min(filter(None, rivals), default=1)
        # Someone who will go out first wants to keep moving; someone who will not wants to block and shed pips.
        self.standing = "ahead" if len(view.hand) <= self.shortest_rival else "behind"

    @abstractmethod
    def habit(self, hand: Hand, table: Any, seat: int, legal: tuple[Move, ...]) -> Move:
        """A sound move from a glance at one's own hand. Every seat plays like this in a playout."""

    @abstractmethod
    def features(self, move: Move) -> Features:
        """What can be said for and against one of our moves."""

    @abstractmethod
    def effect(self, move: Move) -> Hashable:
        """Equal for moves that differ only in which of two like places they use."""

    @abstractmethod
    def search_steps(self) -> int:
        """How many moves of playouts this choice is worth."""

    def habit_at(self, position: Position[Any]) -> Move:
        seat = position.turn
        return self.habit(position.hands[seat], position.table, seat, position.legal)

    def evident_move(self) -> Move | None:
        """The move that every level makes, where there is one."""
        return None

    def own_habit(self) -> Move:
        return self.habit(self.view.hand, self.view.table, self.view.seat, self.view.legal)

    def options(self) -> dict[Move, Move]:
        """Each legal move, and the first one that has the same effect. A last tile has no effect but its points."""
        first: dict[Hashable, Move] = {}
        effect = self.effect if len(self.view.hand) > 1 else partial(self.knowledge.rules.points_for, self.view.table)
        return {move: first.setdefault(effect(move), move) for move in self.view.legal}

    def judge(self, move: Move) -> float:
        """A move's worth in points of margin. Only differences between moves mean anything."""
        features = self.features(move)
        return sum([weight * features[name] for name, weight in fitted_weights()[self.game][self.standing].items()])

    def judge_all(self) -> dict[Move, float]:
        """The worth of one move for each effect."""
        return {move: self.judge(move) for move, first in self.options().items() if move == first}


class PlainTactics(Tactics):
    """For a game that has no tactics of its own: take points and shed pips. It asks only what any rules can answer."""

    _SEARCH_STEPS = 3000
    _PER_PIP = 0.3

    def habit(self, hand: Hand, table: Any, seat: int, legal: tuple[Move, ...]) -> Move:
        return max(legal, key=partial(self._worth, table))

    def features(self, move: Move) -> Features:
        return {"points": self.knowledge.rules.points_for(self.view.table, move), "pips": _pips_of(move)}

    def effect(self, move: Move) -> Hashable:
        return move

    def search_steps(self) -> int:
        return self._SEARCH_STEPS

    def judge(self, move: Move) -> float:
        return self._worth(self.view.table, move)

    def _worth(self, table: Any, move: Move) -> float:
        return self.knowledge.rules.points_for(table, move) + self._PER_PIP * _pips_of(move)


def _pips_of(move: Move) -> int:
    return PIPS.get(tile_of(move) or "", 0)
