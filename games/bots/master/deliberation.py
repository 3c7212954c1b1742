"""One choice of the master's: the network's first opinion, corrected by looking ahead in the deals that it believes."""

import math
import time
from random import Random
from typing import NamedTuple

import numpy as np

from games.bots.master.beliefs import Beliefs, believe
from games.bots.master.foresight import look_ahead
from games.bots.master.instinct import opinion_of, trained_network
from games.bots.master.rounds import Plays
from games.bots.master.suits import Array
from games.bots.master.viewing import as_seen
from games.bots.schooling import COURSES, course_for
from games.engine.errors import DominoesError
from games.engine.tiles import Move
from games.engine.view import SeatView

_MOST_RUNNERS = 4
# A move is looked at if the network puts it within so many doubts of the best.
_DOUBTS_OF_REACH = 2
_DEALS_BELIEVED, _DEALS_PLAYED = 320, 160
_FEWEST_DEALS = 12
# Beyond this, the cost of finding a hand's longest run grows steeply, so fewer deals are played.
_CHEAP_HAND = 7
_MOVES_READ = 24
_CHOICES_AHEAD = 2
# Points still count for this much beside the chance of winning, so that a match that is settled is played out well.
_POINTS_FOR_A_MATCH = 400
# Added to each pair's variance, so that a few quiet deals do not settle a choice.
_LEAST_VARIANCE = 4.0


class Gap(NamedTuple):
    """How much better one move is than another: in points with their standard error, and with the match in mind."""

    points: float
    error: float
    worth: float


class Measured(NamedTuple):
    """For each move, its outcome in each of the deals."""

    beliefs: Beliefs
    leads: dict[Move, Array]
    worths: dict[Move, Array]


class Deliberation:
    """`first_opinion` has the lead that the network expects at the round's end, after one move for each effect."""

    def __init__(self, view: SeatView) -> None:
        rounds = as_seen(view)
        name = course_for(rounds.rules)
        if name is None:
            raise DominoesError("the master has no network for these rules")
        self.view, self._course, self._network = view, COURSES[name], trained_network(name)
        self._located = {move: rounds.locate(move) for move in view.legal}
        firsts: dict[tuple[int, int], Move] = {}
        self._stands_for = {
            move: firsts.setdefault((rounds.standing_for(place), showing), move)
            for move, (place, showing) in self._located.items()
        }
        moves = list(firsts.values())
        worth = opinion_of(self._network, rounds, self._plays(moves)).worth
        self.first_opinion = dict(zip(moves, map(float, worth), strict=True))
        self._measured: Measured | None = None

    @property
    def favourite(self) -> Move:
        return max(self.first_opinion, key=self.first_opinion.__getitem__)

    def best(self, random: Random, effort: float, is_reading: bool = True, deadline: float = math.inf) -> Move:
        opinion, favourite = self.first_opinion, self.favourite
        ranked = sorted(opinion, key=opinion.__getitem__, reverse=True)[:_MOST_RUNNERS]
        runners = [
            move for move in ranked if opinion[favourite] - opinion[move] < _DOUBTS_OF_REACH * self._course.doubt
        ]
        endgame_hand = self._course.endgame_hand
        if len(runners) == 1 or (endgame_hand and min(self.view.hand_sizes) > endgame_hand):
            return favourite
        self.measure(runners, random, effort, is_reading, deadline)
        return max(runners, key=lambda move: self.gap(move, favourite).worth)

    def measure(
        self, moves: list[Move], random: Random, effort: float, is_reading: bool = True, deadline: float = math.inf
    ) -> None:
        """On fresh deals, unless there is too little effort or time for that to tell anything."""
        self._measured = None
        if self._course.endgame_hand:
            effort *= min(1.0, _CHEAP_HAND / max(self.view.hand_sizes)) ** 3
        played, moves_read = round(effort * _DEALS_PLAYED), _MOVES_READ * (is_reading and not self._course.endgame_hand)
        if played < _FEWEST_DEALS or time.monotonic() > deadline:
            return
        generator = np.random.default_rng(random.getrandbits(64))
        deals = round(effort * _DEALS_BELIEVED) if moves_read else played
        beliefs = believe(self.view, self._network, deals, moves_read, generator)
        if beliefs is None or time.monotonic() > deadline:
            return
        beliefs = beliefs.thinned(played, generator)
        leads, chances = look_ahead(self._network, beliefs.rounds, self._plays(moves), self.view.round, _CHOICES_AHEAD)
        worths = leads + _POINTS_FOR_A_MATCH * chances
        # Scaled so that here a point of lead is worth about one, as it is in the first opinion.
        worths /= max(1.0, float(np.mean((leads - leads.mean()) * worths) / (leads.var() + 1e-6)))
        self._measured = Measured(beliefs, dict(zip(moves, leads, strict=True)), dict(zip(moves, worths, strict=True)))

    def gap(self, move: Move, other: Move) -> Gap:
        """What was measured, drawn towards the first opinion as far as it is noisy."""
        if self._stands_for[move] == self._stands_for[other]:
            return Gap(0.0, 0.0, 0.0)
        expected = self.first_opinion[self._stands_for[move]] - self.first_opinion[self._stands_for[other]]
        if self._measured is None:
            return Gap(expected, self._course.doubt, expected)
        beliefs, leads, worths = self._measured
        points, error = self._blend(expected, leads[move] - leads[other], beliefs)
        return Gap(points, error, self._blend(expected, worths[move] - worths[other], beliefs)[0])

    def _blend(self, expected: float, gaps: Array, beliefs: Beliefs) -> tuple[float, float]:
        mean = float(beliefs.weights @ gaps)
        noise = (float(beliefs.weights @ (gaps - mean) ** 2) + _LEAST_VARIANCE) / beliefs.worth_in_deals
        trust = self._course.doubt**2 / (self._course.doubt**2 + noise)
        return expected + trust * (mean - expected), math.sqrt(trust * noise)

    def _plays(self, moves: list[Move]) -> Plays:
        places, showing = np.array([self._located[move] for move in moves], np.int8).T
        return Plays(np.zeros(len(moves), np.intp), places, showing)
