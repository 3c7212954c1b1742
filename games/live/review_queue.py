"""Asking for a review, taking one from the queue, and keeping what has been worked out of it."""

import logging
from typing import Any, NamedTuple, cast

from django.db import InterfaceError, OperationalError, transaction
from django.db.models import Max, Min, Q, QuerySet
from django.dispatch import Signal
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _

from games.base import clock
from games.base.refusals import Refusal
from games.bots.review.rounds import summarise, with_attribution, with_luck_and_play
from games.engine.match import Match
from games.engine.records import Record, write_record
from games.models import Review
from games.models.results import UNANNOUNCED
from games.queries.reviews import UNASKED, in_order, progress_of, rounds_open_to_all
from games.rooms.state import RoomState
from games.storage import finding
from games.storage.loading import load_room
from games.storage.process import this_process

logger = logging.getLogger(__name__)

# If its process dies, another takes a review over after this.
HOLD = clock.MINUTE
_ANNOUNCED_AT_ONCE = 5
# The kind of message that tells every process that the queue has changed.
CHANGED = "reviews"
# These errors say that the database is away, and nothing about the match.
_PASSING = (InterfaceError, OperationalError, Refusal)

# Sent once for each finished review, in a transaction, with its `room` and its `choices`.
review_done = Signal()


class Task(NamedTuple):
    """`rounds` are those that have been reviewed so far."""

    room_id: int
    match: Match
    record: Record
    rounds: list[dict[str, Any]]
    is_asked: bool


def request_review(room: RoomState, asker: str) -> None:
    """The queue serves one review per asker in each turn, so someone who asks for many delays nobody else."""
    if room.match.phase != "finished" or not room.match.rounds:
        raise Refusal("illegal", _("Only a finished match can be reviewed."))
    digest = salted_hmac("review", asker, algorithm="sha256").hexdigest()[:16]
    with transaction.atomic():
        turns = in_order().aggregate(served=Min("turn", default=0), own=Max("turn", filter=Q(asker=digest)))
        turn = turns["served"] if turns["own"] is None else turns["own"] + 1
        queued = {"status": "queued", "held_until": 0, "asker": digest, "turn": turn, "asked_at": clock.now()}
        Review.objects.get_or_create(room_id=room.id, defaults=queued)
        Review.objects.filter(room=room.id, status__in=("failed", UNASKED)).update(**queued)
        this_process().share(CHANGED)


def review_status(room: RoomState) -> dict[str, Any]:
    status = unfinished_status(room.id, len(room.match.rounds))
    if status["status"] != "done":
        return status
    result = Review.objects.values_list("result", flat=True).get(room=room.id)
    return status | {"done": status["total"], "result": result and as_read(result, room.match)}


def as_read(summary: dict[str, Any], match: Match) -> dict[str, Any]:
    """Adds the derived figures as a review is read, so that reviews stored by older versions have them too."""
    outcome = match.rounds[len(summary["rounds"]) - 1].position.outcome
    is_cut_short = outcome is not None and outcome.reason == "stopped"
    return {**with_attribution(with_luck_and_play(summary, match.rules), match), "is_cut_short": is_cut_short}


def unfinished_status(room_id: int, total: int) -> dict[str, Any]:
    """The status without the result, so that the match need not be replayed."""
    return {**progress_of([room_id])[room_id]._asdict(), "total": total, "result": None}


def visible_room_id(code: str, address: str, player_id: int | None, keys: str) -> int:
    """Refuses a room that this visitor may not see."""
    found = finding.room_id(code, address, player_id, keys)
    return found if rounds_open_to_all(found) else finding.room_state(code, address, player_id, keys).id


def draft_of(room_id: int) -> dict[str, Any] | None:
    return Review.objects.filter(room=room_id).values_list("draft", flat=True).first()


def claim() -> Task | None:
    now = clock.now()
    unheld = in_order().filter(held_until__lt=now)
    while review := unheld.first():
        if unheld.filter(pk=review.pk).update(status="running", is_waiting=False, held_until=now + HOLD):
            this_process().share(CHANGED)
            if task := task_for(review.pk, review.rounds):
                return task
    return None


