"""What every response gets: a language, a content policy, and a proper page for a refusal."""

import logging

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.middleware.locale import LocaleMiddleware
from django.shortcuts import render
from django.utils import translation
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext_lazy as _

from dominoes_site.common.api import OUTAGES, in_api_form, refusal_response
from dominoes_site.common.public_pages import language_of_address
from games.base.refusals import Refusal, unavailable

logger = logging.getLogger(__name__)

_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'; connect-src 'self'"
)


class LanguageMiddleware(LocaleMiddleware):
    """A page at a language's own address is in that language, whatever the browser or its cookie asks for."""

    def process_view(self, request: HttpRequest, *view: object) -> None:
        if language := language_of_address(request):
            translation.activate(language)
            request.LANGUAGE_CODE = language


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


def prefers_json(request: HttpRequest) -> bool:
    return request.get_preferred_type(["text/html", "application/json"]) == "application/json"


def refusal_page(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    """The page for a refusal, or its JSON for a script.

    A script would take an HTML error for a proxy's, and report an outage.
    """
    if prefers_json(request):
        return refusal_response(refusal)
    try:
        return render(request, "common/refusal.html", {"message": refusal.message}, status=refusal.status)
    except OUTAGES:  # The page's header asked the database who is logged in.
        request.user = AnonymousUser()
        return render(request, "common/refusal.html", {"message": refusal.message}, status=refusal.status)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    text = _("This page is too old, or cookies are off. Go back, reload it and try again.")
    return refusal_page(request, Refusal("forbidden", text))
