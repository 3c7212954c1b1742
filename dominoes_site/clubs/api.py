"""Clubs in the HTTP API. Docstrings here are the text of /api/v1/docs."""

from typing import Annotated, Literal

from django.utils.translation import gettext_lazy as _
from ninja import Router, Status
from pydantic import BaseModel, Field

from dominoes_site.accounts.auth import Call
from dominoes_site.accounts.guests import address_of
from dominoes_site.clubs import access, limits
from dominoes_site.clubs.models import NAME_LENGTH
from dominoes_site.clubs.queries import Standings, is_playing_tonight
from dominoes_site.clubs.services import clubs, members
from dominoes_site.clubs.services.tallies import ALL_GAMES, TONIGHT
from dominoes_site.common.api import Asked, Nothing, answers
from dominoes_site.leaderboards.api import Leader
from games.base.links import absolute_url
from games.base.refusals import Refusal
from games.queries.boards import API_PAGE_SIZE
from games.queries.paging import LAST_PAGE, page_of
from games.words import catalog

router = Router()


class NewClub(Asked):
    name: str = Field(description=f"1 to {NAME_LENGTH} characters. It need not be unique.", examples=["Sunday Bones"])


class ClubLink(BaseModel):
    code: str = Field(description="Private: whoever has it can join.")
    url: str = Field(description="The club's page, which is also the invitation.")


class ClubLeader(Leader):
    points: int | None = Field(description="The sum of their totals; null for all games together.")


class ClubLeaderboard(BaseModel):
    players: list[ClubLeader] = Field(description="Best first.")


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
    """Most wins first, from the club's rooms alone. It is for members."""
    club = access.find_club(code, request.auth.pk)
    access.require_member(club, request.auth.pk)
    board, boards = game.strip().lower(), [*catalog.games(), ALL_GAMES]
    if board not in boards:
        text = _("There is no such leaderboard. Choose from: %(boards)s.")
        raise Refusal("not_found", text, boards=", ".join(boards))
    if period == TONIGHT and not is_playing_tonight(club):
        return {"players": []}
    standings = Standings(club, str(access.current_season(club.pk).number) if period == "season" else period, board)
    return {
        "players": [
            ClubLeader(
                id=row.player.public_id,
                name=row.player.name,
                guest=row.player.is_guest,
                wins=row.wins,
                played=row.played,
                points=None if board == ALL_GAMES else row.points,
            )
            for row in page_of(standings.players(), page, API_PAGE_SIZE).rows
        ]
    }
