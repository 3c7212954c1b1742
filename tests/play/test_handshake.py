"""The parts of a handshake that depend on how the site is reached."""

import asyncio

import pytest

from dominoes_site.accounts.auth import VisitorMiddleware
from dominoes_site.server.proxies import see_through_proxies

# Not a key that a session could have, so no database is asked.
COOKIE = "sessionid=no-such-session"


def visitor_for(**headers):
    """Who the handshake lets in; None if it is refused."""

    async def nothing(*arguments):
        pass

    sent = [(name.replace("_", "-").encode(), value.encode()) for name, value in headers.items()]
    scope = {"type": "websocket", "scheme": "ws", "headers": sent, "client": ["192.0.2.7", 4000]}
    see_through_proxies(scope)
    asyncio.run(VisitorMiddleware(nothing)(scope, nothing, nothing))
    return scope.get("visitor")


@pytest.mark.parametrize(
    ("is_https", "host", "origin", "is_let_in"),
    [
        (False, "den.local:8000", "http://den.local:8000", True),
        (False, "den.local:8000", "http://den.local:9000", False),
        (True, "play.example:443", "https://play.example", True),
        (True, "play.example", "http://play.example", False),
        (True, "rewritten-by-a-proxy", "https://public.example", True),
        (True, "public.example", "https://sub.public.example", False),
    ],
)
def test_the_own_origin_is_the_hosts_or_the_public_url(settings, is_https, host, origin, is_let_in):
    settings.IS_HTTPS, settings.CSRF_TRUSTED_ORIGINS = is_https, ["https://public.example"]
    assert (visitor_for(cookie=COOKIE, host=host, origin=origin) is not None) == is_let_in


def test_the_language_is_the_cookies_else_the_browsers():
    assert visitor_for() == (None, "", "192.0.2.7", "en")
    assert visitor_for(accept_language="es-MX,en;q=0.5").language == "es"
    assert visitor_for(accept_language="es", cookie="django_language=en").language == "en"
