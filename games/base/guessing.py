"""Keeping room codes from being guessed, without shutting out those who share a guesser's address.

A code is short enough to type, so wrong ones are rationed. Past the ration a right one is refused too, or the refusal
would tell them apart. An invitation's link adds a key that is too long to guess, and so needs no ration.
"""

from collections.abc import Iterable

from django.conf import settings
from django.http import HttpRequest, HttpResponse, parse_cookie
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from games.base import limits
from games.base.names import CODE_ALPHABET

KEY_LENGTH = 8
KEYS_COOKIE = "room_keys"
_KEYS_KEPT = 5


def key_to(code: str) -> str:
    digest = salted_hmac("room key", code, algorithm="sha256").digest()
    return "".join(CODE_ALPHABET[byte % len(CODE_ALPHABET)] for byte in digest[:KEY_LENGTH])


def invitation_path(code: str) -> str:
    return f"{reverse('room', args=[code])}?k={key_to(code)}"


def keys_of(request: HttpRequest) -> str:
    """The key in the address and those of the rooms that this browser was shown, joined by dots."""
    return f"{request.GET.get('k', '')[:KEY_LENGTH].upper()}.{request.COOKIES.get(KEYS_COOKIE, '')}"


def keys_in(headers: Iterable[tuple[bytes, bytes]]) -> str:
    """Like `keys_of`, for a socket, which has only the cookie."""
    cookies = b"; ".join(value for name, value in headers if name.lower() == b"cookie")
    return parse_cookie(cookies.decode("latin-1")).get(KEYS_COOKIE, "")


def has_key(keys: str, code: str) -> bool:
    key = key_to(code)
    return any(constant_time_compare(given, key) for given in keys.split(".")[: _KEYS_KEPT + 1])


def keep_key(request: HttpRequest, response: HttpResponse, code: str) -> HttpResponse:
    """Keep the room's key in a cookie, because the page's socket and forms send only the code."""
    kept, key = request.COOKIES.get(KEYS_COOKIE, "").split("."), key_to(code)
    if key not in kept:
        keys = ".".join([key, *(old for old in kept if len(old) == KEY_LENGTH and old.isalnum())][:_KEYS_KEPT])
        response.set_cookie(KEYS_COOKIE, keys, secure=settings.SESSION_COOKIE_SECURE, httponly=True, samesite="Lax")
    return response


def check(address: str, player_id: int | None) -> None:
    limits.check_all(_rations(address, player_id))


def count_miss(code: str, address: str, player_id: int | None) -> None:
    """Count a wrong code once an hour for an address, since a whole hall may have been given the same one."""
    if limits.is_first_this_hour(f"{limits.address_key(address)} missed {code}"):
        for rate, key in _rations(address, player_id):
            rate.spend(key)


def _rations(address: str, player_id: int | None) -> list[tuple[limits.Rate, object]]:
    here = limits.address_key(address)
    own = [(limits.CODE_GUESSES_A_PLAYER, player_id)] if player_id else []
    return [*own, (limits.CODE_GUESSES, here), (limits.CODE_GUESSES_A_DAY, here)]
