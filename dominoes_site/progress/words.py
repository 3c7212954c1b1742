"""Kinds of mistake, and what came of a try, in players' words."""

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from dominoes_site.progress.models import Mistake
from dominoes_site.progress.practice import DAYS_TO_WAIT

# By the codes of the review's reasons.
HABITS = {
    "missed_out": _("Missing a chance to go out"),
    "missed_points": _("Missing points that you could score"),
    "gave_points": _("Letting the next player score"),
    "left_marked": _("Leaving the mark on your train"),
    "left_double": _("Playing a double with no tile to follow it"),
    "missed_block": _("Missing a chance to leave the next player stuck"),
    "broke_chain": _("Breaking up your longest chain"),
    "lost_options": _("Leaving yourself fewer tiles to play next"),
    "kept_heavy": _("Holding on to heavy tiles"),
}

NOT_COUNTED = _("This try was just for practice.")


def after_a_try(mistake: Mistake) -> str:
    if mistake.due_at is None:
        return gettext("You have learnt this one. It will not come back.")
    days = DAYS_TO_WAIT[mistake.streak]
    return ngettext("It comes back in %(count)s day.", "It comes back in %(count)s days.", days) % {"count": days}
