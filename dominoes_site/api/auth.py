"""Who is calling: a bearer token, else the login cookie with its CSRF token."""

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from ninja.security import APIKeyCookie, HttpBearer
from ninja.utils import check_csrf

from dominoes_site.accounts.credentials import bad_token, session_login, token_credential
from dominoes_site.accounts.guests import current_player
from dominoes_site.accounts.models import Token, digest_of
from games.models import Player
from games.notices.push.subscriptions import Login
from games.refusals import Refusal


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
# For a read that has never needed a token, and so does not mind a bad one.
WHOEVER = (LenientBearer(), lambda request: request.user)
