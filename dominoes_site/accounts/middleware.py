"""Middleware that tells a banned player so, and keeps the login cookie fresh."""

import logging
from functools import partial
from typing import cast

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.middleware import SessionMiddleware
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.functional import SimpleLazyObject

from dominoes_site.accounts import credentials
from dominoes_site.accounts.sessions import SessionStore
from dominoes_site.common.api import OUTAGES
from dominoes_site.common.middleware import refusal_page
from games.base.refusals import unavailable

logger = logging.getLogger(__name__)


class BanMiddleware(MiddlewareMixin):
    """Sets `request.is_banned`, by which every page tells a banned player so. Django takes them for anonymous."""

    # A banned player gets the ban's page instead of these. A table would wait for ever for its socket, and the others
    # would let them start again as someone new.
    closed_pages = ("room", "seat-link", "signup", "recover", "owner-link")

    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        is_banned = request.is_banned = SimpleLazyObject(partial(_is_banned, request))  # type: ignore[attr-defined]
        if request.resolver_match and request.resolver_match.url_name in self.closed_pages and is_banned:
            return render(request, "accounts/banned.html", status=403)
        return None


def _is_banned(request: HttpRequest) -> bool:
    try:
        return not request.user.is_authenticated and credentials.is_banned(request.session)
    except OUTAGES:  # A page that needs the database reports the outage itself.
        return False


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
    """Save the session, and return False if a new login could not be saved.

    Other changes, such as a remembered choice, are not worth failing a page whose work is done.
    """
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
