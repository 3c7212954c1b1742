"""The proof for "Lay the longest train", which tries every opening chain. The hidden tiles play no part in it."""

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
    """Proves that no chain has more tiles than the solution, and that any with as many has the same tiles.

    `reach` maps every chain to the length of the longest chain that begins with it.
    """

    def __init__(self, view: SeatView) -> None:
        knowledge = Knowledge(view, use_history=False)
        self.view, self._rules = view, knowledge.rules
        is_opening = isinstance(self._rules, MexicanTrain) and self._rules.is_laying_chains(view.table)
        if not is_opening or view.seat in view.movers:
            raise NoPuzzleError("it needs the start of an opening chain")
        self.reach: dict[Moves, int] = {}
        self._next_moves: dict[Moves, Moves] = {}
        self.longest = self._extend(knowledge.sample(Random(0)), ())
        best = [chain for chain in self.reach if len(chain) == self.longest]
        if self.longest < SHORTEST or len({frozenset(chain) for chain in best}) > 1:
            raise NoPuzzleError("no one long train is best")
        self.solution, self.examined = best[0], len(self.reach) - 1
        # This is the chain that results from always laying the heaviest tile that fits.
        self.hasty: Moves = ()
        while next_moves := self._next_moves[self.hasty]:
            self.hasty += (plain_move(next_moves),)
        self.has_trap = len(self.hasty) < self.longest

    def accepts(self, moves: Moves) -> bool:
        return moves in self.reach and len(moves) == self.longest

    def _extend(self, position: Position[Any], chain: Moves) -> int:
        if len(self._next_moves) > MOST_CHAINS:
            raise NoPuzzleError("there are too many chains")
        if position.turn != self.view.seat or position.outcome:
            raise NoPuzzleError("the whole hand can be laid")
        self._next_moves[chain] = next_moves = tuple(filter(tile_of, position.legal))
        lengths = [self._extend(self._rules.play(position, move), (*chain, move)) for move in next_moves]
        self.reach[chain] = max(lengths, default=len(chain))
        return self.reach[chain]
