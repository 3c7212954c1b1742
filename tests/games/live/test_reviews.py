"""The queue of reviews: its order, what is pushed, and what is left after a restart."""

import asyncio
import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.bots.review.rounds import review_round, sketch_first_round, summarise
from games.engine.match import Match
from games.engine.records import final_match
from games.live import review_queue as queue
from games.live import reviews
from games.live.reviews import Watchers
from games.models import Review, Room
from games.rooms import leaving
from games.rooms.kinds import Policy, RoomKind
from tests.support.reviews import ask_for_a_review, follow
from tests.support.site_socket import ask, site_socket
from tests.support.tables import act, dealt, guest, round_played, started
from tests.support.waiting import wait_until

in_process = pytest.mark.django_db(transaction=True)


def resigned(rounds=1):
    players = [guest(), guest()]
    room = started(players, "draw", options={"target": 500})
    for _ in range(rounds - 1):
        room = dealt(round_played(room))
    return act(room, leaving.resign, players[0])


def places(rooms):
    return [queue.review_status(room)["place"] for room in rooms]


def quick_round(task, number):
    return review_round(task.record, number, task.room_id, effort=0.001)


@in_process
def test_askers_take_turns_however_many_one_has_asked_for(fake_clock):
    rooms = [resigned() for _ in range(6)]
    for room, asker in zip(rooms, "aaabbc", strict=True):
        fake_clock.advance(1)
        queue.request_review(room, asker)
    queue.request_review(rooms[2], "d")
    assert places(rooms) == [1, 4, 6, 2, 5, 3]
    assert queue.claim().room_id == rooms[0].id
    assert places(rooms) == [None, 3, 5, 1, 4, 2]
    assert [queue.claim().room_id for _ in range(5)] == [rooms[number].id for number in (3, 5, 1, 4, 2)]
    assert queue.claim() is None


@in_process
def test_another_process_goes_on_from_the_last_round_that_was_kept(fake_clock):
    room = resigned(rounds=3)
    queue.request_review(room, "a")
    slow = queue.claim()
    slow.rounds.append(quick_round(slow, 1))
    queue.keep(slow)
    assert queue.claim() is None
    fake_clock.advance(61)
    heir = queue.claim()
    heir.rounds.append(quick_round(heir, 2))
    queue.keep(heir)
    queue.keep(slow)
    queue.keep_sketch(slow, sketch_first_round(slow.record, room.id))
    assert (len(queue.draft_of(room.id)["rounds"]), queue.draft_of(room.id)["rough"]) == (2, False)
    queue.put_back(room.id)
    assert len(queue.claim().rounds) == 2


@in_process
def test_a_failed_review_can_be_asked_for_again(client):
    room = resigned()
    queue.request_review(room, "a")
    queue.give_up(queue.claim().room_id)
    assert (Review.objects.get().asker, queue.claim()) == ("", None)
    assert client.post(f"/r/{room.code}/replay/review").json()["place"] == 1


@in_process
def test_a_poll_replays_nothing_and_shows_a_closed_room_to_nobody(client, monkeypatch):
    room = resigned()
    queue.request_review(room, "a")
    with CaptureQueriesContext(connection) as captured:
        status = client.get(f"/r/{room.code}/replay/review").json()
    flags = {"has_draft": False, "is_waiting": False}
    assert status == {"status": "queued", "done": 0, "total": 1, "result": None, "place": 1, **flags}
    assert len(captured) == 3
    monkeypatch.setattr(RoomKind, "policy", Policy(may_watch=False))
    assert client.get(f"/r/{room.code}/replay/review?draft").status_code == 403


