"""Why the engine refuses something that is written on a pad, in the player's words."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from games.base.refusals import Refusal
from games.engine.errors import PadError, PadReason

REASONS: dict[PadReason, Promise] = {
    "gap": _("That would leave a gap. The next round is round %(next)s."),
    "too_many_rounds": _("This match ends with round %(most)s at the latest."),
    "points_count": _("Give %(sides)s numbers, one for each side."),
    "points_range": _("A round may give a side at most %(most)s points."),
    "negative": _("Points cannot be below zero, except to put a score back to zero."),
    "no_such_side": _("Sides are numbered from 0 to %(last)s."),
    "no_such_seat": _("Seats are numbered from 0 to %(last)s."),
    "kind": _("These rules have no %(kind)s. They have: %(kinds)s."),
    "number": _("That number must be from 0 to %(most)s."),
    "two_winners": _("Only one side can win a round."),
    "twice": _("The pips and each bonus count only once in a round."),
    "not_out": _("That is scored only by going out, so not in a blocked round."),
    "wrong_winner": _("That player is not on the side that won the round."),
    "level": _("It is a tie, so there is no winner yet. Play on."),
}


@contextmanager
def as_refusal() -> Iterator[None]:
    try:
        yield
    except PadError as error:
        code = "level" if error.reason == "level" else "malformed"
        raise Refusal(code, REASONS[error.reason], **error.values) from None
