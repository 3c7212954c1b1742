"""Clubs in the HTTP API. Docstrings here are the text of /api/v1/docs."""

from datetime import datetime
from typing import Annotated, Any, Literal

from django.utils.translation import gettext_lazy as _
from ninja import Router, Status
from pydantic import BaseModel, Field

from dominoes_site.accounts.auth import Call
from dominoes_site.accounts.guests import address_of
from dominoes_site.clubs import access, history, limits, queries
from dominoes_site.clubs.models import NAME_LENGTH, Club, Order
from dominoes_site.clubs.services import clubs, members
from dominoes_site.clubs.services.tallies import ALL_GAMES, TONIGHT
from dominoes_site.clubs.standings import Standings, is_playing_tonight
from dominoes_site.common.api import Asked, Nothing, answers
from dominoes_site.leaderboards.api import Leader
from games.base.links import absolute_url
from games.base.refusals import Refusal
from games.models import Player
from games.queries.boards import API_PAGE_SIZE
from games.queries.paging import LAST_PAGE, page_of
from games.words import catalog

router = Router()
_POINTS = ("points", "difference", "full_difference")


class NewClub(Asked):
    name: str = Field(description=f"1 to {NAME_LENGTH} characters. It need not be unique.", examples=["Sunday Bones"])


class ClubLink(BaseModel):
    code: str = Field(description="Private: whoever has it can join.")
    url: str = Field(description="The club's page, which is also the invitation.")


class ClubLeader(Leader):
    bot_account: bool = Field(description="Whether the player's account is marked as a bot.")
    points: int | None = Field(description="The sum of their totals; null for all games together.")
    difference: int | None = Field(description="Points won by less points lost by, up to the target; null likewise.")
    full_difference: int | None = Field(description="The same, with points past the target.")
    place: int = Field(description="Players who are equal in the club's order share one.")
    average_place: float = Field(description="In their matches.")
    played_in_person: int = Field(description="How many of their matches were at real tables.")
    name_only: bool = Field(description="A member with no device, who has no profile.")


class ClubLeaderboard(BaseModel):
    players: list[ClubLeader] = Field(description="Best first.")
    order: Order = Field(description="The one that the club has chosen.")
    ranked_by: str = Field(description="What that order means for this board, in words.")


class NewMembers(Asked):
    names: list[str] = Field(min_length=1, max_length=limits.MEMBERS, examples=[["Abuela", "Tío Beto"]])


class ClubMember(BaseModel):
    id: str
    name: str
    guest: bool
    bot_account: bool
    name_only: bool = Field(description="A member with no device, who has no profile.")


class ClubMembers(BaseModel):
    members: list[ClubMember]


class ClubResult(ClubMember):
    side: int = Field(description="Its first seat, which partners share.")
    place: int
    won: bool
    points: int
    difference: int
    full_difference: int


class CountedMatch(BaseModel):
    game: str
    counted_at: datetime
    in_person: bool = Field(description="Whether it was played at a real table.")
    url: str = Field(description="Its replay, score pad or tournament.")
    players: list[ClubResult] = Field(description="Best first. Bots, and visitors to a real table, are left out.")


class ClubMatches(BaseModel):
    matches: list[CountedMatch] = Field(description="The latest first.")


@router.post("/clubs", response=answers(201, ClubLink), summary="Make a club")
def make_club(request: Call, body: NewClub) -> Status[dict[str, str]]:
    """The caller runs it, and may be a guest."""
    name = clubs.club_name(body.name)
    limits.spend_club(request.auth.public_id, address_of(request))
    club = clubs.make_club(request.auth, name)
    return Status(201, {"code": club.code, "url": absolute_url(request, club.get_absolute_url())})


@router.post("/clubs/{code}/join", response=answers(200, ClubLink), summary="Join a club")
def join_club(request: Call, code: str, body: Nothing | None = None) -> dict[str, str]:
    """The same if asked again. A full club answers 409, and one that has removed the caller 403."""
    club = access.find_club(code, request.auth.pk)
    members.join(club, request.auth)
    return {"code": club.code, "url": absolute_url(request, club.get_absolute_url())}


