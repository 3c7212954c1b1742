"""The expert's search: the likely moves race each other over the same sampled deals."""

import math
import time
from random import Random

from games.bots.playouts import play_out
from games.bots.tactics import Tactics
from games.engine.tiles import Move

_MOST_RUNNERS = 5
_MOST_DEALS = 400
_DEALS_BETWEEN_CUTS = 10
# Dealing costs about as much as this many moves.
STEPS_TO_DEAL = 2
# Added to each pair's variance, so that a few quiet deals do not settle a race.
LEAST_VARIANCE = 25.0


def search(tactics: Tactics, judged: dict[Move, float], random: Random, steps: int, deadline: float = math.inf) -> Move:
    """The best of the judged moves, after about `steps` moves of playouts or at `deadline` on the monotonic clock."""
    likely = sorted(judged, key=judged.__getitem__, reverse=True)[:_MOST_RUNNERS]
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
            # The less work is left, the smaller the gap that it could close.
            errors = 0.3 + 1.7 * math.sqrt(max(0, 1 - spent / steps))
            totals = _still_in_reach(totals, results, errors, tactics.judgement_deals)
    return max(totals, key=totals.__getitem__)


def _still_in_reach(
    totals: dict[Move, float], results: dict[Move, list[float]], errors: float, head_start: int
) -> dict[Move, float]:
    """The moves within so many standard errors of the leader."""
    leader = max(totals, key=totals.__getitem__)
    deals = len(results[leader])

    def reach(move: Move) -> float:
        variance = math.dist(results[leader], results[move]) ** 2 / deals + LEAST_VARIANCE
        return errors * math.sqrt(variance * (deals + head_start))

    return {move: total for move, total in totals.items() if totals[leader] - total <= reach(move)}
