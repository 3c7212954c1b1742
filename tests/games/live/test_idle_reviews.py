"""Reviews that nobody asks for: which matches get one, in what order, and what they make way for."""

import asyncio
import multiprocessing
import time

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from dominoes_site.accounts.services.players import delete_player
from dominoes_site.lessons.kinds import LessonRoom
from games.base import clock
from games.bots.review.rounds import review_round
from games.live import idle_reviews, unasked_reviews
from games.live import review_queue as queue
from games.models import Review, Room
from games.rooms import leaving
from tests.support.results import quick_match, win
from tests.support.tables import act, dealt, guest, member, round_played, started

pytestmark = pytest.mark.django_db(transaction=True)
on_one_database = pytest.mark.sqlite_only("it is about the worker")


def two_rounds():
    players = [guest(), guest()]
    room = dealt(round_played(started(players, "draw", options={"target": 500})))
    return act(room, leaving.resign, players[0])


def add_round(task):
    task.rounds.append(review_round(task.record, len(task.rounds) + 1, task.room_id, effort=0.001))
    return queue.keep(task)


@pytest.fixture
def reviewer(runtime, settings, monkeypatch):
    settings.IDLE_REVIEWS = True
    for name, value in {"REST_SECONDS": 0.01, "MOST_SHARE": 100, "SECONDS_BEFORE_GIVING_UP": 0}.items():
        monkeypatch.setattr(idle_reviews, name, value)
    return runtime.idle_reviewer


def test_the_newest_come_first_and_the_pointless_never(fake_clock, monkeypatch):
    monkeypatch.setattr(unasked_reviews, "_LOOKED_AT_ONCE", 2)
    ada, gone, rooms = guest(), guest(), {}
    for name in ("old", "sealed", "new", "lesson", "asked", "failed", "deleted"):
        fake_clock.advance(1)
        rooms[name] = quick_match([gone if name == "deleted" else ada], bots=["easy"])
    quick_match([member("Program", is_bot=True)], bots=["easy"])
    win(ada, guest())  # Nobody made a move.
    started([ada, guest()])
    delete_player(gone)
    Room.objects.filter(pk=rooms["sealed"].id).update(sealed_until=clock.now() + clock.DAY)
    Room.objects.filter(pk=rooms["lesson"].id).update(kind=LessonRoom.name)
    queue.request_review(rooms["asked"], "a")
    Review.objects.create(room_id=rooms["failed"].id, status="failed")

    def reviewed():
        return [task.room_id for task in iter(unasked_reviews.claim, None) if add_round(task)]

    assert reviewed() == [rooms["new"].id, rooms["old"].id]
    fake_clock.advance(days=1)
    assert reviewed() == [rooms["sealed"].id]
    fake_clock.advance(days=1)
    assert reviewed() == []
    with CaptureQueriesContext(connection) as captured:
        assert (unasked_reviews.claim(), queue.announce_some()) == (None, False)
    assert [query["sql"].split()[0] for query in captured] == ["SELECT", "SELECT"]


def test_another_process_goes_on_only_once_the_hold_has_lapsed(fake_clock):
    room = two_rounds()
    slow = unasked_reviews.claim()
    add_round(slow)
    assert (unasked_reviews.claim(), queue.claim()) == (None, None)
    fake_clock.advance(61)
    assert add_round(unasked_reviews.claim())
    assert (queue.review_status(room)["status"], add_round(slow)) == ("done", False)


def test_asking_takes_over_at_once_with_the_rounds_that_are_done(client):
    room = two_rounds()
    unasked = unasked_reviews.claim()
    add_round(unasked)
    assert client.get(f"/r/{room.code}/replay/review").json()["status"] == "none"
    status = client.post(f"/r/{room.code}/replay/review").json()
    assert (status["place"], status["done"], status["has_draft"]) == (1, 1, True)
    assert not add_round(unasked)
    assert len(queue.claim().rounds) == 1


def test_a_stored_review_is_announced_once_even_if_a_feature_fails_on_it(caplog):
    room, heard = quick_match([guest(), guest()]), []
    add_round(unasked_reviews.claim())
    Review.objects.update(is_announced=False)

    def fail(room, **signal):
        heard.append(room.id)
        raise KeyError

    queue.review_done.connect(fail)
    try:
        assert [queue.announce_some(), queue.announce_some()] == [True, False]
    finally:
        queue.review_done.disconnect(fail)
    assert (heard, "could not be announced" in caplog.text) == ([room.id], True)


@on_one_database
def test_a_review_that_fails_is_not_tried_again_and_the_worker_ends(reviewer, monkeypatch):
    quick_match([guest(), guest()])
    broken, others = quick_match([guest(), guest()]), multiprocessing.active_children()
    Room.objects.filter(pk=broken.id).update(variant="no such game")
    monkeypatch.setattr(idle_reviews, "review_round", divmod)
    asyncio.run(reviewer.catch_up())
    assert list(Review.objects.values_list("status", flat=True)) == ["failed", "failed"]
    assert set(multiprocessing.active_children()) <= set(others)


@on_one_database
@pytest.mark.parametrize("reason", ["turned off", "busy", "asked for"])
def test_nothing_is_begun(reviewer, settings, monkeypatch, reason):
    room = quick_match([guest(), guest()])
    settings.IDLE_REVIEWS = reason != "turned off"
    if reason == "busy":
        monkeypatch.setattr(idle_reviews, "MOST_SHARE", 0)
    if reason == "asked for":
        queue.request_review(quick_match([guest(), guest()]), "a")

    async def for_a_while():
        await asyncio.wait([asyncio.create_task(reviewer.catch_up())], timeout=0.2)

    asyncio.run(for_a_while())
    assert not Review.objects.filter(room=room.id).exists()


@on_one_database
def test_a_review_that_is_asked_for_ends_the_worker_in_mid_round(runtime, reviewer, monkeypatch):
    room, run = quick_match([guest(), guest()]), idle_reviews.Workers.run

    async def interrupt():
        has_begun = asyncio.Event()

        async def stall(workers, function, *arguments):
            if function is not review_round:
                return await run(workers, function, *arguments)
            has_begun.set()
            return await run(workers, time.sleep, 60)

        monkeypatch.setattr(idle_reviews.Workers, "run", stall)
        await reviewer.wake()
        await has_begun.wait()
        await asyncio.sleep(0.05)
        await runtime.bus.handle(queue.CHANGED)
        await asyncio.wait_for(reviewer.stopped(), 30)

    asyncio.run(interrupt())
    assert unasked_reviews.claim().room_id == room.id
