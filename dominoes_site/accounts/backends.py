"""Checking passwords, within the limits on guessing.

A cookie marks a browser in which an account has been logged in. Such a browser has its own count of wrong passwords,
so nobody else's guessing can lock it out. The cookie logs nobody in.
"""

import secrets
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib.auth.backends import ModelBackend
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare, salted_hmac

from dominoes_site.accounts.credentials import banned, session_credential
from dominoes_site.accounts.guests import address_of, current_player
from games.base import limits
from games.base.names import name_key
from games.models import Player
from games.queries.identity import player_with_id

KNOWN_BROWSER_COOKIE = "known_to"
_ACCOUNTS_KEPT = 6


def known_as(request: HttpRequest, account: Player) -> str:
    """The key for counting this browser's wrong passwords, or "" if the account has never used this browser."""
    if mark := _mark_for(request, account):
        return mark
    is_logged_in = getattr(request, "user", None) == account
    return session_credential(request.session) if is_logged_in else ""


def marks_the_browser(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Decorates a view that may log in, log out or change a password, so that it sets the known-browser cookie."""

    @wraps(view)
    def marking(request: HttpRequest, *arguments: Any, **path: Any) -> HttpResponse:
        before = current_player(request)
        response = view(request, *arguments, **path)
        account = current_player(request) or before
        if request.method == "POST" and account and not account.is_guest and not _mark_for(request, account):
            marks = [_signed(secrets.token_hex(4), account), *filter(str.isalnum, _marks(request))][:_ACCOUNTS_KEPT]
            flags: dict[str, Any] = {"secure": settings.SESSION_COOKIE_SECURE, "httponly": True, "samesite": "Lax"}
            response.set_cookie(KNOWN_BROWSER_COOKIE, ".".join(marks), settings.SESSION_COOKIE_AGE, **flags)
        return response

    return marking


def _marks(request: HttpRequest) -> list[str]:
    return request.COOKIES.get(KNOWN_BROWSER_COOKIE, "").split(".")[:_ACCOUNTS_KEPT]


def _mark_for(request: HttpRequest, account: Player) -> str:
    return next((mark for mark in _marks(request) if constant_time_compare(mark, _signed(mark[:8], account))), "")


def _signed(browser: str, account: Player) -> str:
    """The password is part of the signature, so someone who knew the old one cannot keep using marks made with it."""
    signed = f"{browser} {account.public_id} {account.get_session_auth_hash()}"
    return browser + salted_hmac("known browser", signed, algorithm="sha256").hexdigest()[:24]


# A login by email tries at most this many accounts, since each costs the hashing of a password.
_ACCOUNTS_AN_ADDRESS = 8


class LimitedBackend(ModelBackend):
    def get_user(self, user_id: int) -> Player | None:
        player = player_with_id(user_id)
        return player if player and player.is_active else None

    def authenticate(
        self, request: HttpRequest | None, username: str | None = None, password: str | None = None, **kwargs: Any
    ) -> Player | None:
        """Raises Refusal after too many failures, and for a banned player who knows their password."""
        if not username or password is None:
            return None
        candidates = _accounts_called(username)
        each_ones = [_allowances(request, username, each) for each in candidates or (None,)]
        allowances = list(dict.fromkeys(allowance for its in each_ones for allowance in its))
        limits.check_all(allowances)
        if not candidates:
            Player().set_password(password)  # This makes an unknown name take as long as a wrong password.
        player = next((each for each in candidates if each.check_password(password)), None)
        if player is None:
            for rate, key in allowances:
                rate.spend(key)
            return None
        # Hashing is slow, so a burst of guesses all pass the first check before any has been counted.
        limits.check_all(allowances)
        if not player.is_active:
            raise banned()
        return player


def _accounts_called(typed: str) -> list[Player]:
    """The accounts with that name, or with that confirmed address, which a family may share."""
    found = list(Player.objects.filter(username=name_key(typed)))
    if "@" in typed:
        accounts = Player.objects.alias(address=Lower("email")).filter(is_guest=False, email_is_unconfirmed=False)
        found += accounts.filter(address=typed.strip().lower()).order_by("pk")[:_ACCOUNTS_AN_ADDRESS]
    return found


def _allowances(request: HttpRequest | None, username: str, player: Player | None) -> list[tuple[limits.Rate, object]]:
    if request and player and (browser := known_as(request, player)):
        return [(limits.LOGINS_A_BROWSER, browser)]
    address, name = limits.address_key(address_of(request) if request else None), _counted_name(username, player)
    return [(limits.LOGINS_A_NAME, name), (limits.LOGINS_AN_ADDRESS, address), (limits.LOGINS_A_DAY, address)]


def _counted_name(username: str, player: Player | None) -> str:
    """The key changes with each password reset.

    That clears the count of failures, which the operator's command could not otherwise reach in the server's memory.
    """
    name = (player and player.username) or name_key(username)
    return f"{name}\n{player.login_epoch}" if player and player.login_epoch else name
