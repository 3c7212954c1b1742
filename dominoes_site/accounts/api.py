"""Guests, blocks, preferences and web push in the HTTP API. Docstrings here are the text of /api/v1/docs."""

from typing import Any, Literal

from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import get_language
from ninja import Router, Status
from pydantic import BaseModel, Field

from dominoes_site.accounts.auth import Call, login_of
from dominoes_site.accounts.guests import address_of, new_guest
from dominoes_site.accounts.models import Token
from dominoes_site.accounts.services import players, recovery
from dominoes_site.common.api import Asked, Nothing, answers
from games.base import faces, limits
from games.base.names import NAME_LENGTH
from games.models.notices import ENDPOINT_LENGTH
from games.notices.push import keys, subscriptions, tables
from games.player_data import bot_accounts

router = Router()


class NewGuest(Asked):
    name: str = Field(description=f"1 to {NAME_LENGTH} characters. It need not be unique.", examples=["Ada"])


class GuestToken(BaseModel):
    token: str = Field(description="Send it as a bearer. It is shown only once.")


class RecoveryCode(Asked):
    code: str = Field(description="A few plain words. Case, accents and punctuation are forgiven.")


class Me(BaseModel):
    id: str = Field(description="Your public id.")
    name: str = Field(description="Not unique among guests.")
    guest: bool = Field(description="Whether you have no account.")
    bot_account: bool = Field(description="Whether your account is marked as a bot.")


class Face(Asked):
    face: int = Field(ge=0, lt=faces.ANIMALS, description="One of the twelve animals, as in a state's players.")


class Blocked(BaseModel):
    blocked: bool = Field(description="Whether you now block that player.")


class PreferenceChanges(Asked):
    """The preferences that follow an account, under the names that the pages' scripts use."""

    oneTap: bool = Field(True, description="One tap plays a tile that fits in one place.")
    autoDraw: bool = Field(False, description="Draw when nothing fits.")
    autoPass: bool = Field(False, description="Pass when nothing else can be done.")
    sound: bool = Field(True, description="Play sounds.")
    vibrate: bool = Field(True, description="Vibrate on your turn.")
    tips: bool = Field(True, description="Show tips against easy bots.")
    letterKeys: bool = Field(True, description="Single letters are shortcuts.")
    large: bool = Field(False, description="Large print.")
    showPasses: bool = Field(False, description="Show the numbers on which each seat has passed.")
    numerals: bool | None = Field(None, description="Numerals in place of pips; null to follow large.")
    confirmMoves: bool | None = Field(None, description="Confirm each move; null to follow large.")
    theme: Literal["", "light", "dark"] = Field("", description="light, dark, or empty to follow the system.")
    felt: Literal["green", "blue", "red", "purple", "grey"] = Field("green", description="The table's colour.")


class Preferences(BaseModel):
    preferences: dict[str, Any] = Field(description="Those that you have chosen, by name.")
    changed_at: int = Field(description="When they last changed, in ms since 1970; 0 if never.")


class BrowserKeys(BaseModel):
    p256dh: str = Field(description="The browser's public key, in base64url.")
    auth: str = Field(description="Its secret of 16 bytes, in base64url.")


class Endpoint(BaseModel):
    """Browsers may add fields of their own, which are ignored."""

    endpoint: str = Field(max_length=ENDPOINT_LENGTH, description="The browser's address at its push service.")


class NewSubscription(Endpoint):
    keys: BrowserKeys = Field(description="What messages to that browser are encrypted with.")


class PushKey(BaseModel):
    key: str = Field(description="The VAPID public key, in base64url: a browser's applicationServerKey.")


class Subscribed(BaseModel):
    subscribed: bool = Field(description="Whether that browser is now sent your messages.")


@router.post("/guests", auth=None, response=answers(201, GuestToken), summary="Become a guest")
def create_guest(request: HttpRequest, body: NewGuest) -> Status[dict[str, str]]:
    """Makes a player with no account, and a token for it."""
    with transaction.atomic():
        return Status(201, {"token": Token.issue(new_guest(request, body.name))})


