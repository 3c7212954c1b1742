"""A club's front page, which is read once for all the members who have it open. Watching it is being "here"."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self

from django.utils.translation import gettext_lazy as _

from dominoes_site.clubs import access, history, live, queries
from dominoes_site.clubs.models import Club
from dominoes_site.clubs.queries import Member, Table
from dominoes_site.clubs.services.tallies import TONIGHT
from dominoes_site.clubs.standings import Standings, is_playing_tonight
from dominoes_site.common.consumers import GuardedConsumer
from dominoes_site.common.forms import RoomForm
from dominoes_site.common.live.pages import LivePage, Viewer
from dominoes_site.common.live.parts import Part, Rows
from games.base import clock
from games.base.names import name_key
from games.base.refusals import Refusal
from games.models import Player

LEADERS = 5
LATEST = 4
CLAIMS = 5
FACES = 24


class Returner(NamedTuple):
    """A guest, and a member of the same name who joined later and may be the same person."""

    guest: Member
    newcomer: Member


class FrontPage:
    """One reading of a club. `viewers` count as here, even before their sockets have opened."""

    def __init__(self, club: Club, viewers: set[int | None]) -> None:
        self.club, self.season = club, access.current_season(club.pk)
        self.members = {member.id: member for member in queries.members_of(club.pk)}
        self._tables = queries.tables_of(club.pk)
        self._seated = {each for table in self._tables for each in table.seated if live.is_at_table(table.id, each)}
        present = self._seated | viewers
        self._here = [each for each in self.members.values() if each.id in present or live.is_on_page(club.pk, each.id)]
        self._concerned = {each for table in self._tables for each in table.concerned}
        self._offers: dict[int | None, list[Part | Rows]] = {}
        self._rows: dict[tuple[int, str], Part] = {}
        self.shared = [self._facts(), self._faces(), self._no_tables(), *self._results()]
        self.no_returner = self._part("returner", None, returner=None)
        self._no_claims = self._part("claims", None)

    def offers_to(self, player_id: int | None) -> list[Part | Rows]:
        """The tables, and the button for the first free one. All whom no table concerns get the same objects."""
        viewer = player_id if player_id in self._concerned else None
        if viewer not in self._offers:
            offers = [(table, table.action_for(viewer)) for table in self._tables]
            offers.sort(key=lambda offer: queries.ACTIONS.index(offer[1]))
            free = next((table for table, action in offers if action == "sit" and not self._host_is_away(table)), None)
            self._offers[viewer] = [Rows("club-table-rows", [self._row(*each) for each in offers]), self._new(free)]
        return self._offers[viewer]

    def claims_for(self, member: Member) -> Part:
        """Those who run the club are asked about each claim. Anyone else is told only that their own is waiting."""
        if member.runs:
            return self._claims
        place = self.members.get(member.claims or 0)
        return self._part("claims", ("own", place), own=place) if place else self._no_claims

    @cached_property
    def _claims(self) -> Part:
        claims = [(each, self.members[each.claims]) for each in self.members.values() if each.claims in self.members]
        return self._part("claims", tuple(claims[:CLAIMS]), claims=claims[:CLAIMS])

    @cached_property
    def returner(self) -> Part:
        """Look for a guest who seems to have lost their cookie and joined again within the last day."""
        present, since = {each.id for each in self._here}, clock.as_datetime(clock.now() - clock.DAY)
        absent_guests: dict[str, Member] = {}
        for member in self.members.values():
            name = name_key(member.name)
            if name in absent_guests and not member.is_name_only and member.joined_at > since:
                found = Returner(absent_guests[name], member)
                return self._part("returner", found, returner=found)
            if member.is_guest and not member.is_name_only and member.id not in present:
                absent_guests[name] = member
        return self.no_returner

    def _part(self, name: str, key: object, **context: Any) -> Part:
        """`key` covers all that the part shows, other than the club's code."""
        template = f"clubs/parts/{name.replace('-', '_')}.html"
        return Part(f"club-{name}", template, {"club": self.club, **context}, key=(self.club.code, key))

    def _facts(self) -> Part:
        key = self.club.name, len(self.members), self.season.number, self.season.name
        return self._part("facts", key, member_count=len(self.members), season=self.season)

    def _faces(self) -> Part:
        """The members who are present. Those who are free to play come first."""
        in_order = sorted(self._here, key=lambda member: member.id in self._seated)
        here, more = tuple((each, each.id in self._seated) for each in in_order[:FACES]), len(in_order[FACES:])
        return self._part("here", (here, more), here=here, more_here=more)

    def _no_tables(self) -> Part:
        return self._part("no-tables", bool(self._tables), has_tables=bool(self._tables))

    def _results(self) -> list[Part]:
        season, is_tonight = self.season, is_playing_tonight(self.club)
        period = TONIGHT if is_tonight else str(season.number)
        standings = Standings(self.club, period).as_ranked()
        leaders, latest = standings.page(1, LEADERS).rows, list(history.matches_of(self.club)[:LATEST])
        tallies = tuple(
            (place, _looks(entry.player), entry.wins, entry.played, getattr(entry, "figure", None))
            for place, entry in leaders
        )
        results = tuple(
            (match.pk, str(match), match.url, match.visitors, _looks(each.player), each.won, each.points)
            for match in latest
            for each in match.results.all()
        )
        board = {"season": season, "is_tonight": is_tonight, "period": period, "leaders": leaders, "latest": latest}
        key = period, season.name, self.club.order, standings.board, tallies, bool(latest)
        return [
            self._part("leaders", key, ranking=standings.ranking, **board),
            self._part("latest", results, latest=latest),
        ]

    def _host_is_away(self, table: Table) -> bool:
        host = table.host
        return host is not None and not live.is_at_table(table.id, host.pk)

    def _row(self, table: Table, action: str) -> Part:
        if (table.id, action) not in self._rows:
            is_away = action == "sit" and self._host_is_away(table)
            context = {"table": table, "action": action, "host_is_away": is_away}
            key = table, action, is_away
            self._rows[table.id, action] = Part(f"table-{table.code}", "clubs/parts/table.html", context, key)
        return self._rows[table.id, action]

    def _new(self, free_table: Table | None) -> Part:
        def context() -> dict[str, Any]:
            return {"club": club, "free_table": free_table, "saved": RoomForm(club.rules, existing=True)}

        club = self.club
        return Part("club-new-table", "clubs/parts/new_table.html", context, (club.code, repr(club.rules), free_table))


