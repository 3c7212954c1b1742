"""Reviews of finished matches: asked for by a page, worked out round by round in a worker, then kept."""

import logging
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from games import clock
from games.bots.blame import with_makers
from games.bots.review import review_round, summarise
from games.engine.records import Record, write_record
from games.live.executor import DatabaseThreads
from games.live.workers import Workers
from games.models import Review
from games.refusals import Refusal
from games.rooms.state import RoomState
from games.storage.loading import load_room

logger = logging.getLogger(__name__)

POLL_SECONDS = 1.0
# If its process dies, another takes a review over after this.
HOLD = clock.MINUTE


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
    result = review.result and with_makers(review.result, room.match)
    return {"status": review.status, "done": done, "total": total, "result": result}


class Reviewer:
    def __init__(self, database: DatabaseThreads) -> None:
        # Apart from the bots' workers, so that a review never delays a move.
        self.workers = Workers(1)
        self._database = database

    async def work_through_queue(self) -> None:
        while claimed := await self._database.run(_claim):
            review, record = claimed
            try:
                await self._work_out(review, record)
            except Refusal:
                raise
            except Exception:
                logger.exception("The review of room %s failed", review.pk)
                await self._database.run(_save, review, "failed")
        self.workers.stop()

    async def _work_out(self, review: Review, record: Record) -> None:
        for number in range(len(review.rounds) + 1, len(record["rounds"]) + 1):
            review.rounds.append(await self.workers.run(review_round, record, number, review.pk))
            await self._database.run(_save, review, "running")
        review.result, review.rounds = await self.workers.run(summarise, record, review.rounds), []
        await self._database.run(_save, review, "done")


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
