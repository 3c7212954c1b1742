"""Reading a club's standings, from its tallies alone. Banned, deleted and removed players are left out."""

from typing import NamedTuple

from django.db.models import F, Q, QuerySet

from dominoes_site.clubs import nights
from dominoes_site.clubs.models import Club, PairTally, PlayerTally
from dominoes_site.clubs.tallies import ALL_GAMES
from games import catalog, clock
from games.queries.paging import Page, page_of, rows_before


class Placed(NamedTuple):
    """Equal results share a place."""

    place: int
    entry: PlayerTally


class Standings(NamedTuple):
    """`period` and `board` are as a tally has them."""

    club: Club
    period: str
    board: str = ALL_GAMES

    def players(self) -> QuerySet[PlayerTally]:
        """As on the site's boards: most wins first; of equal wins, the fewest played."""
        rows = PlayerTally.objects.filter(self._shown("player"), club=self.club, period=self.period, board=self.board)
        return rows.select_related("player").order_by("-wins", "played", "player")

    def page(self, number: int, size: int) -> Page[Placed]:
        page, rows = page_of(self.players(), number, size), list[Placed]()
        for position, entry in enumerate(page.rows, rows_before(number, size) + 1):
            if rows:
                is_level = (entry.wins, entry.played) == (rows[-1].entry.wins, rows[-1].entry.played)
                place = rows[-1].place if is_level else position
            else:
                better = Q(wins__gt=entry.wins) | Q(wins=entry.wins, played__lt=entry.played)
                place = 1 + self.players().filter(better).count() if position > 1 else 1
            rows.append(Placed(place, entry))
        return Page(rows, number, page.has_next)

    def head_to_head(self) -> QuerySet[PairTally]:
        return self._pairs(are_partners=False).order_by("player", "-played", "-wins", "other")

    def partnerships(self) -> QuerySet[PairTally]:
        pairs = self._pairs(are_partners=True).filter(player__lt=F("other"))
        return pairs.order_by("-wins", "played", "player", "other")

    def games_played(self) -> list[str]:
        """In the catalog's order."""
        tallies = PlayerTally.objects.filter(club=self.club, period=self.period)
        played = set(tallies.values_list("board", flat=True).distinct())
        return [board for board in catalog.games() if board in played]

    def _pairs(self, *, are_partners: bool) -> QuerySet[PairTally]:
        # A bare boolean is no equality to SQLite, which would then search less of the index.
        rows = PairTally.objects.filter(
            club=self.club, period=self.period, board=self.board, are_partners__in=[are_partners]
        )
        return rows.filter(self._shown("player"), self._shown("other")).select_related("player", "other")

    def _shown(self, column: str) -> Q:
        removed = self.club.memberships.filter(is_removed=True).values("player")
        return Q(**{f"{column}__is_active": True}) & ~Q(**{f"{column}__in": removed})


def is_playing_tonight(club: Club) -> bool:
    """If not, the tallies of "tonight" are those of the last time that it played."""
    return nights.is_still_on(club, clock.as_datetime(clock.now()))
