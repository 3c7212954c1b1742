"""Rooms in the HTTP API. Docstrings here are the text of /api/v1/docs."""

from typing import Any

from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from ninja import Router
from pydantic import BaseModel, Field

from dominoes_site.accounts.auth import ANYONE, WHOEVER, Call, OpenCall
from dominoes_site.accounts.models import SeatLink
from dominoes_site.common.api import Nothing, answers
from games.base import limits
from games.base.links import absolute_url
from games.base.refusals import Refusal
from games.live.attendance import note_poll
from games.protocol.seat_state import record_of, state_for
from games.storage import finding, membership

router = Router()


class TakenSeat(BaseModel):
    seat: int = Field(description="Seats count from 0.")


class Link(BaseModel):
    url: str = Field(description="Private. It works once, within a day.")


@router.post("/rooms/{code}/join", response=answers(200, TakenSeat), summary="Take a seat")
def join_room(request: Call, code: str, body: Nothing | None = None) -> dict[str, int]:
    """Gives the lowest free seat, and the same one if asked again. A full room answers 409."""
    return {"seat": membership.join(finding.requested_room(request, code).code, request.auth)}


@router.get(
    "/rooms/{code}",
    auth=ANYONE,
    response=answers(200, dict[str, Any]),
    summary="Read a room's state",
    openapi_extra={"security": [{}]},
)
def room_state(request: OpenCall, code: str) -> dict[str, Any]:
    """The state that the socket would send the caller. Whoever has no seat sees what a spectator sees."""
    room = finding.requested_room(request, code)
    if request.auth.pk and "Authorization" in request.headers:
        room = note_poll(room, request.auth.pk)
    return dict(state_for(room, request.auth.pk))


@router.get(
    "/rooms/{code}/record",
    auth=WHOEVER,
    response=answers(200, dict[str, Any]),
    summary="Read a match's record",
    openapi_extra={"security": [{}]},
)
def room_record(request: OpenCall, code: str) -> dict[str, Any]:
    """The rounds that are over, perhaps none, in the format that the command "dominoes replay" reads.

    Until its day is over, a daily deal's is for its player alone, and has only the moves.
    """
    return record_of(finding.requested_room(request, code))


@router.post("/rooms/{code}/seat-link", response=answers(200, Link), summary="Carry a seat to another browser")
def seat_link(request: Call, code: str, body: Nothing | None = None) -> dict[str, str]:
    """Whoever uses a guest's link becomes that guest. An account's link only leads to the login page."""
    room = finding.requested_room(request, code)
    if room.seat_of(request.auth.pk) is None:
        raise Refusal("not_seated", _("You have no seat at this table."))
    limits.SEAT_LINKS.spend(request.auth.pk)
    return {"url": absolute_url(request, reverse("seat-link", args=[room.code, SeatLink.issue(request.auth)]))}
