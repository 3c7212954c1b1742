"""Reviews of finished matches: asked for by a page, worked out round by round in a worker, then kept."""

import logging
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from games import clock
from games.bots.review import review_round, summarise
from games.engine.records import Record, write_record
from games.live.executor import in_database
from games.live.state import RoomState
from games.live.store import load_room
from games.live.workers import Workers
from games.models import Review
from games.refusals import Refusal

logger = logging.getLogger(__name__)

POLL_SECONDS = 1.0
# If its process dies, another takes a review over after this.
HOLD = clock.MINUTE

# Apart from the bots' workers, so that a review never delays a move.
workers = Workers(1)


def request_review(room: RoomState) -> None:
    if room.match.phase != "finished" or not room.match.rounds:
        raise Refusal("illegal", _("Only a finished match can be reviewed."))
    Review.objects.get_or_create(room_id=room.id)
    Review.objects.filter(room=room.id, status="failed").update(status="queued", held_until=0)


def review_status(room: RoomState) -> dict[str, Any]:
    review, total = Review.objects.filter(room=room.id).first(), len(room.match.rounds)
    if review is None:
        return {"status": "none", "done": 0, "total": total, "result": None}
    done = total if review.status == "done" else len(review.rounds)
    return {"status": review.status, "done": done, "total": total, "result": review.result}


async def work_through_queue() -> None:
    while claimed := await in_database(_claim):
        review, record = claimed
        try:
            for number in range(len(review.rounds) + 1, len(record["rounds"]) + 1):
                review.rounds.append(await workers.run(review_round, record, number, review.pk))
                await in_database(_save, review, "running")
            review.result, review.rounds = await workers.run(summarise, record, review.rounds), []
            await in_database(_save, review, "done")
        except Refusal:
            raise
        except Exception:
            logger.exception("The review of room %s failed", review.pk)
            await in_database(_save, review, "failed")
    workers.stop()


def _claim() -> tuple[Review, Record] | None:
    now = clock.now()
    unheld = Review.objects.filter(Q(status__in=("queued", "running")), held_until__lt=now)
    review = unheld.order_by("pk").first()
    if review and unheld.filter(pk=review.pk).update(status="running", held_until=now + HOLD):
        return review, write_record(load_room(review.pk).match)
    return None


def _save(review: Review, status: str) -> None:
    unfinished = Review.objects.filter(pk=review.pk).exclude(status="done")
    unfinished.update(status=status, rounds=review.rounds, result=review.result, held_until=clock.now() + HOLD)
