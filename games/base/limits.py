"""The limits that features share. Sizes always hold; rates and quotas are lifted by DOMINOES_RATE_LIMITS=off."""

import hashlib
import ipaddress
import logging
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from django.conf import settings
from django.core.cache import BaseCache, caches
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from games.base import clock
from games.base.refusals import Refusal

logger = logging.getLogger(__name__)
Result = TypeVar("Result")

FRAME_BYTES = 8 * 1024
BODY_BYTES = 64 * 1024
JSON_DEPTH = 8
UNREAD_BYTES = 128 * 1024
MESSAGES_A_SECOND = 40
MESSAGE_BURST = 200
FLOOD_MESSAGES = 400
SOCKETS_A_PLAYER = 40
SOCKETS_AN_ADDRESS = 2000
TOKENS_A_PLAYER = 20
SUBSCRIPTIONS_A_PLAYER = 10
SAVED_RULES_A_PLAYER = 20


class Rate(NamedTuple):
    """At most `most` of something in each window of `seconds`, counted across processes."""

    name: str
    most: int
    seconds: int
    complaint: Promise

    def spend(self, key: object) -> None:
        """Count one, and refuse it if it is one too many."""
        if settings.RATE_LIMITS and with_cache(lambda cache: self._increment(cache, self._slot(key))) > self.most:
            raise Refusal("rate_limited", self.complaint)

    def check(self, key: object) -> None:
        """Refuse if the allowance is used up, without counting; for limits that count only failures."""
        check_all([(self, key)])

    def _slot(self, key: object) -> str:
        return f"rate:{self.name}:{_digest(key)}:{clock.now() // (self.seconds * clock.SECOND)}"

    def _increment(self, cache: BaseCache, slot: str) -> int:
        return 1 if cache.add(slot, 1, self.seconds * 2) else cache.incr(slot)


# 300 people in a hall may share one address, so limits by address are generous. A narrower limit by player, name or
# mailbox is spent first, so that one person cannot use up the whole address's allowance.
ROOMS = Rate("rooms", 6000, 3600, _("Too many tables have been opened from here. Try again in an hour."))
ROOMS_A_PLAYER = Rate("player-rooms", 300, 3600, _("You have opened many tables. Try again in an hour."))
GUESTS = Rate("guests", 1000, 3600, _("Too many new players have come from here. Try again in an hour."))
SIGN_UPS = Rate("sign-ups", 600, 3600, _("Too many sign-ups have been tried from here. Try again in an hour."))
REVIEWS = Rate("reviews", 1500, 3600, _("Many reviews have been asked for from here. Try again in an hour."))
REVIEWS_A_PLAYER = Rate("player-reviews", 30, 3600, _("You have asked for many reviews. Try again in an hour."))
# This one is shared by all the visitors at an address who have not given a name.
REVIEWS_NAMELESS = REVIEWS._replace(name="nameless-reviews", most=100)

LOGINS_AN_ADDRESS = Rate("logins", 600, 600, _("Too many failed logins from here. Try again in ten minutes."))
LOGINS_A_DAY = Rate("day-logins", 3000, 86400, _("Too many failed logins from here. Try again tomorrow."))
LOGINS_A_NAME = Rate("name-logins", 10, 600, _("Too many failed logins for this name. Try again in ten minutes."))
LOGINS_A_BROWSER = LOGINS_A_NAME._replace(name="browser-logins")
RESETS = Rate("resets", 10, 3600, _("Too many password resets have been asked for. Try again in an hour."))
RESETS_AN_ADDRESS = RESETS._replace(name="address-resets", most=200)
_MANY_CONFIRMATIONS = _("Too many links have been asked for, so none was sent. Try again tomorrow.")
CONFIRMATIONS_A_PLAYER = Rate("confirmations", 10, 86400, _MANY_CONFIRMATIONS)
CONFIRMATIONS_A_MAILBOX = Rate("mailbox-confirmations", 5, 86400, _MANY_CONFIRMATIONS)
CONFIRMATIONS_AN_ADDRESS = Rate("address-confirmations", 1000, 86400, _MANY_CONFIRMATIONS)

_WRONG_CODES = _("Too many wrong table codes from here. Use the invitation’s link or QR code, or try again later.")
SUBSCRIPTIONS = Rate("push", 60, 3600, _("You have turned notifications on many times. Try again in an hour."))
CODE_GUESSES = Rate("codes", 500, 3600, _WRONG_CODES)
CODE_GUESSES_A_DAY = Rate("day-codes", 1000, 86400, _WRONG_CODES)
CODE_GUESSES_A_PLAYER = Rate("player-codes", 30, 3600, _WRONG_CODES)

