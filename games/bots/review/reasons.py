"""Why one move is better than another, when that can be said plainly."""

from collections.abc import Iterator
from typing import Any

from games.bots.expert.tactics.base import Tactics
from games.bots.expert.tactics.trains import TrainTactics
from games.engine.tiles import DOUBLES, HALVES, PIPS, SUITS, Hand, Move, tile_of

Reason = dict[str, Any]

# The most important reason comes first. The browser has the words for each, in `reasons.js`.
CODES = (
    "missed_out",
    "missed_points",
    "gave_points",
    "left_marked",
    "left_double",
    "missed_block",
    "broke_chain",
    "lost_options",
    "kept_heavy",
)

# Smaller differences than these are true, but would explain nothing.
_NOTABLE_REPLY = 2
_NOTABLE_BLOCK = 0.15
_NOTABLE_PIPS = 3


def reason_for(tactics: Tactics, played: Move, best: Move) -> Reason | None:
    return next(true_reasons(tactics, played, best), None)


def true_reasons(tactics: Tactics, played: Move, best: Move) -> Iterator[Reason]:
    """Every reason why `best` is better than `played`, in the order of CODES."""
    worse, better = tactics.features(played), tactics.features(best)
    played_pips, best_pips = (PIPS.get(move.partition("@")[0], 0) for move in (played, best))

    def more(name: str) -> float:
        """How much more of a feature the best move has. It is 0 in a game that lacks the feature."""
        return better.get(name, 0) - worse.get(name, 0)

    if more("out") > 0:
        yield {"code": "missed_out"}
    if more("points") > 0:
        yield {"code": "missed_points", "points": more("points")}
    if more("reply") <= -_NOTABLE_REPLY:
        yield {"code": "gave_points", "points": round(worse["reply"])}
    if more("marked") < 0:
        yield {"code": "left_marked"}
    if more("bare_double") < 0 and _is_lone_double(played, tactics.view.hand):
        yield {"code": "left_double"}
    # In Mexican Train `rival_stuck` ignores open doubles, so it says nothing about a move that leaves one.
    leaves_a_double = isinstance(tactics, TrainTactics) and (worse["bare_double"] or better["bare_double"])
    if more("rival_stuck") >= _NOTABLE_BLOCK and not leaves_a_double:
        yield {"code": "missed_block"}
    if isinstance(tactics, TrainTactics) and tactics.tiles_cut_off(played) > max(0, tactics.tiles_cut_off(best)):
        yield {"code": "broke_chain"}
    if more("playable") > 0 or more("no_opening") < 0:
        yield {"code": "lost_options"}
    if best_pips - played_pips >= _NOTABLE_PIPS and more("pips") > 0:
        yield {"code": "kept_heavy", "points": best_pips}


def _is_lone_double(move: Move, hand: Hand) -> bool:
    tile = tile_of(move)
    return tile is not None and tile in DOUBLES and SUITS[HALVES[tile][0]].intersection(hand) == {tile}