def _looks(player: Player) -> tuple[int, str, str, int | None]:
    return player.pk, player.public_id, player.name, player.face


@dataclass(frozen=True)
class ClubPage(LivePage[FrontPage]):
    name = "club"
    # Nothing announces that a member has come to a table, or has closed its page.
    recheck_seconds = 3.0

    club_id: int

    @classmethod
    def find(cls, code: str, player_id: int | None) -> Self:
        return cls(access.require_member(access.find_club(code, player_id), player_id).club_id)

    @property
    def topics(self) -> list[str]:
        return [live.club_topic(self.club_id)]

    def read(self, viewers: set[int | None]) -> FrontPage:
        club = Club.objects.filter(pk=self.club_id, is_deleted=False).first()
        if club is None:
            raise access.no_such_club()
        return FrontPage(club, viewers)

    def parts(self, snapshot: FrontPage, viewer: Viewer) -> Iterable[Part | Rows]:
        member = snapshot.members.get(viewer.player_id or 0)
        if member is None:
            raise Refusal("forbidden", _("That is only for the club’s members."))
        returner = snapshot.returner if member.runs else snapshot.no_returner
        return *snapshot.shared, returner, snapshot.claims_for(member), *snapshot.offers_to(member.id)

    def marks(self, snapshot: FrontPage, viewer: Viewer) -> list[str]:
        return ["runner"] if snapshot.members[viewer.player_id or 0].runs else []

    async def joined(self, socket: GuardedConsumer) -> None:
        await self._count_as_here(socket, +1)

    async def left(self, socket: GuardedConsumer) -> None:
        await self._count_as_here(socket, -1)

    async def _count_as_here(self, socket: GuardedConsumer, step: int) -> None:
        socket.runtime.presence.adjust([live.presence_key(self.club_id, socket.player_id or 0)], step)
        await socket.runtime.share_now("announce", live.club_topic(self.club_id), live.CHANGED)
