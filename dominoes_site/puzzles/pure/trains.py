"""Lay the longest train: every opening chain that the engine allows is tried. No hidden tile bears on it."""

from random import Random
from typing import Any

from dominoes_site.puzzles.pure.proof import Moves, NoPuzzleError, Proof
from games.bots.knowledge import Knowledge
from games.engine.match import plain_move
from games.engine.rules import Position
from games.engine.tiles import tile_of
from games.engine.variants.mexican_train import MexicanTrain
from games.engine.view import SeatView

MOST_CHAINS = 500
SHORTEST = 4


class TrainProof(Proof):
    """The claim: no chain has more tiles than the solution, and any with as many has the same tiles.

    `reach` has every chain, with the length of the longest that begins with it.
    """

    def __init__(self, view: SeatView) -> None:
        knowledge = Knowledge(view, use_history=False)
        self.view, self._rules = view, knowledge.rules
        is_opening = isinstance(self._rules, MexicanTrain) and self._rules.is_laying_chains(view.table)
        if not is_opening or view.seat in view.movers:
            raise NoPuzzleError("it needs the start of an opening chain")
        self.reach: dict[Moves, int] = {}
        self._sequels: dict[Moves, Moves] = {}
        self.longest = self._extend(knowledge.sample(Random(0)), ())
        best = [chain for chain in self.reach if len(chain) == self.longest]
        if self.longest < SHORTEST or len({frozenset(chain) for chain in best}) > 1:
            raise NoPuzzleError("no one long train is best")
        self.solution, self.examined = best[0], len(self.reach) - 1
        self.ways = sum(not sequels for sequels in self._sequels.values())
        # The chain of someone who lays the heaviest tile that fits, each time.
        self.hasty: Moves = ()
        while sequels := self._sequels[self.hasty]:
            self.hasty += (plain_move(sequels),)
        self.has_trap = len(self.hasty) < self.longest

    def accepts(self, moves: Moves) -> bool:
        return moves in self.reach and len(moves) == self.longest

    def _extend(self, position: Position[Any], chain: Moves) -> int:
        if len(self._sequels) > MOST_CHAINS:
            raise NoPuzzleError("there are too many chains")
        if position.turn != self.view.seat or position.outcome:
            raise NoPuzzleError("the whole hand can be laid")
        self._sequels[chain] = sequels = tuple(filter(tile_of, position.legal))
        lengths = [self._extend(self._rules.play(position, move), (*chain, move)) for move in sequels]
        self.reach[chain] = max(lengths, default=len(chain))
        return self.reach[chain]
