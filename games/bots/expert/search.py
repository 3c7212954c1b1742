"""The expert's search: the most promising moves are played out over the same sampled deals."""

import math
import time
from random import Random

from games.bots.expert.playouts import play_out
from games.bots.expert.tactics.base import Tactics
from games.engine.tiles import Move

_MOST_CANDIDATES = 5
_MOST_DEALS = 400
_DEALS_BETWEEN_CUTS = 10
# Dealing costs about as much as this many moves.
STEPS_TO_DEAL = 2
# This is added to the variance between two moves, so that a few deals with similar results cannot settle a choice.
LEAST_VARIANCE = 25.0


def search(tactics: Tactics, random: Random, steps: int, deadline: float = math.inf) -> Move:
    """The best move, after about `steps` moves of playouts or at `deadline` on the monotonic clock."""
    judged = tactics.judged
    likely = sorted(judged, key=judged.__getitem__, reverse=True)[:_MOST_CANDIDATES]
    totals = {move: tactics.judgement_deals * judged[move] for move in likely}
    results: dict[Move, list[float]] = {move: [] for move in likely}
    spent = deals = 0
    while len(totals) > 1 and spent < steps and deals < _MOST_DEALS and time.monotonic() < deadline:
        position = tactics.knowledge.sample(random)
        spent += STEPS_TO_DEAL
        deals += 1
        for move in totals:
            _, worth, length = play_out(tactics, position, move)
            totals[move] += worth
            results[move].append(worth)
            spent += length
        if deals % _DEALS_BETWEEN_CUTS == 0:
            # The fewer steps remain, the closer a move must be to the leader to have a chance of overtaking it.
            errors = 0.3 + 1.7 * math.sqrt(max(0, 1 - spent / steps))
            totals = _still_in_reach(totals, results, errors, tactics.judgement_deals)
    return max(totals, key=totals.__getitem__)


def _still_in_reach(
    totals: dict[Move, float], results: dict[Move, list[float]], errors: float, head_start: int
) -> dict[Move, float]:
    """The moves that are within `errors` standard errors of the leader."""
    leader = max(totals, key=totals.__getitem__)
    deals = len(results[leader])

    def reach(move: Move) -> float:
        variance = math.dist(results[leader], results[move]) ** 2 / deals + LEAST_VARIANCE
        return errors * math.sqrt(variance * (deals + head_start))

    return {move: total for move, total in totals.items() if totals[leader] - total <= reach(move)}
