"""The players' words for formats, rounds, points and lengths of time."""

from math import ceil
from typing import NamedTuple

from django.utils.formats import number_format
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from dominoes_site.tournaments.overview import Overview, Side
from games.words.catalog import Text


class FormatWords(NamedTuple):
    title: Text
    blurb: Text


FORMATS = {
    "swiss": FormatWords(_("Swiss"), _("A few rounds, against players with similar results. Nobody is knocked out.")),
    "round_robin": FormatWords(_("Round robin"), _("Everyone plays everyone. Best for a small group.")),
    "knockout": FormatWords(_("Knockout"), _("Winners go through, until one is left.")),
    "mixer": FormatWords(_("Mixer"), _("A new partner each round. Everyone enters alone.")),
}
STATUSES: dict[str, Text] = {"withdrawn": _("Withdrew"), "removed": _("Was removed"), "alone": _("No partner yet")}
_LAST_ROUNDS = (_("Final"), _("Semi-finals"), _("Quarter-finals"))


def round_name(overview: Overview, number: int) -> str:
    if overview.tournament.format == "knockout" and overview.rounds_in_all:
        to_come = overview.rounds_in_all - number
        if 0 <= to_come < len(_LAST_ROUNDS):
            return str(_LAST_ROUNDS[to_come])
    return gettext("Round %(round)s") % {"round": number}


def progress(overview: Overview) -> str:
    number, in_all = overview.tournament.round, overview.rounds_in_all
    if overview.tournament.format == "knockout" or not in_all:
        return round_name(overview, number)
    return gettext("Round %(round)s of %(rounds)s") % {"round": number, "rounds": in_all}


def fate(overview: Overview, side: Side) -> str:
    """How far a side has come in a knockout."""
    standing = side.standing
    if not standing.reached:
        return ""
    is_won = bool(overview.podium)
    if is_won and standing.place == 1:
        return gettext("Champion")
    if is_won and standing.reached == overview.rounds_in_all and standing.place == 2:
        return gettext("Runner-up")
    if standing.for_third == "playing":
        return gettext("Plays for third place")
    if standing.for_third in ("won", "unopposed") and standing.place == 3:
        return gettext("Third place")
    if standing.for_third == "lost" and standing.place == 4:
        return gettext("Fourth place")
    if standing.fate == "out" or not side.is_in:
        return gettext("Out: %(round)s") % {"round": round_name(overview, standing.reached)}
    if standing.fate == "playing":
        return gettext("Playing")
    is_unsure = overview.may_lose_byes or standing.tier == "never_came"
    return gettext("Sits out") if is_unsure and side.lines[standing.reached][-1].table.is_bye else gettext("Through")


def remark(overview: Overview, side: Side) -> str:
    """The remarks on a side in the standings, which explain above all why it is placed lower than its points."""
    standing = side.standing
    said = [str(STATUSES[side.status])] if side.status in STATUSES else []
    is_at_a_table = side.latest and side.latest.table.row.is_open
    if standing.tier == "left_early":
        said.append(gettext("Results not counted"))
    elif standing.tier == "never_came" and side.status != "alone" and not is_at_a_table:
        said.append(gettext("Did not come") if side.missed else gettext("No match played"))
    if count := standing.points_from_leavers:
        said.append(ngettext("+%(count)s: an opponent left", "+%(count)s: opponents left", count) % {"count": count})
    return " · ".join(said)


def points(value: float) -> str:
    if value % 1 == 0.5:
        return f"{int(value) or ''}½"
    return number_format(f"{value:.2f}".rstrip("0").rstrip("."))


def wins(value: float) -> str:
    return ngettext("%(count)s win", "%(count)s wins", ceil(value)) % {"count": points(value)}


def margin(value: float) -> str:
    size = number_format(f"{abs(value):.1f}".removesuffix(".0"))
    return size if size == "0" else f"{'+' if value > 0 else '−'}{size}"


def duration(seconds: int) -> str:
    """A length of time in words, in the largest unit that measures it exactly."""
    unit = next((unit for unit in (86400, 3600, 60) if seconds and not seconds % unit), 1)
    count = seconds // unit
    by_unit = {
        86400: ngettext("%(count)s day", "%(count)s days", count),
        3600: ngettext("%(count)s hour", "%(count)s hours", count),
        60: ngettext("%(count)s minute", "%(count)s minutes", count),
        1: ngettext("%(count)s second", "%(count)s seconds", count),
    }
    return by_unit[unit] % {"count": count}
