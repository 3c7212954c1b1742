"""A network's opinion of every tile that could be laid in a batch of rounds."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from games.bots.master.line_rounds import LineRounds
from games.bots.master.line_sight import line_sight
from games.bots.master.network import Network
from games.bots.master.rounds import Plays, Rounds
from games.bots.master.sight import Sight
from games.bots.master.suits import NONE, Array
from games.bots.master.train_rounds import TrainRounds
from games.bots.master.train_sight import train_sight

NETWORKS = Path(__file__).with_name("networks")


class Opinion(NamedTuple):
    """Of plays, in the order of their rounds. `lead` is the mover's side's once the tile is down, and `worth` is
    the lead that it can expect at the round's end. `starts` has the index of each round's first play.
    """

    plays: Plays
    sight: Sight
    lead: Array
    worth: Array
    starts: Array

    def spread(self, by_round: Array) -> Array:
        """From a value for each round to that value for each of its plays."""
        return np.repeat(by_round, np.diff(self.starts, append=len(self.worth)))

    def best(self, worth: Array) -> Array:
        """The index of each round's best play, by this measure."""
        is_best = worth == self.spread(np.maximum.reduceat(worth, self.starts))
        best: Array = np.maximum.reduceat(np.arange(len(worth)) * is_best, self.starts)
        return best


class Turn:
    """The next move of every round. Those that are forced are filled in; `choices` are the plays of the others."""

    def __init__(self, rounds: Rounds) -> None:
        self._rounds = rounds
        self._places, self._showing = np.full((2, len(rounds)), NONE, np.int8)
        plays = rounds.plays()
        self.choose(plays)
        self.choices = plays.take(np.flatnonzero(np.bincount(plays.rounds)[plays.rounds] > 1))

    @property
    def has_choices(self) -> bool:
        return len(self.choices.rounds) > 0

    def choose(self, plays: Plays) -> None:
        self._places[plays.rounds], self._showing[plays.rounds] = plays.places, plays.showing

    def play(self) -> None:
        self._rounds.play(self._places, self._showing)


@cache
def trained_network(name: str) -> Network:
    return Network.load(NETWORKS / f"{name}.npz")


def opinion_of(network: Network, rounds: Rounds, plays: Plays) -> Opinion:
    after = rounds.take(plays.rounds)
    after.lay(plays.places, plays.showing)
    sight = sight_of(after)
    lead = after.leads(after.scores)[after.side, np.arange(len(after))]
    return Opinion(plays, sight, lead, lead + network.worth(sight), np.flatnonzero(np.diff(plays.rounds, prepend=NONE)))


def sight_of(rounds: Rounds) -> Sight:
    if isinstance(rounds, TrainRounds):
        return train_sight(rounds)
    assert isinstance(rounds, LineRounds)
    return line_sight(rounds)
