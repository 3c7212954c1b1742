"""The HTTP API. Docstrings here are the text of /api/v1/docs."""

from functools import partial
from typing import Annotated, Any, Literal

from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from ninja import NinjaAPI, Status
from pydantic import Field

from dominoes_site.accounts import blocks, preferences, recovery
from dominoes_site.accounts.guests import address_of, new_guest
from dominoes_site.accounts.models import SeatLink, Token
from dominoes_site.accounts.pages.seats import room_path
from dominoes_site.api import errors, schemas
from dominoes_site.api.auth import ANYONE, PLAYERS, WHOEVER, Call, OpenCall, login_of
from dominoes_site.api.schemas import answers as _answers
from dominoes_site.clubs import api as clubs_api
from dominoes_site.clubs.access import find_club
from dominoes_site.clubs.tables import open_table
from dominoes_site.daily import api as daily_api
from dominoes_site.tournaments import api as tournaments_api
from games import catalog, guessing, limits
from games.links import absolute_url
from games.live.arriving import note_poll
from games.notices.push import keys, subscriptions, tables
from games.protocol.seat_state import record_of, state_for
from games.queries import boards
from games.refusals import Refusal
from games.storage import finding, membership, opening

api = NinjaAPI(
    title="Dominoes API", version="1", urls_namespace="api", auth=PLAYERS, parser=errors.StrictParser(), docs_url=None
)
api.add_decorator(never_cache, mode="view")
for failure in errors.HANDLED:
    api.add_exception_handler(failure, errors.answer_failure)
api.add_router("", clubs_api.router)
api.add_router("", tournaments_api.router)
api.add_router("", daily_api.router)


@api.post("/guests", auth=None, response=_answers(201, schemas.GuestToken), summary="Become a guest")
def create_guest(request: HttpRequest, body: schemas.NewGuest) -> Status[dict[str, str]]:
    """Makes a player with no account, and a token for it."""
    with transaction.atomic():
        return Status(201, {"token": Token.issue(new_guest(request, body.name))})


@api.post("/guests/recover", auth=None, response=_answers(200, schemas.GuestToken), summary="Come back as a guest")
def recover_guest(request: HttpRequest, body: schemas.RecoveryCode) -> dict[str, str]:
    """A new token of the guest whose recovery code this is. Their other devices stay logged in."""
    return {"token": Token.issue(recovery.guest_with(body.code, address_of(request)))}


@api.get("/me", response=_answers(200, schemas.Me), summary="Read who you are")
def me(request: Call) -> dict[str, object]:
    """The player whom the token or the cookie stands for."""
    return {"id": request.auth.public_id, "name": request.auth.name, "guest": request.auth.is_guest}


@api.post("/me/recovery-code", response=_answers(200, schemas.RecoveryCode), summary="Make a recovery code")
def make_recovery_code(request: Call, body: schemas.Nothing | None = None) -> dict[str, str]:
    """For a guest. It is shown only once, and any earlier one stops working."""
    return {"code": recovery.issue_code(request.auth)}


@api.post("/rooms", response=_answers(201, schemas.OpenedRoom), summary="Open a room")
def open_room(request: Call, body: schemas.NewRoom) -> Status[dict[str, str]]:
    """The caller takes seat 0. An unknown or impossible option is refused by name."""
    limits.spend_room(request.auth.pk, address_of(request))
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
    room = open_it() if body.club is None else open_table(find_club(body.club, request.auth.pk), request.auth, open_it)
    url, link = (absolute_url(request, path(room.code)) for path in (room_path, guessing.invitation_path))
    return Status(201, {"code": room.code, "url": url, "link": link})


@api.post("/rooms/{code}/join", response=_answers(200, schemas.TakenSeat), summary="Take a seat")
def join_room(request: Call, code: str, body: schemas.Nothing | None = None) -> dict[str, int]:
    """Gives the lowest free seat, and the same one if asked again. A full room answers 409."""
    return {"seat": membership.join(finding.requested_room(request, code).code, request.auth)}


@api.get(
    "/rooms/{code}",
    auth=ANYONE,
    response=_answers(200, dict[str, Any]),
    summary="Read a room's state",
    openapi_extra={"security": [{}]},
)
def room_state(request: OpenCall, code: str) -> dict[str, Any]:
    """The state that the socket would send the caller. Whoever has no seat sees what a spectator sees."""
    room = finding.requested_room(request, code)
    if request.auth.pk and "Authorization" in request.headers:
        room = note_poll(room, request.auth.pk)
    return dict(state_for(room, request.auth.pk))


@api.get(
    "/rooms/{code}/record",
    auth=WHOEVER,
    response=_answers(200, dict[str, Any]),
    summary="Read a match's record",
    openapi_extra={"security": [{}]},
)
def room_record(request: OpenCall, code: str) -> dict[str, Any]:
    """The rounds that are over, perhaps none, in the format that the command "dominoes replay" reads.

    Until its day is over, a daily deal's is for its player alone, and has only the moves.
    """
    return record_of(finding.requested_room(request, code))


