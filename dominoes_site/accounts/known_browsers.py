"""A cookie that marks a browser as one in which an account has been logged in. It logs nobody in.

Such a browser has its own count of wrong passwords, so nobody else's guessing can lock it out.
"""

import secrets
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare, salted_hmac

from dominoes_site.accounts.credentials import session_credential
from dominoes_site.accounts.guests import current_player
from games.models import Player

COOKIE = "known_to"
_ACCOUNTS_KEPT = 6


def known_as(request: HttpRequest, account: Player) -> str:
    """What this browser's failures with the account are counted under, or the empty text if it is a stranger to it."""
    if mark := _mark_for(request, account):
        return mark
    is_logged_in = getattr(request, "user", None) == account
    return session_credential(request.session) if is_logged_in else ""


def marks_the_browser(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For a view that may log an account in or out, or change its password."""

    @wraps(view)
    def marking(request: HttpRequest, *arguments: Any, **path: Any) -> HttpResponse:
        before = current_player(request)
        response = view(request, *arguments, **path)
        account = current_player(request) or before
        if request.method == "POST" and account and not account.is_guest and not _mark_for(request, account):
            marks = [_signed(secrets.token_hex(4), account), *filter(str.isalnum, _marks(request))][:_ACCOUNTS_KEPT]
            flags: dict[str, Any] = {"secure": settings.SESSION_COOKIE_SECURE, "httponly": True, "samesite": "Lax"}
            response.set_cookie(COOKIE, ".".join(marks), settings.SESSION_COOKIE_AGE, **flags)
        return response

    return marking


def _marks(request: HttpRequest) -> list[str]:
    return request.COOKIES.get(COOKIE, "").split(".")[:_ACCOUNTS_KEPT]


def _mark_for(request: HttpRequest, account: Player) -> str:
    return next((mark for mark in _marks(request) if constant_time_compare(mark, _signed(mark[:8], account))), "")


def _signed(browser: str, account: Player) -> str:
    """A new password voids it, or whoever knew the old one could have laid in a stock."""
    signed = f"{browser} {account.public_id} {account.get_session_auth_hash()}"
    return browser + salted_hmac("known browser", signed, algorithm="sha256").hexdigest()[:24]
