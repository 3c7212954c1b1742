"""Rollouts: each candidate move is made in every sampled deal, and then the network plays on for every seat."""

from collections.abc import Sequence

import numpy as np

from games.bots.master.network import Network
from games.bots.master.rounds import Rounds
from games.bots.master.suits import Array
from games.bots.master.turns import Turn, final_values
from games.engine.tiles import Move


def roll_out(network: Network, rounds: Rounds, moves: Sequence[Move], choices: int) -> Array:
    """Play until the round ends or the chooser has had `choices` more choices; then take the network's word.

    The result is indexed by the network's output, the move and the deal.
    """
    rules, seat, number, deals = rounds.rules, rounds.positions[0].turn, int(rounds.numbers[0]), len(rounds)
    rounds = rounds.after(np.tile(np.arange(deals), len(moves)), [move for move in moves for _ in range(deals)])
    lines = reached = np.arange(len(rounds))
    values, choices_left = np.zeros((2, len(lines))), np.full(len(lines), choices)
    while True:
        is_going = choices_left[lines] > 0
        is_over = is_going & rounds.are_over()[reached]
        for line, row in zip(lines[is_over].tolist(), reached[is_over].tolist(), strict=True):
            values[:, line] = final_values(rules, rounds.positions[row], number, seat, network.unit)
        lines, reached = lines[is_going & ~is_over], reached[is_going & ~is_over]
        if not len(lines):
            return values.reshape(2, len(moves), deals)
        turn = Turn(network, rounds.take(reached))
        rounds, reached = turn.after, turn.best()
        is_own_choice = (turn.counts > 1) & (rounds.movers[reached] == seat)
        choices_left[lines[is_own_choice]] -= 1
        values[:, lines[is_own_choice]] = turn.values[:, reached[is_own_choice]]
