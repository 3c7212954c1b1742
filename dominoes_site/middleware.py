"""What every response gets: a content policy, a proper page for a refusal, and a renewed login cookie."""

import logging
from functools import partial
from typing import cast

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.middleware import SessionMiddleware
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext_lazy as _

from dominoes_site.accounts import credentials
from dominoes_site.accounts.sessions import SessionStore
from dominoes_site.api.errors import OUTAGES, in_api_form, refusal_response
from games.refusals import Refusal, unavailable

logger = logging.getLogger(__name__)

_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'; connect-src 'self'"
)


class PolicyMiddleware(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        # Django's own page for a traceback is all inline, and shown only to a developer.
        if not (settings.DEBUG and response.status_code >= 400):
            response.headers.setdefault("Content-Security-Policy", " ".join([_POLICY, *_socket_origins(request)]))
        return response


def _socket_origins(request: HttpRequest) -> list[str]:
    """Older Safari does not count the site's own sockets as 'self'."""
    try:
        host = request.get_host()
    except DisallowedHost:
        return []
    if host.startswith("["):  # A policy has no way to name an IPv6 address.
        return []
    return [f"wss://{host}"] if request.is_secure() else [f"ws://{host}", f"wss://{host}"]


class RefusalMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, OUTAGES):
            logger.warning("The database failed a page: %s", error)
            return refusal_page(request, unavailable())
        return refusal_page(request, error) if isinstance(error, Refusal) else None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        is_api_error = request.path.startswith("/api/") and 400 <= response.status_code < 500
        if is_api_error and not response.get("Content-Type", "").startswith("application/json"):
            return in_api_form(response)
        return response


class BanMiddleware(MiddlewareMixin):
    """Sets `request.is_banned`, by which every page tells a banned player so. Django takes them for anonymous."""

    # The table would wait for ever for its socket, and the others would be a fresh start.
    closed_pages = ("room", "seat-link", "signup", "recover", "owner-link")

    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        is_banned = request.is_banned = SimpleLazyObject(partial(_is_banned, request))  # type: ignore[attr-defined]
        if request.resolver_match and request.resolver_match.url_name in self.closed_pages and is_banned:
            return render(request, "accounts/banned.html", status=403)
        return None


def _is_banned(request: HttpRequest) -> bool:
    try:
        return not request.user.is_authenticated and credentials.is_banned(request.session)
    except OUTAGES:  # The page says so itself, if it needs the database.
        return False


def refusal_page(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    """A script gets the API's form, since it takes any page of error for a proxy's, and so for an outage."""
    if request.get_preferred_type(["text/html", "application/json"]) == "application/json":
        return refusal_response(refusal)
    try:
        return render(request, "refusal.html", {"message": refusal.message}, status=refusal.status)
    except OUTAGES:  # The header wanted to know who is logged in.
        request.user = AnonymousUser()
        return render(request, "refusal.html", {"message": refusal.message}, status=refusal.status)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    text = _("This form is out of date, or your browser refuses cookies. Go back, reload the page and try again.")
    return refusal_page(request, Refusal("forbidden", text))


class LastingSessionMiddleware(SessionMiddleware):
    """Looks after the login cookie, which is all that a guest has."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if not _save(cast(SessionStore, request.session), response):
            request.user = AnonymousUser()
            response = refusal_page(request, unavailable())
        response = super().process_response(request, response)
        # Logging in makes other tabs reload. One that still sent the old cookie must not delete the new one.
        if request.method != "POST" and request.session.is_empty():
            response.cookies.pop(settings.SESSION_COOKIE_NAME, None)
        return response


def _save(session: SessionStore, response: HttpResponse) -> bool:
    """False if a login was lost. A remembered choice or a renewal is not worth failing a page whose work is done."""
    was_modified = session.modified
    if session.accessed and response.status_code < 400:
        session.renew()
    if not session.modified or session.is_empty() or response.status_code >= 500:
        return True
    try:
        session.save()
    except UpdateError:  # Another tab has logged out.
        session.modified = was_modified
    except OUTAGES as error:
        logger.warning("The database failed a session: %s", error)
        session.modified = False
        return not session.has_unsaved_login
    return True