def claim_sketch() -> Task | None:
    """A sketch is a quick, rough review of round 1. It is tried only once, as the full review replaces it."""
    unsketched = in_order().filter(is_sketched=False, rounds_done=0)
    while room_id := unsketched.values_list("pk", flat=True).first():
        if unsketched.filter(pk=room_id).update(is_sketched=True) and (task := task_for(room_id, [])):
            return task
    return None


def keep_sketch(task: Task, first_round: dict[str, Any]) -> None:
    in_order().filter(pk=task.room_id, rounds_done=0).update(draft=_draft(task, [first_round], is_rough=True))
    this_process().share(CHANGED)


def keep(task: Task) -> bool:
    """False if nothing was kept, because another process has got further, or an unasked review is now asked for."""
    done = len(task.rounds)
    behind = _unfinished(task.room_id, task.is_asked).filter(rounds_done__lte=done)
    if done == len(task.record["rounds"]):
        result = summarise(task.record, task.rounds)
        is_kept = behind.update(status="done", result=result, rounds=[], rounds_done=done, draft=None, asker="")
        _announce(task.room_id)
    else:
        draft = _draft(task, task.rounds, is_rough=False)
        is_kept = behind.update(rounds=task.rounds, rounds_done=done, draft=draft, held_until=clock.now() + HOLD)
    if task.is_asked:
        this_process().share(CHANGED)
    return bool(is_kept)


def announce_some() -> bool:
    """Announce a few reviews that an older version stored, or that a crash left. False if there were none."""
    room_ids = list(
        Review.objects.filter(UNANNOUNCED).order_by("-pk").values_list("pk", flat=True)[:_ANNOUNCED_AT_ONCE]
    )
    for room_id in room_ids:
        _announce(room_id)
    return bool(room_ids)


def note_pace(room_id: int, is_waiting: bool) -> None:
    """Record whether the review is starved of CPU. Its hold is renewed, as another process would be no quicker."""
    running = Review.objects.filter(pk=room_id, status="running")
    if running.exclude(is_waiting=is_waiting).update(is_waiting=is_waiting):
        this_process().share(CHANGED)
    running.filter(held_until__lt=clock.now() + HOLD // 2).update(held_until=clock.now() + HOLD)


def give_up(room_id: int, is_asked: bool = True) -> None:
    _unfinished(room_id, is_asked).update(status="failed", asker="")
    if is_asked:
        this_process().share(CHANGED)


def put_back(room_id: int | None = None) -> None:
    """Let any process go on with this review, or with all, at once."""
    held = Review.objects.filter(status="running", **({"pk": room_id} if room_id else {}))
    if held.exists():
        held.update(status="queued", held_until=0)
        this_process().share(CHANGED)


def task_for(room_id: int, rounds: list[dict[str, Any]], is_asked: bool = True) -> Task | None:
    """A match that cannot be replayed fails its review, which would otherwise be claimed for ever."""
    try:
        match = load_room(room_id).match
        return Task(room_id, match, write_record(match), rounds, is_asked)
    except _PASSING:
        raise
    except Exception:
        logger.exception("The match of room %s cannot be reviewed", room_id)
        give_up(room_id, is_asked)
        return None


def _unfinished(room_id: int, is_asked: bool) -> QuerySet[Review]:
    return (in_order() if is_asked else Review.objects.filter(status=UNASKED)).filter(pk=room_id)


def _announce(room_id: int) -> None:
    """A review that cannot be read, or that a feature fails on, is not tried again."""
    unannounced = Review.objects.filter(UNANNOUNCED, pk=room_id)
    try:
        if review := unannounced.first():
            room = load_room(room_id)
            choices = with_attribution(cast(dict[str, Any], review.result), room.match)["choices"]
            with transaction.atomic():
                if unannounced.update(is_announced=True):
                    review_done.send(Review, room=room, choices=choices)
    except _PASSING:
        raise
    except Exception:
        logger.exception("The review of room %s could not be announced", room_id)
        unannounced.update(is_announced=True)


def _draft(task: Task, rounds: list[dict[str, Any]], is_rough: bool) -> dict[str, Any]:
    return {**as_read(summarise(task.record, rounds), task.match), "rough": is_rough}
