"""The probes, and what a site needs to be at two addresses: a public one over HTTPS and its own port over HTTP."""

from contextlib import suppress

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect, JsonResponse
from django.http.request import split_domain_port
from django.shortcuts import render
from django.utils.crypto import constant_time_compare
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from dominoes_site.server.proxies import warn_once
from games.base import metrics
from games.base.refusals import unavailable
from games.live.runtime import current_runtime
from games.storage import deadlines

_UNKNOWN_HOST = (
    "A request came for a host name that this site does not know, and was refused. If the name is yours, start with "
    "--public-url https://THAT-NAME, or let --share run the tunnel."
)


class ProbeMiddleware(MiddlewareMixin):
    """Answers /healthz and /metrics. It comes first, because a monitor may use any Host header and plain HTTP."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if request.path == "/healthz":
            return _health()
        if request.path == "/metrics" and settings.METRICS_TOKEN:
            return _metrics(request)
        return None


def _health() -> HttpResponse:
    if current_runtime().can_serve_a_move():
        stuck = deadlines.count_set_aside()
        return JsonResponse({"status": "ok"} | ({"rooms_set_aside": stuck} if stuck else {}))
    refusal = unavailable()
    return JsonResponse({"code": refusal.code, "message": refusal.message}, status=refusal.status)


def _metrics(request: HttpRequest) -> HttpResponse:
    if not constant_time_compare(request.headers.get("Authorization", ""), f"Bearer {settings.METRICS_TOKEN}"):
        return JsonResponse({"code": "unauthorized", "message": "Send the metrics token as a bearer."}, status=401)
    with suppress(DatabaseError):
        metrics.STUCK_ROOMS.set(deadlines.stuck_rooms().count())
    return HttpResponse(generate_latest(), content_type=CONTENT_TYPE_LATEST)


class HttpsMiddleware(MiddlewareMixin):
    """Redirects to HTTPS and marks cookies Secure for each request, where Django's settings would do it for all.

    The host browses plain HTTP at localhost while friends use HTTPS, and WebKit drops a Secure cookie even there.
    """

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        is_direct = getattr(request, "scope", {}).get("is_direct", True)
        if settings.PUBLIC_URL.startswith("https://") and not (is_direct or request.is_secure()):
            return HttpResponsePermanentRedirect(settings.PUBLIC_URL + request.get_full_path())
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        for cookie in response.cookies.values():
            cookie["secure"] = request.is_secure()
        if not settings.IS_HTTPS:
            # Django reads SECURE_HSTS_SECONDS once, and sharing may be turned on later.
            response.headers.pop("Strict-Transport-Security")
        if not request.is_secure():
            # Browsers log an error for this header on plain HTTP.
            response.headers.pop("Cross-Origin-Opener-Policy")
        return response


class UnknownHostMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        try:
            request.get_host()
        except DisallowedHost:
            warn_once(_UNKNOWN_HOST)
            return _unknown_host(request)
        return None


def _unknown_host(request: HttpRequest) -> HttpResponse:
    """The answer does not give the right address, because a tunnel's address is only for those who were invited."""
    host = request.headers.get("Host", "")[:100]
    if request.path.startswith("/api/"):
        words = gettext("This site does not know the host name %(host)s. Its owner can set it with --public-url.")
        return JsonResponse({"code": "unknown_host", "message": words % {"host": host}}, status=400)
    # With a port, the visitor has most likely come straight to this server, which speaks no TLS.
    scheme = "http" if split_domain_port(host)[1] and not request.is_secure() else "https"
    return render(request, "server/unknown_host.html", {"host": host, "url": f"{scheme}://{host}"}, status=400)