@api.post("/rooms/{code}/seat-link", response=_answers(200, schemas.Link), summary="Carry a seat to another browser")
def seat_link(request: Call, code: str, body: schemas.Nothing | None = None) -> dict[str, str]:
    """Whoever uses a guest's link becomes that guest. An account's link only leads to the login page."""
    room = finding.requested_room(request, code)
    if room.seat_of(request.auth.pk) is None:
        raise Refusal("not_seated", _("You have no seat in this room."))
    limits.SEAT_LINKS.spend(request.auth.pk)
    return {"url": absolute_url(request, reverse("seat-link", args=[room.code, SeatLink.issue(request.auth)]))}


@api.get(
    "/leaderboards/{variant}", auth=None, response=_answers(200, schemas.Leaderboard), summary="Read a leaderboard"
)
def leaderboard(
    request: HttpRequest,
    variant: Annotated[str, Field(description=", ".join(catalog.games()) + ".")],
    period: Annotated[
        Literal["ever", "month", "week"], Field(description="Months and weeks are those of UTC.")
    ] = "ever",
    page: Annotated[int, Field(ge=1, le=100_000, description=f"A page has {boards.API_PAGE_SIZE} players.")] = 1,
) -> dict[str, object]:
    """Most wins first. A match counts if it has people on two sides, up to a daily limit."""
    board = variant.strip().lower()
    if board not in catalog.games():
        raise Refusal(
            "not_found", _("There is no such leaderboard. Choose from: %(boards)s."), boards=", ".join(catalog.games())
        )
    return {
        "players": [
            schemas.Leader(
                id=row.player.public_id,
                name=row.player.name,
                guest=row.player.is_guest,
                wins=row.wins,
                played=row.played,
            )
            for row in boards.top_by_wins(board, period, page)
        ]
    }


@api.post("/players/{id}/block", response=_answers(200, schemas.Blocked), summary="Block a player")
def block_player(request: Call, id: str, body: schemas.Nothing | None = None) -> dict[str, bool]:
    """Stops their chat, their challenges and being paired with them. A match in progress goes on."""
    blocks.block(request.auth, id)
    return {"blocked": True}


@api.post("/players/{id}/unblock", response=_answers(200, schemas.Blocked), summary="Unblock a player")
def unblock_player(request: Call, id: str, body: schemas.Nothing | None = None) -> dict[str, bool]:
    """Lifts a block, if there is one."""
    blocks.unblock(request.auth, id)
    return {"blocked": False}


@api.get("/preferences", response=_answers(200, schemas.Preferences), summary="Read your preferences")
def read_preferences(request: Call) -> dict[str, object]:
    """Only those that you have chosen."""
    return {"preferences": request.auth.preferences, "changed_at": request.auth.preferences_at}


@api.post("/preferences", response=_answers(200, schemas.Preferences), summary="Change your preferences")
def change_preferences(request: Call, body: schemas.PreferenceChanges) -> dict[str, object]:
    """Those left out stay as they are."""
    limits.PREFERENCES.spend(request.auth.pk)
    preferences.change(request.auth, body.model_dump(exclude_unset=True))
    return read_preferences(request)


@api.get("/push/key", auth=None, response=_answers(200, schemas.PushKey), summary="Read the key for web push")
def push_key(request: HttpRequest) -> dict[str, str]:
    """It changes only with the site's secret key."""
    return {"key": keys.public_key()}


@api.post("/push/subscriptions", response=_answers(201, schemas.Subscribed), summary="Subscribe to web push")
def subscribe(request: Call, body: schemas.NewSubscription) -> Status[dict[str, bool]]:
    """Takes a browser's PushSubscription.toJSON(). It ends with this login or token, and is in this call's language."""
    subscriptions.subscribe(login_of(request), body.endpoint, body.keys.p256dh, body.keys.auth, get_language())
    tables.set_alarms_for(request.auth.pk)
    return Status(201, {"subscribed": True})


@api.post("/push/check", response=_answers(200, schemas.Subscribed), summary="Check a subscription to web push")
def check_subscription(request: Call, body: schemas.Endpoint) -> dict[str, bool]:
    """It changes nothing. It is a POST so that the endpoint stays out of logs."""
    return {"subscribed": subscriptions.is_subscribed(request.auth.pk, body.endpoint)}


@api.post("/push/unsubscribe", response=_answers(200, schemas.Subscribed), summary="Unsubscribe from web push")
def unsubscribe(request: Call, body: schemas.Endpoint) -> dict[str, bool]:
    """Ends your subscription with that endpoint, if there is one."""
    subscriptions.unsubscribe(request.auth.pk, body.endpoint)
    return {"subscribed": False}
