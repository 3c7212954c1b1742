"""Why a replay opens where it does. The server words it, since every table downloads the scripts' translations."""

from django.utils.translation import gettext, ngettext

from games.engine.turning_point import TurningPoint


def turning_point_in_words(point: TurningPoint) -> str:
    """`%(name)s` is left in it, for the page to name the point's seats as it does elsewhere."""
    return _sentence(point) % {**point._asdict(), "name": "%(name)s"}


def _sentence(point: TurningPoint) -> str:
    match point.kind:
        case "comeback":
            return ngettext(
                "After trailing by as much as %(points)s, %(name)s took the lead for good in round %(round)s.",
                "After trailing by as much as %(points)s, %(name)s took the lead for good in round %(round)s.",
                len(point.seats),
            )
        case "pulled_away":
            return ngettext(
                "%(name)s never trailed, and pulled away most in round %(round)s, by %(points)s at a stroke.",
                "%(name)s never trailed, and pulled away most in round %(round)s, by %(points)s at a stroke.",
                len(point.seats),
            )
        case "fewest_tiles":
            return gettext("From move %(move)s on, %(name)s held fewer tiles than any opponent, and went out first.")
        case "shared":
            return gettext(
                "From move %(move)s of round %(round)s on, %(name)s were level at the top, and shared the win."
            )
        case "given_up":
            return gettext("%(name)s was not behind, but dropped out in round %(round)s, and that decided it.")
        case "called_off":
            return gettext("The match was called off. Its biggest swing, of %(points)s, came in round %(round)s.")
