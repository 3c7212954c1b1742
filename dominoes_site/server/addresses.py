"""Middleware for a site that is at several addresses at once: a public one over HTTPS, and its own port over HTTP."""

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect, JsonResponse
from django.http.request import split_domain_port
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext

from dominoes_site.server.proxies import warn_once

_UNKNOWN_HOST = (
    "A request came for a host name that this site does not know, and was refused. If the name is yours, start with "
    "--public-url https://THAT-NAME, or let --share run the tunnel."
)


class HttpsMiddleware(MiddlewareMixin):
    """Decides by the request what Django decides by settings. WebKit drops a Secure cookie even on localhost."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        is_direct = getattr(request, "scope", {}).get("is_direct", True)
        if settings.PUBLIC_URL.startswith("https://") and not (is_direct or request.is_secure()):
            return HttpResponsePermanentRedirect(settings.PUBLIC_URL + request.get_full_path())
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        for cookie in response.cookies.values():
            cookie["secure"] = request.is_secure()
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
    """It does not say where the site is: a tunnel's address is for those who were invited."""
    host = request.headers.get("Host", "")[:100]
    if request.path.startswith("/api/"):
        words = gettext("This site does not know the host name %(host)s. Its operator can set it with --public-url.")
        return JsonResponse({"code": "unknown_host", "message": words % {"host": host}}, status=400)
    # With a port, the visitor has most likely come straight to this server, which speaks no TLS.
    scheme = "http" if split_domain_port(host)[1] and not request.is_secure() else "https"
    return render(request, "server/unknown_host.html", {"host": host, "url": f"{scheme}://{host}"}, status=400)
