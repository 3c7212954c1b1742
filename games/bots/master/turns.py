"""One move in each of many rounds, as the network would choose it."""

from typing import Any

import numpy as np

from games.bots.margins import margin, match_result
from games.bots.master.features import features_of, leads_of
from games.bots.master.network import WORTH, Network
from games.bots.master.rounds import Rounds
from games.bots.master.suits import Array
from games.engine.rules import Position, Rules

# When a round settles the match, winning it is worth this many typical rounds more, and losing it this many less.
_FOR_THE_MATCH = 1.5


class Turn:
    """Every distinct move of every round, made and valued. The moves are in the order of their rounds.

    `values` has the network's outputs plus the mover's lead, so it says where the round will end. A move that is the
    only one is not valued: `weighed` lists the others, and `features` and `leads` are for those.
    """

    def __init__(self, network: Network, rounds: Rounds) -> None:
        self.moves, self.counts = rounds.choices()
        self.starts = self.counts.cumsum() - self.counts
        self.after = rounds.after(self.spread(np.arange(len(rounds))), self.moves)
        self.weighed = np.flatnonzero(self.spread(self.counts > 1))
        self.values = np.zeros((2, len(self.moves)), np.float32)
        if len(self.weighed):
            weighed = self.after.take(self.weighed)
            self.features, self.leads = features_of(weighed, network.unit), leads_of(weighed)
            self.values[:, self.weighed] = self.leads + network.predict(self.features)

    def spread(self, by_round: Array) -> Array:
        """Repeat each round's value once for each of its moves."""
        return np.repeat(by_round, self.counts)

    def best(self, noise: Array | float = 0.0) -> Array:
        """The index of each round's best move, once `noise` is added to their worth."""
        worth = self.values[WORTH] + noise
        is_best = worth == self.spread(np.maximum.reduceat(worth, self.starts))
        best: Array = np.maximum.reduceat(np.arange(len(worth)) * is_best, self.starts)
        return best

    def chances(self, temperature: float) -> Array:
        """The chance of each move, if one that is `temperature` points worse is e times rarer."""
        worth = self.values[WORTH]
        odds = np.exp((worth - self.spread(np.maximum.reduceat(worth, self.starts))) / temperature)
        chances: Array = odds / self.spread(np.add.reduceat(odds, self.starts))
        return chances


def final_values(rules: Rules[Any], ended: Position[Any], number: int, seat: int, unit: float) -> tuple[float, float]:
    """What the network's outputs should have foreseen, for a round that is over."""
    lead = margin(rules, ended.scores, seat)
    return lead, lead + _FOR_THE_MATCH * unit * match_result(rules, number, ended.scores, seat)