@in_process
def test_those_who_wait_are_told_of_changes_alone(runtime, monkeypatch):
    class Page(list):
        __hash__ = object.__hash__

        async def push(self, text):
            self.append(json.loads(text)["place"])

    monkeypatch.setattr(reviews, "PROGRESS_PAUSE_SECONDS", 0)
    watchers, rooms, pages = Watchers(runtime.database), [resigned() for _ in range(3)], [Page() for _ in range(3)]
    for room, page in zip(rooms, pages, strict=True):
        queue.request_review(room, "a")
        watchers.add(page, room.id, room.code)
    for _ in range(2):
        asyncio.run(watchers.tell())
    watchers.remove(pages[2])
    queue.claim()
    asyncio.run(watchers.tell())
    assert pages == [[1, None], [2, 1], [3]]


@pytest.mark.long
def test_a_review_is_sketched_then_outlives_a_crash_with_the_figures_of_the_pure_one(start_server):
    server = start_server()
    code = ask_for_a_review(server, rounds=2)
    draft = follow(server, code, lambda told: told["has_draft"])["draft"]
    assert (draft["rough"], len(draft["rounds"])) == (True, 1)
    server.kill()
    status = follow(server.start(), code, lambda told: told["status"] == "done")
    record = server.api(f"rooms/{code}/record")
    pure = summarise(record, [review_round(record, number, seed=1) for number in (1, 2)])
    assert status["result"] == json.loads(json.dumps(queue.as_read(pure, final_match(record))))
    assert (status["done"], status["draft"]) == (2, None)


@pytest.mark.parametrize(("code", "refusal"), [(None, "malformed"), (7, "malformed"), ("NOSUCH", "not_found")])
def test_watching_needs_a_room(server, code, refusal):
    with site_socket(server) as socket:
        assert ask(socket, type="watch_review", code=code)["code"] == refusal


@in_process
def test_a_match_that_cannot_be_replayed_fails_and_holds_up_no_other():
    broken, sound = resigned(), resigned()
    for room in (broken, sound):
        queue.request_review(room, "a")
    Room.objects.filter(pk=broken.id).update(variant="no such game")
    assert queue.claim().room_id == sound.id
    assert queue.review_status(broken)["status"] == "failed"


@in_process
def test_a_stored_review_whose_play_left_out_its_mistakes_is_read_with_them():
    room = resigned()
    choices = [{"round": 1, "move": 0, "seat": 0, "cost": 9, "mistake": True}] * 2
    seats, rounds = [{"margin": 0, "luck": 0, "play": 0}] * 2, [dict.fromkeys(("margin", "luck", "play"), (0, 0))]
    Review.objects.create(room_id=room.id, status="done", result={"choices": choices, "seats": seats, "rounds": rounds})
    match = Match(room.match.rules).deal(room.match.rounds[0].deal)
    read = queue.review_status(room.with_match(match.play(match.legal[0]).stop("resigned", 0)))["result"]
    assert ([seat["play"] for seat in read["seats"]], read["is_cut_short"]) == ([-18, 18], True)


@in_process
def test_a_review_that_gets_no_cpu_says_so_until_it_does_and_keeps_its_hold(runtime, fake_clock, monkeypatch):
    room = resigned()
    queue.request_review(room, "a")
    queue.claim()
    fake_clock.advance(50)
    readings, told, in_thread = iter([0, 0, 0, 1]), [], runtime.database.run

    async def run(function, *arguments):
        await in_thread(function, *arguments)
        told.append((await in_thread(queue.review_status, room))["is_waiting"])
        if len(told) == 2:
            raise InterruptedError

    monkeypatch.setattr(reviews, "PACE_SECONDS", 0.001)
    monkeypatch.setattr(reviews.Workers, "cpu_seconds", property(lambda workers: next(readings)))
    monkeypatch.setattr(runtime.database, "run", run)
    with pytest.raises(InterruptedError):
        asyncio.run(runtime.reviewer._watch_pace(room.id))
    fake_clock.advance(50)
    assert (told, queue.claim()) == ([True, False], None)


def test_workers_count_the_cpu_that_they_get():
    workers = reviews.Workers(1, 60, may_starve=False, counts_cpu=True)
    try:
        asyncio.run(workers.run(sum, range(10**7)))
        wait_until(lambda: workers.cpu_seconds > 0.02)
    finally:
        workers.stop(wait=True)
