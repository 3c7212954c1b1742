"""Finding the finished matches that nobody has asked to have reviewed, and taking the newest."""

import time

from django.db import transaction
from django.db.models import Exists, OuterRef, Q

from games.base import clock
from games.live.review_queue import HOLD, Task, task_for
from games.models import Review, Room, Seat
from games.models.matches import MAY_NEED_REVIEW
from games.queries.reviews import UNASKED
from games.rooms.kinds import names_where
from games.storage.pieces import PIECES_A_JOB, REST_SECONDS

_LOOKED_AT_ONCE = 100


def claim() -> Task | None:
    """Rooms that need no review are marked on the way, so that a site with nothing left reads nothing."""
    for _piece in range(PIECES_A_JOB):
        now = clock.now()
        free = Room.objects.filter(MAY_NEED_REVIEW).exclude(sealed_until__gt=now).exclude(review__held_until__gte=now)
        if not (newest := list(free.order_by("-finished_at").values_list("pk", flat=True)[:_LOOKED_AT_ONCE])):
            break
        wanted = _worth_reviewing(newest)
        if needless := set(newest) - wanted:
            _pass_over(needless)
        if wanted and (task := _take(min(wanted, key=newest.index))):
            return task
        time.sleep(REST_SECONDS)
    return None


def put_back(room_id: int) -> None:
    Review.objects.filter(pk=room_id, status=UNASKED).update(held_until=0)


def _worth_reviewing(room_ids: list[int]) -> set[int]:
    """One that was asked for is the queue's business, and one that has failed is not tried again."""
    is_someone = Q(player__is_deleted=False) | Q(player__heir__is_deleted=False)
    rooms = Room.objects.filter(
        Q(review=None) | Q(review__status=UNASKED),
        Exists(Seat.objects.filter(is_someone, room=OuterRef("pk"), player__is_bot=False)),
        pk__in=room_ids,
        kind__in=names_where(lambda policy: policy.shows_skill),
        seq__gt=0,
    )
    return set(rooms.values_list("pk", flat=True))


@transaction.atomic
def _pass_over(room_ids: set[int]) -> None:
    """It waits for no room's lock, so it cannot deadlock with a commit."""
    unlocked = Room.objects.filter(pk__in=room_ids).select_for_update(skip_locked=True).values_list("pk", flat=True)
    Room.objects.filter(pk__in=list(unlocked)).update(needs_no_review=True)


def _take(room_id: int) -> Task | None:
    now = clock.now()
    review, _is_new = Review.objects.get_or_create(room_id=room_id, defaults={"status": UNASKED})
    if Review.objects.filter(pk=room_id, status=UNASKED, held_until__lt=now).update(held_until=now + HOLD):
        return task_for(room_id, review.rounds, is_asked=False)
    return None
