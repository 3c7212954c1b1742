"""Reading a day's board. Equal margins share a place, and whoever finished first is listed first."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple

from django.db.models import QuerySet

from dominoes_site.clubs.models import Club, Membership
from dominoes_site.daily.models import DailyDeal, Entry, Outcome
from games.base.ranking import place_among
from games.queries.paging import Page, Placed, page_of

_RANKED = Outcome.RANKED.value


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


class ClubBoard(NamedTuple):
    """`mine` is the viewer's row, if it is not on this page."""

    deal: DailyDeal
    page: Page[Placed[Entry]]
    mine: Placed[Entry] | None


def club_ranking(club: Club, deal: DailyDeal, *columns: str) -> list[tuple[Any, ...]]:
    """The margin and these columns of each entry of the club's current members, best first."""
    if not deal.pk:
        return []
    members = Membership.objects.current().filter(club=club).values("player")
    # The entries are filtered and sorted in Python. In SQL, that would tempt the database to use the index of the whole
    # site's board.
    tries = Entry.objects.filter(player__in=members, deal=deal)
    rows = tries.values_list("outcome", "finished_at", "id", "margin", *columns)
    in_order = sorted((-row[3], row[1], row[2], row[3:]) for row in rows if row[0] == _RANKED)
    return [row[-1] for row in in_order]


def club_board(club: Club, deal: DailyDeal, viewer_id: int, number: int, size: int) -> ClubBoard:
    """Only the entries that are shown become objects."""
    ranking = club_ranking(club, deal, "pk", "player")
    field = Field(Counter(margin for margin, _pk, _player in ranking))
    page = page_of([pk for _margin, pk, _player in ranking], number, size)
    own = [pk for _margin, pk, player in ranking if player == viewer_id and pk not in page.rows]
    entries = Entry.objects.select_related("player", "room").in_bulk([*page.rows, *own])
    rows, mine = ([field.row(entries[pk]) for pk in keys if pk in entries] for keys in (page.rows, own))
    return ClubBoard(deal, Page(rows, page.number, page.has_next), mine[0] if mine else None)
