"""The bodies that the API takes and gives."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from games.bots.levels import LEVELS
from games.engine.catalog import VARIANTS
from games.models.devices import ENDPOINT_LENGTH
from games.names import NAME_LENGTH


class Asked(BaseModel):
    """A misspelt field is refused by name rather than ignored."""

    model_config = ConfigDict(strict=True, extra="forbid")


class Nothing(BaseModel):
    pass


class NewGuest(Asked):
    name: str = Field(description=f"1 to {NAME_LENGTH} characters. It need not be unique.", examples=["Ada"])


class NewRoom(Asked):
    variant: str = Field(description=f"One of: {', '.join(VARIANTS)}.", examples=["fives"])
    options: dict[str, Any] | None = Field(None, description="House rules. Those left out take their defaults.")
    seats: int = Field(2, description="How many play.")
    bots: list[str] | None = Field(None, description=f"Levels for the last seats: {', '.join(LEVELS)}.")
    turn_seconds: int | None = Field(None, description="5 or more; null for no clock.")
    public: bool = Field(False, description="Whether the lobby lists the room.")
    club: str | None = Field(None, description="The code of a club that the caller is in, to make it the club's table.")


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


class GuestToken(BaseModel):
    token: str = Field(description="Send it as a bearer. It is shown only once.")


class RecoveryCode(Asked):
    code: str = Field(description="A few plain words. Case, accents and punctuation are forgiven.")


class Me(BaseModel):
    id: str = Field(description="Your public id.")
    name: str = Field(description="Not unique among guests.")
    guest: bool = Field(description="Whether you have no account.")


class OpenedRoom(BaseModel):
    code: str = Field(description="The room's short code.")
    url: str = Field(description="The room's page, which is also the invitation.")
    link: str = Field(
        "", description="The same with a key, by which it opens even at an address that has run out of guesses."
    )


class TakenSeat(BaseModel):
    seat: int = Field(description="Seats count from 0.")


class Link(BaseModel):
    url: str = Field(description="Private. It works once, within a day.")


class Blocked(BaseModel):
    blocked: bool = Field(description="Whether you now block that player.")


class Leader(BaseModel):
    id: str = Field(description="The player's public id.")
    name: str = Field(description="Not unique among guests.")
    guest: bool = Field(description="Whether the player has no account.")
    wins: int = Field(description="Counted wins in the period.")
    played: int = Field(description="Counted matches in the period.")


class Leaderboard(BaseModel):
    players: list[Leader] = Field(description="Best first.")


class Error(BaseModel):
    code: str = Field(description="For programs.")
    message: str = Field(description="For people, in the request's language.")


def answers(status: int, body: object) -> dict[object, object]:
    return {status: body, frozenset({400, 401, 403, 404, 409, 413, 429, 503}): Error}
