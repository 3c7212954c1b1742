"""Reading a day's board. Equal margins share a place, and whoever finished first is listed first."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.db.models import QuerySet

from dominoes_site.clubs.models import Club, Membership
from dominoes_site.daily.models import DailyDeal, Entry, Outcome
from games.base.ranking import place_among
from games.queries.paging import Page, Placed, page_of


class Field(NamedTuple):
    """How many players have each margin."""

    players: Mapping[int, int]

    @classmethod
    def of(cls, deal: DailyDeal) -> "Field":
        return cls(dict(deal.margin_counts.values_list("margin", "players")) if deal.pk else {})

    @property
    def size(self) -> int:
        return sum(self.players.values())

    def row(self, entry: Entry) -> Placed[Entry]:
        best_first = {-margin: players for margin, players in self.players.items()}
        return Placed(place_among(-(entry.margin or 0), best_first), entry)


def ranked(deal: DailyDeal) -> QuerySet[Entry]:
    entries = Entry.objects.filter(deal=deal, outcome=Outcome.RANKED) if deal.pk else Entry.objects.none()
    return entries.select_related("player", "room").order_by("-margin", "finished_at", "id")


def board_page(deal: DailyDeal, field: Field, number: int, size: int) -> Page[Placed[Entry]]:
    page = page_of(ranked(deal), number, size)
    return Page([field.row(entry) for entry in page.rows], page.number, page.has_next)


def club_boards(club: Club, deals: Sequence[DailyDeal]) -> list[list[Placed[Entry]]]:
    """A board for each deal, with only the club's current members."""
    members = Membership.objects.current().filter(club=club).values("player")
    # The entries are filtered and sorted in Python. In SQL, that would tempt the database to use the index of the whole
    # site's board.
    tries = Entry.objects.filter(player__in=members, deal__in=[deal.pk for deal in deals if deal.pk])
    entries = [entry for entry in tries.select_related("player", "room") if entry.outcome == Outcome.RANKED]
    entries.sort(key=lambda entry: (-(entry.margin or 0), entry.finished_at, entry.pk))
    return [_placed([entry for entry in entries if entry.deal_id == deal.pk]) for deal in deals]


def _placed(entries: list[Entry]) -> list[Placed[Entry]]:
    field = Field(Counter(entry.margin or 0 for entry in entries))
    return [field.row(entry) for entry in entries]
