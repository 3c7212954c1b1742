"""A second try at a reviewed choice, weighed against the move that was played and the review's best."""

from random import Random
from typing import Literal, TypedDict

from games.bots.appraisal import Gap, choice_of
from games.bots.choice import tactics_for
from games.bots.reasons import Reason, reason_for
from games.engine.tiles import Move
from games.engine.view import SeatView

# A page's thread does this, so it is a small part of what a review spends on a round.
_STEPS = 6_000


class Difference(TypedDict):
    """How much better one move is than another. It `is_clear` when it exceeds its error, as a mistake's cost must."""

    points: float
    error: float
    is_clear: bool


class Weighing(TypedDict):
    over_played: Difference
    under_best: Difference
    reason: Reason | None


class Comparison(TypedDict):
    """A move with the effect of one that the review weighed is the `same_as` it. Any other gets a `weighing`."""

    same_as: Literal["best", "played"] | None
    weighing: Weighing | None


def compare(view: SeatView, tried: Move, played: Move, best: Move, cost: float) -> Comparison:
    """The same moves in the same position always compare alike. The two differences add up to the review's `cost`."""
    tactics = tactics_for(view)
    like = tactics.options()
    tried, played, best = like[tried], like[played], like[best]
    if tried in (best, played):
        return {"same_as": "best" if tried == best else "played", "weighing": None}
    choice = choice_of(tactics, tried)
    choice.measure(Random(" ".join(view.moves)), _STEPS, list(dict.fromkeys((tried, best, played))))
    over, under = choice.gap(tried, played), choice.gap(best, tried)
    # These deals and the review's disagree a little. The review's figure stands, and each difference takes half.
    over_played = round(over.points + (cost - over.points - under.points) / 2, 1)
    weighing: Weighing = {
        "over_played": _difference(over, over_played),
        "under_best": _difference(under, cost - over_played),
        "reason": reason_for(tactics, tried, best),
    }
    return {"same_as": None, "weighing": weighing}


def _difference(gap: Gap, points: float) -> Difference:
    points, error = round(points, 1) + 0.0, round(gap.error, 1)
    # Points that are gained at the cost of the match are no gain.
    return {"points": points, "error": error, "is_clear": abs(points) > error and points * gap.worth > 0}
