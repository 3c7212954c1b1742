"""Filing reports, and what staff do about them. Any of it may raise Refusal."""

from functools import cached_property
from typing import Any

from django.db.models import Model, QuerySet
from django.utils.translation import gettext_lazy as _

from dominoes_site.owner.registry import REPORTABLES, Reportable
from games.base import limits
from games.base.refusals import Refusal
from games.models import Player, Report, StaffAction

# A flood of reports must not make the staff's page slow. The rest come up as these are dealt with.
REPORTS_READ = 500
CASES_SHOWN = 20
# Reports that agree in all of these are about the same thing.
_SAME_CASE = ("kind", "subject_id", "line_id", "room_code", "author_name", "text")

# Guests cost nothing to make, so the limit for each player is not enough.
REPORTS_AN_ADDRESS = limits.Rate(
    "address-reports", 100, 3600, _("Many reports have come from here. Try again in an hour.")
)


def file(reportable: Reportable[Any], subject: Model, reporter: Player, note: str, address: str) -> None:
    """Someone who reports the same name again only changes their note."""
    limits.REPORTS.spend(reporter.pk)
    REPORTS_AN_ADDRESS.spend(limits.address_key(address))
    report = {"kind": reportable.kind, "subject_id": subject.pk, "text": str(subject), "reporter": reporter}
    earlier = Report.objects.open().filter(**report)
    if not earlier.exists():
        Report.objects.create(**report, note=note)
    elif note:
        earlier.update(note=note)


class Case:
    """The open reports of one chat line or one name."""

    def __init__(self, first: Report) -> None:
        self.first, self.reports = first, [first]
        self.reportable = REPORTABLES.get(first.kind)

    @cached_property
    def subject(self) -> Model | None:
        return self.reportable.get(self.first.subject_id or 0) if self.reportable else None

    @cached_property
    def people(self) -> list[Player]:
        if self.reportable and self.subject:
            return [each for each in self.reportable.people(self.subject) if not each.is_deleted]
        return [self.first.line.author] if self.first.line and not self.first.line.author.is_deleted else []

    @property
    def new_name(self) -> str:
        """Empty unless it has been renamed since."""
        return str(self.subject) if self.subject and str(self.subject) != self.first.text else ""


def open_cases() -> tuple[list[Case], bool]:
    """The oldest cases, and whether more are waiting."""
    reports = list(Report.objects.open().select_related("line__author", "reporter").order_by("pk")[:REPORTS_READ])
    cases: dict[tuple[object, ...], Case] = {}
    for report in reports:
        key = tuple(getattr(report, name) for name in _SAME_CASE)
        if key in cases:
            cases[key].reports.append(report)
        else:
            cases[key] = Case(report)
    return list(cases.values())[:CASES_SHOWN], len(cases) > CASES_SHOWN or len(reports) == REPORTS_READ


def count_open() -> int:
    """It stops counting at REPORTS_READ."""
    return Report.objects.open()[:REPORTS_READ].count()


def dismiss(report: Report) -> None:
    """Dismiss the whole case."""
    Report.objects.open().filter(**{name: getattr(report, name) for name in _SAME_CASE}).update(is_handled=True)


def replace_name(reportable: Reportable[Any], subject: Model, typed: str, by: Player | None) -> None:
    old_name = str(subject)
    if typed.strip() == old_name:
        raise Refusal("malformed", _("That is already its name."))
    new_name = reportable.rename(subject, typed)
    player = subject if isinstance(subject, Player) else None
    StaffAction.objects.create(kind=StaffAction.Kind.RENAME, player=player, by=by, old_name=old_name, new_name=new_name)
    Report.objects.open().filter(kind=reportable.kind, subject_id=subject.pk).update(is_handled=True)


def log() -> QuerySet[StaffAction]:
    return StaffAction.objects.select_related("player", "by").order_by("-pk")
