"""Leaderboards in the HTTP API. Docstrings here are the text of /api/v1/docs."""

from typing import Annotated, Literal

from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from ninja import Router
from pydantic import BaseModel, Field

from dominoes_site.common.api import answers
from games.base.refusals import Refusal
from games.queries import boards
from games.queries.paging import LAST_PAGE
from games.words import catalog

router = Router()


class Leader(BaseModel):
    id: str = Field(description="The player's public id.")
    name: str = Field(description="Not unique among guests.")
    guest: bool = Field(description="Whether the player has no account.")
    wins: int = Field(description="Counted wins in the period.")
    played: int = Field(description="Counted matches in the period.")


class Leaderboard(BaseModel):
    players: list[Leader] = Field(description="Best first.")


@router.get("/leaderboards/{variant}", auth=None, response=answers(200, Leaderboard), summary="Read a leaderboard")
def leaderboard(
    request: HttpRequest,
    variant: Annotated[str, Field(description=", ".join(catalog.games()) + ".")],
    period: Annotated[
        Literal["ever", "month", "week"], Field(description="Months and weeks are those of UTC.")
    ] = "ever",
    page: Annotated[int, Field(ge=1, le=LAST_PAGE, description=f"A page has {boards.API_PAGE_SIZE} players.")] = 1,
) -> dict[str, object]:
    """Most wins first. A match counts if it has people on two sides, up to a daily limit."""
    board = variant.strip().lower()
    if board not in catalog.games():
        raise Refusal(
            "not_found", _("There is no such leaderboard. Choose from: %(boards)s."), boards=", ".join(catalog.games())
        )
    return {
        "players": [
            Leader(
                id=row.player.public_id,
                name=row.player.name,
                guest=row.player.is_guest,
                wins=row.wins,
                played=row.played,
            )
            for row in boards.top_by_wins(board, period, page)
        ]
    }
