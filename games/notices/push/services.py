"""The browsers' push services: which are known, and one request to one of them (RFC 8030)."""

import re
import ssl
import time
from email.utils import parseaddr
from functools import lru_cache
from http.client import HTTPException
from urllib import request as web
from urllib.error import URLError
from urllib.parse import urlsplit

import certifi
from django.conf import settings

from games.base import clock
from games.base.links import is_loopback
from games.models import PushSubscription
from games.notices.push import keys

TIMEOUT_SECONDS = 5
# A service that leaves this many requests in a row unanswered is left alone for a while, to free the queue's threads.
SILENCES_BEFORE_REST = 3
REST = clock.MINUTE

_KNOWN_ORIGIN = re.compile(
    r"https://("
    r"fcm\.googleapis\.com|jmt17\.google\.com"  # Chrome and its kin; Chromium as distributions build it
    r"|updates\.push\.services\.mozilla\.com"
    r"|([a-z0-9-]+\.)+push\.apple\.com"
    r"|([a-z0-9-]+\.)+notify\.windows\.com"
    r")"
)
# So narrow that no two URL parsers can disagree on the host: no user, no backslash, nothing but printable ASCII.
_ENDPOINT = re.compile(r"(?P<origin>https?://[a-z0-9.-]+(:[0-9]+)?)(/[!-\[\]-~]*)?")
_HOUR_SECONDS = 60 * 60
_SIGNED_FOR_HOURS = 12


class Gone(Exception):
    """The subscription has ended, and nothing will ever reach it."""


class Undelivered(Exception):
    """Worth another try. It names only the service, since an endpoint is as good as a secret."""


class _Silences:
    """Time-outs in a row, by origin. Threads share it without a lock: a lost count costs one more time-out."""

    def __init__(self) -> None:
        self._counts: dict[str, int] = {}
        self._latest_at: dict[str, int] = {}

    def is_resting(self, origin: str) -> bool:
        is_silent = self._counts.get(origin, 0) >= SILENCES_BEFORE_REST
        return is_silent and clock.now() < self._latest_at[origin] + REST

    def add(self, origin: str) -> None:
        self._latest_at[origin] = clock.now()
        self._counts[origin] = self._counts.get(origin, 0) + 1

    def end(self, origin: str) -> None:
        self._counts.pop(origin, None)


_silences = _Silences()


def known_origin(endpoint: str) -> str:
    """The endpoint's origin if it is a push service's, else the empty text. The site posts to no other."""
    parts = _ENDPOINT.fullmatch(endpoint)
    origin = parts["origin"] if parts else ""
    return origin if _KNOWN_ORIGIN.fullmatch(origin) or origin in settings.PUSH_ORIGINS else ""


def deliver(subscription: PushSubscription, content: bytes, topic: str, keep_seconds: int) -> None:
    """While the device is offline the service keeps the latest message of each topic, for `keep_seconds`."""
    origin = known_origin(subscription.endpoint)
    if not origin:  # The operator has taken it off the list.
        raise Gone
    if _silences.is_resting(origin):
        raise Undelivered(f"{origin} has stopped answering.")
    headers = {
        "Authorization": _signature(origin, _contact(), keys.public_key(), int(time.time()) // _HOUR_SECONDS),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(keep_seconds),
        "Topic": topic,
        "Urgency": "high",
    }
    body = keys.encrypted(content, subscription.p256dh, subscription.auth)
    try:
        # The answer's body is never waited for.
        with _opener(origin).open(web.Request(subscription.endpoint, body, headers), timeout=TIMEOUT_SECONDS) as answer:
            status = answer.status
    except (OSError, HTTPException) as error:
        cause = error.reason if isinstance(error, URLError) else error
        if isinstance(cause, TimeoutError):
            _silences.add(origin)
            raise Undelivered(f"{origin} did not answer in time.") from None
        raise Undelivered(f"{origin} cannot be reached ({type(cause).__name__}).") from None
    _silences.end(origin)
    if status in (404, 410):
        raise Gone
    if not 200 <= status < 300:
        raise Undelivered(f"{origin} answered {status}.")


def _opener(origin: str) -> web.OpenerDirector:
    """It follows no redirect, and returns an answer of any status. `requests` would take 5 MB for the same."""
    opener = web.OpenerDirector()
    opener.add_handler(web.HTTPSHandler(context=_tls()) if origin.startswith("https:") else web.HTTPHandler())
    if not is_loopback(origin):  # No proxy could reach it.
        opener.add_handler(web.ProxyHandler())
    return opener


@lru_cache(maxsize=1)
def _tls() -> ssl.SSLContext:
    """Python on a Mac may have no certificates of its own."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context


def _contact() -> str:
    """How a service could reach the operator."""
    if settings.PUBLIC_URL.startswith("https://"):
        return f"https://{urlsplit(settings.PUBLIC_URL).hostname}"
    return f"mailto:{parseaddr(settings.DEFAULT_FROM_EMAIL)[1]}"


@lru_cache(maxsize=64)
def _signature(origin: str, contact: str, public_key: str, hour: int) -> str:
    """A service gets the same signature for an hour, so it can cache its check. `public_key` keys our cache."""
    from py_vapid import Vapid  # type: ignore[import-untyped]

    claims = {"aud": origin, "sub": contact, "exp": (hour + _SIGNED_FOR_HOURS) * _HOUR_SECONDS}
    # The strict check refuses a contact whose host has no dot, as on a LAN.
    return str(Vapid(keys.private_key(), {"no-strict": True}).sign(claims)["Authorization"])
