"""Time during which no process could take a move is charged to nobody."""

import logging

from django.db import transaction
from django.db.models import F

from games import clock
from games.models import Pulse, Room

logger = logging.getLogger(__name__)

# Every running process pulses once a second, so a longer gap means that none was.
LONGEST_GAP = 2 * clock.SECOND


def pulse() -> None:
    """Record that moves can be taken now, and put every deadline off by the time for which they could not."""
    now = clock.now()
    if Pulse.objects.filter(at__range=(now - LONGEST_GAP, now + LONGEST_GAP)).update(at=now):
        return
    with transaction.atomic():
        last, _ = Pulse.objects.select_for_update().get_or_create(pk=1, defaults={"at": now})
        now = clock.now()
        if now - last.at > LONGEST_GAP:
            _postpone(now - last.at, began_by=last.at + LONGEST_GAP)
        Pulse.objects.update(at=now)


def _postpone(gap: int, began_by: int) -> None:
    waiting = Room.objects.filter(finished_at=None, active_at__lte=began_by)
    # The new rev outdates every snapshot, also of a room with no clock, whose silence is counted from active_at.
    if rooms := waiting.update(deadline=F("deadline") + gap, active_at=F("active_at") + gap, rev=F("rev") + 1):
        logger.info("Put the clocks of %s rooms back by %.1f s of downtime", rooms, gap / clock.SECOND)