@router.post("/guests/recover", auth=None, response=answers(200, GuestToken), summary="Come back as a guest")
def recover_guest(request: HttpRequest, body: RecoveryCode) -> dict[str, str]:
    """A new token of the guest whose recovery code this is. Their other devices stay logged in."""
    return {"token": Token.issue(recovery.guest_with(body.code, address_of(request)))}


@router.get("/me", response=answers(200, Me), summary="Read who you are")
def me(request: Call) -> dict[str, object]:
    """The player whom the token or the cookie stands for."""
    player = request.auth
    return {"id": player.public_id, "name": player.name, "guest": player.is_guest, "bot_account": player.is_bot}


@router.post("/me/bot", response=answers(200, Me), summary="Mark your account as a bot")
def mark_as_bot(request: Call, body: Nothing | None = None) -> dict[str, object]:
    """It then shows as one, and is on no leaderboard. Only the site's staff can undo this. A guest is refused."""
    bot_accounts.mark(request.auth)
    return me(request)


@router.post("/me/face", response=answers(200, Face), summary="Choose your face")
def choose_face(request: Call, body: Face) -> Face:
    """It shows at once at your tables."""
    players.choose_face(request.auth, body.face)
    return body


@router.post("/me/recovery-code", response=answers(200, RecoveryCode), summary="Make a recovery code")
def make_recovery_code(request: Call, body: Nothing | None = None) -> dict[str, str]:
    """For a guest. It is shown only once, and any earlier one stops working."""
    return {"code": recovery.issue_code(request.auth)}


@router.post("/players/{id}/block", response=answers(200, Blocked), summary="Block a player")
def block_player(request: Call, id: str, body: Nothing | None = None) -> dict[str, bool]:
    """Stops their chat, their challenges and being paired with them. A match in progress goes on."""
    players.block(request.auth, id)
    return {"blocked": True}


@router.post("/players/{id}/unblock", response=answers(200, Blocked), summary="Unblock a player")
def unblock_player(request: Call, id: str, body: Nothing | None = None) -> dict[str, bool]:
    """Lifts a block, if there is one."""
    players.unblock(request.auth, id)
    return {"blocked": False}


@router.get("/preferences", response=answers(200, Preferences), summary="Read your preferences")
def read_preferences(request: Call) -> dict[str, object]:
    """Only those that you have chosen."""
    return {"preferences": request.auth.preferences, "changed_at": request.auth.preferences_at}


@router.post("/preferences", response=answers(200, Preferences), summary="Change your preferences")
def change_preferences(request: Call, body: PreferenceChanges) -> dict[str, object]:
    """Those left out stay as they are."""
    limits.PREFERENCES.spend(request.auth.pk)
    players.change_preferences(request.auth, body.model_dump(exclude_unset=True))
    return read_preferences(request)


@router.get("/push/key", auth=None, response=answers(200, PushKey), summary="Read the key for web push")
def push_key(request: HttpRequest) -> dict[str, str]:
    """It changes only with the site's secret key."""
    return {"key": keys.public_key()}


@router.post("/push/subscriptions", response=answers(201, Subscribed), summary="Subscribe to web push")
def subscribe(request: Call, body: NewSubscription) -> Status[dict[str, bool]]:
    """Takes a browser's PushSubscription.toJSON(). It ends with this login or token, and is in this call's language."""
    subscriptions.subscribe(login_of(request), body.endpoint, body.keys.p256dh, body.keys.auth, get_language())
    tables.set_alarms_for(request.auth.pk)
    return Status(201, {"subscribed": True})


@router.post("/push/check", response=answers(200, Subscribed), summary="Check a subscription to web push")
def check_subscription(request: Call, body: Endpoint) -> dict[str, bool]:
    """It changes nothing. It is a POST so that the endpoint stays out of logs."""
    return {"subscribed": subscriptions.is_subscribed(request.auth.pk, body.endpoint)}


@router.post("/push/unsubscribe", response=answers(200, Subscribed), summary="Unsubscribe from web push")
def unsubscribe(request: Call, body: Endpoint) -> dict[str, bool]:
    """Ends your subscription with that endpoint, if there is one."""
    subscriptions.unsubscribe(request.auth.pk, body.endpoint)
    return {"subscribed": False}
