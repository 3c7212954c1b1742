"""A hint: a bot's move for a person's seat, with a true reason for preferring it to their other moves."""

import math
from typing import NamedTuple, NotRequired, TypedDict

from games.bots.choice import choose_move, tactics_for
from games.bots.expert.tactics.base import Tactics
from games.bots.expert.tactics.chains import opening_chain
from games.bots.expert.tactics.trains import OpeningChainTactics
from games.bots.review.reasons import CODES, Reason, true_reasons
from games.engine.tiles import PIPS, Hand, Move, tile_of
from games.engine.view import SeatView

# These are the values of `than` for a reason that holds against more than one move.
EVERY_MOVE, EVERY_TILE = "every_move", "every_tile"


class HintReason(TypedDict):
    """`code` is one of `reasons.CODES`, which holds against `than`; or it is chain, forced, alike or judgement."""

    code: str
    than: NotRequired[str]
    points: NotRequired[int]
    tiles: NotRequired[Hand]


class Advice(NamedTuple):
    move: Move
    reason: HintReason


def hint_for(view: SeatView, level: str, seed: int, effort: float = 1.0) -> Advice:
    move = choose_move(view, level, seed, effort, time_cap=math.inf)
    return Advice(move, explain(tactics_for(view), move))


def explain(tactics: Tactics, move: Move) -> HintReason:
    """The most important reason that holds against every other move, or every other tile.

    If there is none, it gives a reason that holds against the next best move.
    """
    if chain := _chain_from(tactics, move):
        return {"code": "chain", "tiles": chain}
    others = [other for other in tactics.view.legal if other != move]
    if not others:
        return {"code": "forced"}
    if len(tactics.distinct_moves) == 1:
        return {"code": "alike"}
    against = {other: {each["code"]: each for each in true_reasons(tactics, other, move)} for other in others}
    other_tiles = [other for other in others if tile_of(other) != tile_of(move)]
    for code in CODES:
        for than, rivals in ((EVERY_MOVE, others), (EVERY_TILE, other_tiles)):
            if shared := _shared(code, [against[rival] for rival in rivals]):
                return _hint_reason(shared, rivals[0] if len(others) == 1 else than)
    for rival in sorted(others, key=tactics.judge, reverse=True):
        for reason in against[rival].values():
            return _hint_reason(reason, rival)
    return {"code": "judgement"}


def _chain_from(tactics: Tactics, move: Move) -> Hand:
    """The opening chain that this move continues, if it has several tiles and none longer was found."""
    view, tile = tactics.view, tile_of(move)
    if not (tile and isinstance(tactics, OpeningChainTactics)):
        return ()
    end = view.table.ends[view.seat]
    longest = opening_chain(end, view.hand)
    rest = tuple([other for other in view.hand if other != tile])
    chain = longest if longest[0] == tile else (tile, *opening_chain(PIPS[tile] - end, rest))
    return chain if len(chain) >= max(2, len(longest)) else ()


def _shared(code: str, by_rival: list[dict[str, Reason]]) -> Reason | None:
    """The reason with this code, if it holds against every rival move.

    An advantage in points is given at its smallest. Any other figure must be the same against all of them.
    """
    if not by_rival or any(code not in reasons for reasons in by_rival):
        return None
    found = [reasons[code] for reasons in by_rival]
    if code == "missed_points":
        return min(found, key=lambda reason: reason["points"])
    return found[0] if all(reason == found[0] for reason in found) else None


def _hint_reason(reason: Reason, than: str) -> HintReason:
    described: HintReason = {"code": reason["code"], "than": than}
    if "points" in reason:
        described["points"] = reason["points"]
    return described