SEAT_LINKS = Rate("seat-links", 60, 3600, _("You have made many seat links. Try again in an hour."))
SEAT_REQUESTS = Rate("seat-requests", 20, 600, _("You have asked for many seats. Try again in ten minutes."))
REQUESTS_AFTER_A_NO = Rate("asked-again", 2, 600, _("The table has said no again. You can ask in ten minutes."))
DEVICE_REQUESTS = Rate("devices", 600, 3600, _("Many have asked to be let in from here. Try again in an hour."))
DEVICE_REQUESTS_A_GUEST = Rate("guest-devices", 5, 600, _("You have asked many times. Try again in ten minutes."))
RECOVERY_CODES = Rate("recovery-codes", 20, 3600, _("You have made many recovery codes. Try again in an hour."))
RECOVERIES = Rate("recoveries", 600, 3600, _("Many recovery codes were tried from here. Try again in an hour."))
RENAMES = Rate("renames", 20, 3600, _("You have changed your name many times. Try again in an hour."))
PREFERENCES = Rate("preferences", 120, 60, _("You have changed your preferences many times. Wait a minute."))
FACES = Rate("faces", 30, 60, _("You have changed your face many times. Wait a minute."))
BLOCKS = Rate("blocks", 100, 3600, _("You have blocked many players. Try again in an hour."))
CHAT_LINES = Rate("chat", 10, 10, _("You are sending messages too quickly. Wait a few seconds."))
REPORTS = Rate("reports", 20, 3600, _("You have sent many reports. Try again in an hour."))
CHALLENGES = Rate("challenges", 30, 600, _("You have sent many challenges. Try again in ten minutes."))
DOWNLOADS = Rate("downloads", 10, 3600, _("You have made many downloads. Try again in an hour."))
TRIES = Rate("tries", 20, 60, _("You have tried many moves again. Wait a minute."))
HINTS = Rate("hints", 60, 60, _("You have asked for many hints. Wait a minute."))


def check_all(allowances: Sequence[tuple[Rate, object]]) -> None:
    """`Rate.check` for several, with one question to the cache."""
    if settings.RATE_LIMITS:
        rates = {rate._slot(key): rate for rate, key in allowances}
        counts = with_cache(lambda cache: cache.get_many(rates))
        for slot, rate in rates.items():
            if counts.get(slot, 0) >= rate.most:
                raise Refusal("rate_limited", rate.complaint)


def is_first_this_hour(event: str) -> bool:
    slot = f"seen:{_digest(event)}:{clock.now() // (60 * clock.MINUTE)}"
    return bool(settings.RATE_LIMITS and with_cache(lambda cache: cache.add(slot, 1, 3600)))


def spend_room(public_id: str, address: str | None) -> None:
    ROOMS_A_PLAYER.spend(public_id)
    ROOMS.spend(address_key(address))


def spend_review(player_id: int | None, address: str | None) -> None:
    if player_id:
        REVIEWS_A_PLAYER.spend(player_id)
    else:
        REVIEWS_NAMELESS.spend(address_key(address))
    REVIEWS.spend(address_key(address))


def address_key(address: str | None) -> str:
    """An address as limits count it: one IPv6 customer has a whole /64."""
    try:
        parsed = ipaddress.ip_address(address or "")
    except ValueError:
        return "unknown"
    if isinstance(parsed, ipaddress.IPv6Address):
        return str(parsed.ipv4_mapped or ipaddress.ip_network((int(parsed), 64), strict=False))
    return str(parsed)


def mailbox_key(email: str) -> str:
    """An email address as limits count it: many services ignore dots, and whatever follows a plus."""
    name, _at, domain = email.lower().rpartition("@")
    return f"{name.partition('+')[0].replace('.', '')}@{domain}"


def check_nesting(value: object, depth: int = 1) -> None:
    """Refuse parsed JSON that is nested deeper than any message needs."""
    if isinstance(value, dict | list):
        if depth > JSON_DEPTH:
            raise Refusal("malformed", _("JSON may be nested at most %(most)s deep."), most=JSON_DEPTH)
        for item in value.values() if isinstance(value, dict) else value:
            check_nesting(item, depth + 1)


def _digest(key: object) -> str:
    return hashlib.sha256(str(key).encode(errors="replace")).hexdigest()[:24]


def with_cache(use: Callable[[BaseCache], Result]) -> Result:
    try:
        return use(caches["default"])
    except Exception as error:  # Redis is away, whatever it raises: count in this process until it is back.
        logger.warning("Counting limits in this process only: %s", error)
        return use(caches["local"])
