"""Telling a player something on each of their devices, through the outbox.

@notice("gift")
def gift_came(player_id: int, gift_id: int) -> Message | None: ...

gift_came.send(player_id, f"gift {gift.pk}", gift_id=gift.pk)
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import orjson
from django.utils import translation
from django.utils.crypto import salted_hmac

from games.base import clock
from games.base.links import site_url
from games.models import PushSubscription
from games.notices.outbox import job
from games.notices.push import keys, services, subscriptions

QUEUE = "push"
LONGEST_KEPT = 7 * clock.DAY
# A Topic header has at most 32 characters.
_TOPIC_BYTES = 24


class Message(NamedTuple):
    """`until` is the moment, in ms since 1970, after which it is no longer worth showing."""

    title: str
    body: str
    path: str
    until: int | None = None


Compose = Callable[..., Message | None]


class Notice(NamedTuple):
    """A kind of message. `compose` is called at each attempt, in the reader's language, and gives None once stale."""

    name: str
    compose: Compose

    def send(self, player_id: int, topic: str, *, delay: int = 0, **details: Any) -> None:
        """Call it in the transaction of the change. It replaces the topic's earlier message, sent or not.

        Each device has an entry of its own, so that a retry never repeats a message to one that has it.
        """
        for (device,) in subscriptions.devices_of(player_id):
            facts = {"device": device, "player_id": player_id, "notice": self.name, "topic": topic, "details": details}
            push_message.post(f"{device} {topic}", delay=delay, **facts)


_NOTICES: dict[str, Notice] = {}


def notice(name: str) -> Callable[[Compose], Notice]:
    """Outbox rows store `name`, so it must not change. Any process may send it, so register it at start-up."""

    def register(compose: Compose) -> Notice:
        _NOTICES[name] = Notice(name, compose)
        return _NOTICES[name]

    return register


@job("push message", life=clock.DAY, queue=QUEUE, threads=4)
def push_message(device: int, player_id: int, notice: str, topic: str, details: dict[str, Any]) -> None:
    # The browser may have passed to another player meanwhile.
    row = PushSubscription.objects.filter(pk=device, player=player_id)
    subscription = subscriptions.live().filter(pk=device, player=player_id).first()
    if subscription is None:
        row.delete()
        return
    now = clock.now()
    with translation.override(subscription.language):
        message = _NOTICES[notice].compose(player_id, **details)
    if message is None:
        return
    content = {
        "title": message.title,
        "body": message.body,
        "url": site_url() + message.path,
        "tag": topic,
        "lang": subscription.language,
        "at": now,
    }
    keep = min(max(0, message.until - now), LONGEST_KEPT) if message.until else LONGEST_KEPT
    try:
        services.deliver(subscription, orjson.dumps(content), _hashed_topic(device, topic), keep // clock.SECOND)
    except services.Gone:
        row.delete()


def _hashed_topic(device: int, topic: str) -> str:
    """The service sees the topic, and must not learn from it who plays with whom."""
    return keys.base64url(salted_hmac("push topic", f"{device} {topic}", algorithm="sha256").digest()[:_TOPIC_BYTES])
