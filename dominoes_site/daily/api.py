"""The daily deal in the HTTP API. Docstrings here are the text of /api/v1/docs."""

from collections.abc import Iterable
from functools import partial
from typing import Annotated, Any

from django.http import HttpRequest
from django.urls import reverse
from ninja import Router
from pydantic import BaseModel, Field

from dominoes_site.accounts.auth import Call
from dominoes_site.accounts.guests import spend_room
from dominoes_site.clubs import access
from dominoes_site.common.api import Nothing, answers
from dominoes_site.daily import queries, services
from dominoes_site.daily.models import DailyDeal
from games.base.links import absolute_url
from games.queries.boards import API_PAGE_SIZE
from games.queries.paging import LAST_PAGE, page_of

router = Router()
_NAMING = ("player__public_id", "player__name")

Variant = Annotated[str, Field(description=", ".join(services.GAMES) + ".")]
Day = Annotated[str | None, Field(description="An earlier day, as 2026-12-31. Days are those of UTC.")]
PageNumber = Annotated[int, Field(ge=1, le=LAST_PAGE, description=f"A page has {API_PAGE_SIZE} players.")]


class DailyRoom(BaseModel):
    code: str
    url: str = Field(description="The room's page.")


class DailyPlayer(BaseModel):
    id: str
    name: str
    margin: int = Field(description="Their lead over the bot. Positive is good in every game.")


class DailyBoard(BaseModel):
    date: str
    commitment: str = Field(description="The SHA-256 of the secret.")
    secret: str | None = Field(None, description="The first round's. It is left out until the day is over.")
    ends_at: int = Field(description="In ms since 1970.")
    options: dict[str, Any]
    bot: str = Field(description="The level that everyone plays.")
    levels: dict[str, int] = Field(description="The margin of each level that has played the player's seat so far.")
    total: int = Field(description="How many players all the pages have.")
    players: list[DailyPlayer] = Field(description="Those who played to the end within the day, best first.")


@router.post("/daily/{variant}", response=answers(200, DailyRoom), summary="Play the daily deal")
def enter(request: Call, variant: Variant, body: Nothing | None = None) -> dict[str, str]:
    """The caller's room for today, in which they have seat 0. It is the same if asked again, also once it is over."""
    spend = partial(spend_room, request, request.auth)
    code = services.room_for_today(request.auth, services.game_named(variant), spend)
    return {"code": code, "url": absolute_url(request, reverse("room", args=[code]))}


@router.get(
    "/daily/{variant}",
    auth=None,
    response=answers(200, DailyBoard),
    exclude_unset=True,
    summary="Read the daily deal's board",
)
def board(request: HttpRequest, variant: Variant, date: Day = None, page: PageNumber = 1) -> dict[str, object]:
    """Today's, unless a date is given."""
    deal = services.deal_for(services.game_named(variant), services.day_named(date))
    rows = queries.ranked(deal).values_list("margin", *_NAMING)
    return _answer(deal, page_of(rows, page, API_PAGE_SIZE).rows, queries.Field.of(deal).size)


@router.get(
    "/clubs/{code}/daily/{variant}",
    response=answers(200, DailyBoard),
    exclude_unset=True,
    summary="Read a club's daily board",
)
def club_board(request: Call, code: str, variant: Variant, date: Day = None) -> dict[str, object]:
    """As the site's, with the club's members alone and on one page. It is for members."""
    club = access.find_club(code, request.auth.pk)
    access.require_member(club, request.auth.pk)
    deal = services.deal_for(services.game_named(variant), services.day_named(date))
    rows = queries.club_ranking(club, deal, *_NAMING)
    return _answer(deal, rows, len(rows))


def _answer(deal: DailyDeal, rows: Iterable[tuple[Any, ...]], total: int) -> dict[str, object]:
    levels = deal.level_margins.exclude(margin=None).values_list("level", "margin") if deal.pk else []
    return {
        "date": deal.day.isoformat(),
        "commitment": deal.commitment,
        **({"secret": deal.secret} if deal.is_over else {}),
        "ends_at": deal.ends_at,
        "options": deal.options,
        "bot": deal.bot,
        "levels": dict(levels),
        "total": total,
        "players": [{"id": public_id, "name": name, "margin": margin} for margin, public_id, name in rows],
    }
