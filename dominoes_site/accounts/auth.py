"""Who is calling the API or opening a socket: the holder of a bearer token, or else of the login cookie."""

from collections.abc import Awaitable, Callable, MutableMapping
from typing import Any

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, parse_cookie
from django.utils.translation import get_language_from_request
from django.utils.translation import gettext_lazy as _
from ninja.security import APIKeyCookie, HttpBearer
from ninja.utils import check_csrf

from dominoes_site.accounts.credentials import (
    bad_token,
    session_credential,
    session_login,
    session_player,
    token_credential,
)
from dominoes_site.accounts.guests import current_player
from dominoes_site.accounts.models import Token, digest_of
from dominoes_site.accounts.sessions import SessionStore
from dominoes_site.common.consumers import Visitor
from games.base.refusals import Refusal
from games.live.runtime import current_runtime
from games.models import Player
from games.notices.push.subscriptions import Login


class Call(HttpRequest):
    """A request that only a player may make."""

    auth: Player


class OpenCall(HttpRequest):
    """A request that anyone may make."""

    auth: Player | AnonymousUser


class Bearer(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Player:
        player = Token.holder(token.strip())
        if player is None:
            raise bad_token(token.strip())
        return player


class LenientBearer(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Player | None:
        return Token.holder(token.strip())


class LoginCookie(APIKeyCookie):
    param_name = settings.SESSION_COOKIE_NAME

    def authenticate(self, request: HttpRequest, key: str | None) -> Player | None:
        player = current_player(request)
        # Checked only now, so that a program that forgot its token hears of that, and not of CSRF.
        if player and check_csrf(request):
            raise Refusal("forbidden", _("The CSRF token is missing or out of date. Reload the page and try again."))
        return player


def login_of(request: Call) -> Login:
    scheme, _space, secret = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return Login(request.auth.pk, token_credential(digest_of(secret.strip())))
    return session_login(request.session, request.auth)


PLAYERS = (Bearer(), LoginCookie(csrf=False))
ANYONE = (*PLAYERS, lambda request: AnonymousUser())
# Reading a record needs no token, so a bad one is ignored instead of refused.
WHOEVER = (LenientBearer(), lambda request: request.user)


Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]


class VisitorMiddleware:
    """Sets `scope["visitor"]`, or refuses the handshake."""

    def __init__(self, inner: Callable[..., Awaitable[None]]) -> None:
        self.inner = inner

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        try:
            scope["visitor"] = await _identify(scope)
        except Refusal:
            await receive()
            await send({"type": "websocket.close"})
        else:
            await self.inner(scope, receive, send)


async def _identify(scope: Message) -> Visitor:
    headers = {name.decode("latin-1").lower(): value.decode("latin-1") for name, value in scope["headers"]}
    cookies = parse_cookie(headers.get("cookie", ""))
    scheme, _space, secret = headers.get("authorization", "").partition(" ")
    player_id, credential = None, ""
    if scheme.lower() == "bearer":
        player_id, credential = await current_runtime().database.run(_by_token, secret.strip())
    elif session_key := cookies.get(settings.SESSION_COOKIE_NAME):
        if not _is_own_origin(headers, scope.get("scheme")):
            raise Refusal("forbidden", _("A login cookie works only on the site's own pages."))
        player_id, credential = await current_runtime().database.run(_by_session, session_key)
    address = scope["client"][0] if scope.get("client") else ""
    return Visitor(player_id, credential, address, _language(headers, cookies))


def _by_token(secret: str) -> tuple[int, str]:
    player = Token.holder(secret)
    if player is None:
        raise bad_token()
    return player.pk, token_credential(digest_of(secret))


def _by_session(session_key: str) -> tuple[int | None, str]:
    session = SessionStore(session_key if session_key.isalnum() else None)
    player = session_player(session)
    return (player.pk, session_credential(session)) if player else (None, "")


def _is_own_origin(headers: dict[str, str], socket_scheme: str | None) -> bool:
    scheme = "https" if socket_scheme == "wss" else "http"
    host = headers.get("host", "").lower().removesuffix(":443" if scheme == "https" else ":80")
    return headers.get("origin", "").lower() in (f"{scheme}://{host}", *settings.CSRF_TRUSTED_ORIGINS)


def _language(headers: dict[str, str], cookies: dict[str, str]) -> str:
    request = HttpRequest()
    request.COOKIES = cookies
    request.META = {"HTTP_ACCEPT_LANGUAGE": headers.get("accept-language", "")}
    return get_language_from_request(request)
