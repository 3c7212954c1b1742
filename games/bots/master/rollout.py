"""Rollouts: each candidate play is made in every sampled deal, and then the network plays on for every seat."""

from typing import NamedTuple

import numpy as np

from games.bots.master.rounds import Plays, Rounds
from games.bots.master.suits import Array
from games.bots.master.value_network import Network, Turn, predict

# These turn a lead into a chance of winning. The first is how far a lead typically moves in one round. The second, for
# a match that is played to a target, is how much the lead's variance grows with each point scored.
_SWING = {"tree": 22.0, "trains": 45.0}
_VARIANCE_A_POINT = 25.0
# A logistic curve of this steepness is nearly the normal distribution's.
_STEEPNESS = 1.7
# This share of a round's variance is assumed to remain when a rollout stops early.
_REST_OF_A_ROUND = 0.6


class RolloutResults(NamedTuple):
    """For each play and deal, the chooser's expected lead at the round's end and its chance of winning the match."""

    leads: Array
    chances: Array


def roll_out(network: Network, rounds: Rounds, plays: Plays, round_number: int, choices: int) -> RolloutResults:
    """Play until the round ends or the chooser has had `choices` more choices; then use the network's prediction."""
    seat, side, deals = rounds.turn[0], rounds.side[0], len(rounds)
    rounds = rounds.take(np.tile(np.arange(deals), len(plays.rounds)))
    rounds.play(np.repeat(plays.places, deals), np.repeat(plays.showing, deals))
    leads, swings = np.zeros((2, len(rounds)))
    lines, choices_left = np.arange(len(rounds)), np.full(len(rounds), choices)
    while True:
        if (is_over := rounds.is_over() & (choices_left > 0)).any():
            totals = rounds.take(np.flatnonzero(is_over)).totals()
            leads[lines[is_over]] = rounds.leads(totals)[side]
            swings[lines[is_over]] = _swing(rounds, totals, round_number)
        going = np.flatnonzero(~is_over & (choices_left > 0))
        if not len(going):
            chances = (1 + np.tanh(_STEEPNESS / 2 * leads / np.maximum(swings, 0.01))) / 2
            return RolloutResults(leads.reshape(-1, deals), chances.reshape(-1, deals))
        rounds, lines, choices_left = rounds.take(going), lines[going], choices_left[going]
        turn = Turn(rounds)
        if turn.has_choices:
            prediction = predict(network, rounds, turn.choices)
            best = prediction.best(prediction.worth)
            turn.choose(turn.choices.take(best))
            own = best[rounds.turn[turn.choices.rounds[best]] == seat]
            where = turn.choices.rounds[own]
            choices_left[where] -= 1
            leads[lines[where]] = prediction.worth[own]
            swings[lines[where]] = _swing(rounds, rounds.scores[:, where], round_number, _REST_OF_A_ROUND)
        turn.play()


def _swing(rounds: Rounds, scores: Array, round_number: int, unplayed: float = 0.0) -> Array:
    """The standard deviation of the change in the lead over the rest of the match."""
    rules = rounds.rules
    if not rules.target:
        return np.full(scores.shape[1], _SWING[rules.surface] * np.sqrt(rules.rounds - round_number + unplayed))
    to_go = rules.target - scores
    swing: Array = np.sqrt(_VARIANCE_A_POINT * to_go.sum(axis=0) * (to_go.min(axis=0) > 0))
    return swing
