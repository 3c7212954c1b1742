"""The queue of reviews, and how far each has got."""

from collections.abc import Collection
from typing import NamedTuple

from django.db.models import BooleanField, ExpressionWrapper, Q, QuerySet

from games.models import Review, Room
from games.rooms.kinds import KINDS
from games.rooms.state import is_still_sealed

UNFINISHED = ("queued", "running")
# The status of an unfinished review that nobody has asked for. It is in no queue, and pages see it as "none".
UNASKED = "unasked"


class Progress(NamedTuple):
    """`place` is 1 for the review that will be begun next, and None for one that is not queued.

    One that has been begun `is_waiting` while the machine has no core to spare for it.
    """

    status: str
    done: int
    place: int | None
    has_draft: bool
    is_waiting: bool


NOT_ASKED = Progress("none", 0, None, has_draft=False, is_waiting=False)


def in_order() -> QuerySet[Review]:
    return Review.objects.filter(status__in=UNFINISHED).order_by("turn", "asked_at", "pk")


def progress_of(room_ids: Collection[int]) -> dict[int, Progress]:
    """One read of the queue serves all that are in it."""
    queue = in_order().annotate(has_draft=ExpressionWrapper(Q(draft__isnull=False), BooleanField()))
    rows = queue.values_list("room", "status", "rounds_done", "has_draft", "is_waiting")
    found, waiting = {}, 0
    for room_id, status, done, has_draft, is_waiting in rows:
        waiting += status == "queued"
        place = waiting if status == "queued" else None
        found[room_id] = Progress(status, done, place, bool(has_draft), status == "running" and bool(is_waiting))
    return {room_id: found.get(room_id) or _outside_the_queue(room_id) for room_id in room_ids}


def rounds_open_to_all(room_id: int) -> int:
    """How many rounds a finished match has, if anyone may see it. Otherwise 0."""
    row = Room.objects.filter(pk=room_id, phase="finished").values_list("kind", "round_number", "sealed_until").first()
    return row[1] if row and KINDS[row[0]].policy.may_watch and not is_still_sealed(row[2]) else 0


def _outside_the_queue(room_id: int) -> Progress:
    row = Review.objects.filter(room=room_id).exclude(status=UNASKED).values_list("status", "rounds_done").first()
    return Progress(row[0], row[1], None, has_draft=False, is_waiting=False) if row else NOT_ASKED
