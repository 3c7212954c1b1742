"""Time during which no process could take a move is charged to nobody."""

import logging
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.db.models.functions import Greatest, Least

from games import clock
from games.models import Pulse, Room, Seat
from games.queries.prepared import Prepared
from games.rooms import timing
from games.rooms.policy import POLICIES
from games.rooms.state import LIVE_CLOCK_UNDER_SECONDS

logger = logging.getLogger(__name__)

# A running process looks up once a second, so a longer gap means that it was not running.
LONGEST_GAP = 2 * clock.SECOND
# How seldom the pulse is written while no live clock runs. After a crash, a slow clock may gain this much.
RESTING_PULSE = 10 * clock.MINUTE

_TIMED_BEFORE_THE_DEAL = [kind for kind, policy in POLICIES.items() if policy.is_timed_before_the_deal]
_ON_A_LIVE_CLOCK = Q(kind__in=_TIMED_BEFORE_THE_DEAL, started_at=None) | Q(
    turn_seconds__lt=LIVE_CLOCK_UNDER_SECONDS, started_at__isnull=False
)


@Prepared
def _a_live_clock(ending_by: int) -> QuerySet[Room, Any]:
    running = Room.objects.filter(_ON_A_LIVE_CLOCK, deadline__lte=ending_by)
    return running.exclude(stuck__deadline=F("deadline")).values_list("pk")[:1]


class Uptime:
    """How long this process knows that it has been able to take moves. It writes that down only as often as matters."""

    def __init__(self) -> None:
        self._until = self._written_at = 0

    @property
    def is_broken(self) -> bool:
        """By the server's clock, since the monotonic one stands still while a computer sleeps."""
        return clock.now() - self._until > LONGEST_GAP

    def extend(self, must_write: bool = False) -> None:
        now = clock.now()
        # Several processes also find each other by the pulse.
        is_due = must_write or settings.REDIS_URL or self.is_broken or now - self._written_at >= RESTING_PULSE
        if is_due or _a_live_clock(now + LIVE_CLOCK_UNDER_SECONDS * clock.SECOND + timing.TIME_TO_RETURN):
            pulse(up_until=self._until)
            self._written_at = now
        # Not the present, since the database may have kept this waiting.
        self._until = now


def pulse(up_until: int = 0) -> None:
    """Record that moves can be taken now, and put every deadline off by the time for which they could not.

    `up_until` is a moment at which the caller knows that they could, whatever is recorded.
    """
    now = clock.now()
    unbroken = Q() if now - up_until <= LONGEST_GAP else Q(at__range=(now - LONGEST_GAP, now + LONGEST_GAP))
    if Pulse.objects.filter(unbroken).update(at=now):
        return
    with transaction.atomic():
        last, _ = Pulse.objects.select_for_update().get_or_create(pk=1, defaults={"at": now})
        now, down_since = clock.now(), max(last.at, up_until)
        if now - down_since > LONGEST_GAP:
            _postpone(down_since, now)
        Pulse.objects.update(at=now)


def note_restart() -> None:
    """Every socket was lost, so the clocks wait for their players however brief the gap was."""
    with transaction.atomic():
        last, _ = Pulse.objects.select_for_update().get_or_create(pk=1, defaults={"at": clock.now()})
        now = clock.now()
        _postpone(min(last.at, now), now)
        Pulse.objects.update(at=now)


def _postpone(down_since: int, now: int) -> None:
    unfinished = Room.objects.filter(finished_at=None)
    # The rest of an earlier wait for players to return is taken back, or two restarts would give two minutes.
    unused = Greatest(F("grace_until") - down_since, 0)
    unfinished.filter(is_held=True).update(
        deadline=F("deadline") - unused, active_at=F("active_at") - unused, is_held=False, rev=F("rev") + 1
    )
    lost = now - Greatest(F("active_at"), down_since)
    # The new rev outdates every snapshot, also of a room with no clock, whose silence is counted from active_at.
    rooms = unfinished.filter(active_at__lte=now - LONGEST_GAP).update(
        deadline=F("deadline") + lost, active_at=F("active_at") + lost, rev=F("rev") + 1
    )
    _wait_for_players(unfinished.filter(deadline__isnull=False), now)
    if rooms:
        logger.info("Put the clocks of %s rooms back by %.1f s of downtime", rooms, (now - down_since) / clock.SECOND)


def _wait_for_players(timed: QuerySet[Room], now: int) -> None:
    """Hold every live clock. The commit starts it again as soon as its player is seen."""
    is_bots_turn = Exists(Seat.objects.filter(room=OuterRef("pk"), number=OuterRef("turn")).exclude(bot=""))
    grace = timing.TIME_TO_RETURN
    timed.filter(_ON_A_LIVE_CLOCK).update(grace_until=now + grace, rev=F("rev") + 1)
    timed.filter(_ON_A_LIVE_CLOCK, ~is_bots_turn).update(
        is_held=True, deadline=F("deadline") + grace, active_at=F("active_at") + grace
    )
    timed.filter(is_bots_turn).update(deadline=Least(F("deadline"), now + timing.bot_wait()))
