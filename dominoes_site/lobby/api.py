"""Opening a room through the HTTP API. Docstrings here are the text of /api/v1/docs."""

from functools import partial
from typing import Any

from ninja import Router, Status
from pydantic import BaseModel, Field

from dominoes_site.accounts.auth import Call
from dominoes_site.accounts.guests import spend_room
from dominoes_site.accounts.views.seats import room_path
from dominoes_site.common.api import Asked, answers
from dominoes_site.lobby import services
from games.base import guessing
from games.base.links import absolute_url
from games.bots.levels import LEVELS
from games.engine.catalog import VARIANTS
from games.storage import opening

router = Router()


class NewRoom(Asked):
    variant: str = Field(description=f"One of: {', '.join(VARIANTS)}.", examples=["fives"])
    options: dict[str, Any] | None = Field(None, description="House rules. Those left out take their defaults.")
    seats: int = Field(2, description="How many play.")
    bots: list[str] | None = Field(
        None, description=f"Levels for the last seats: {', '.join(LEVELS)}. Where there is no master, an expert sits."
    )
    turn_seconds: int | None = Field(None, description="5 or more; null for no clock.")
    public: bool = Field(False, description="Whether the lobby lists the room.")
    club: str | None = Field(None, description="The code of a club that the caller is in, to make it the club's table.")


class OpenedRoom(BaseModel):
    code: str = Field(description="The room's short code.")
    url: str = Field(description="The room's page, which is also the invitation.")
    link: str = Field(
        "", description="The same with a key, by which it opens even at an address that has run out of guesses."
    )


@router.post("/rooms", response=answers(201, OpenedRoom), summary="Open a room")
def open_room(request: Call, body: NewRoom) -> Status[dict[str, str]]:
    """The caller takes seat 0. An unknown or impossible option is refused by name."""
    spend_room(request, request.auth)
    open_it = partial(
        opening.open_room,
        request.auth,
        body.variant,
        options=body.options,
        seats=body.seats,
        bots=body.bots or (),
        turn_seconds=body.turn_seconds,
        public=body.public,
    )
    room = open_it() if body.club is None else services.open_announced(open_it, request.auth, club=body.club)
    url, link = (absolute_url(request, path(room.code)) for path in (room_path, guessing.invitation_path))
    return Status(201, {"code": room.code, "url": url, "link": link})