@router.get(
    "/clubs/{code}/leaderboards/{game}",
    response=answers(200, ClubLeaderboard),
    summary="Read a club's leaderboard",
)
def club_leaderboard(
    request: Call,
    code: str,
    game: Annotated[str, Field(description=", ".join([*catalog.games(), ALL_GAMES]) + ".")],
    period: Annotated[
        Literal["ever", "season", "tonight"], Field(description="Tonight ends after six hours without a result.")
    ] = "ever",
    page: Annotated[int, Field(ge=1, le=LAST_PAGE, description=f"A page has {API_PAGE_SIZE} players.")] = 1,
) -> dict[str, object]:
    """In the club's order, from its own matches alone, online and at real tables. It is for members."""
    club = _own_club(request, code)
    board, boards = game.strip().lower(), [*catalog.games(), ALL_GAMES]
    if board not in boards:
        text = _("There is no such leaderboard. Choose from: %(boards)s.")
        raise Refusal("not_found", text, boards=", ".join(boards))
    season = str(access.current_season(club.pk).number)
    standings = Standings(club, season if period == "season" else period, board).as_ranked()
    is_over = period == TONIGHT and not is_playing_tonight(club)
    players = [
        ClubLeader(
            **_named(row.player),
            **{name: None if board == ALL_GAMES else getattr(row, name) for name in _POINTS},
            wins=row.wins,
            played=row.played,
            place=place,
            average_place=row.places / row.played,
            played_in_person=row.in_person,
        )
        for place, row in ([] if is_over else standings.page(page, API_PAGE_SIZE).rows)
    ]
    return {"players": players, "order": club.order, "ranked_by": str(standings.ranking.words)}


@router.get("/clubs/{code}/matches", response=answers(200, ClubMatches), summary="Read a club's matches")
def club_matches(
    request: Call,
    code: str,
    page: Annotated[int, Field(ge=1, le=LAST_PAGE, description=f"A page has {API_PAGE_SIZE} matches.")] = 1,
) -> ClubMatches:
    """Those that count in its standings, online and at real tables. It is for members."""
    figures = ("side", "place", "won", *_POINTS)
    matches = [
        CountedMatch(
            game=match.board,
            counted_at=match.counted_at,
            in_person=match.in_person,
            url=absolute_url(request, match.get_absolute_url()),
            players=[
                ClubResult(**_named(each.player), **{name: getattr(each, name) for name in figures})
                for each in match.results.all()
            ],
        )
        for match in page_of(history.matches_of(_own_club(request, code)), page, API_PAGE_SIZE).rows
    ]
    return ClubMatches(matches=matches)


@router.get("/clubs/{code}/members", response=answers(200, ClubMembers), summary="List a club's members")
def club_members(request: Call, code: str) -> dict[str, object]:
    """In the order in which they joined. It is for members."""
    return {"members": list(map(_named, queries.members_of(_own_club(request, code).pk)))}


@router.post("/clubs/{code}/members", response=answers(200, ClubMembers), summary="Add members who have no device")
def add_members(request: Call, code: str, body: NewMembers) -> dict[str, object]:
    """Answers with the member of each name, so a repeat adds nobody. Any member may. A full club answers 409."""
    club = _own_club(request, code)
    limits.NAME_CHANGES.spend(request.auth.pk)
    return {"members": [_named(each.player) for each in members.add_names(club, body.names)]}


def _own_club(request: Call, code: str) -> Club:
    club = access.find_club(code, request.auth.pk)
    access.require_member(club, request.auth.pk)
    return club


def _named(who: Player | queries.Member) -> dict[str, Any]:
    return {
        "id": who.public_id,
        "name": who.name,
        "guest": who.is_guest,
        "bot_account": who.is_bot,
        "name_only": who.is_name_only,
    }
