from tests.support.reviews import ask_for_a_review, follow
from tests.support.server import Server

# Each batch ends two rated matches, and waits between them for the other to get as far, if it can.
CROSSED_BATCHES = """
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Barrier, BrokenBarrierError
from games.base import metrics
from games.models import Rating
from games.storage.commit import RoomAction, commit
from tests.support.tables import member, started

pairs = [[member(name) for name in names] for names in (("Ada", "Bob"), ("Cy", "Di"))]
batches = [[started(pair, turn_seconds=30).id for pair in order] for order in (pairs, pairs[::-1])]
halfway = Barrier(2)

def end(room):
    return room.stop("resigned", 0)

def wait_and_end(room):
    with suppress(BrokenBarrierError):
        halfway.wait(1)
    halfway.abort()
    return end(room)

with ThreadPoolExecutor(2) as threads:
    list(threads.map(lambda rooms: commit([RoomAction(rooms[0], end), RoomAction(rooms[1], wait_and_end)]), batches))
print(metrics.COMMIT_FAILURES.collect()[0].samples[0].value, *Rating.objects.values_list("played", flat=True))
"""


def test_batches_that_end_rated_matches_in_opposite_orders_do_not_deadlock(postgresql, migrated, tmp_path):
    site = Server(tmp_path, DATABASE_URL=postgresql.new_database(copy_of=migrated))
    assert site.shell(f"exec({CROSSED_BATCHES!r}, {{}})") == "0.0 2 2 2 2"


def test_a_review_that_one_process_was_asked_for_is_finished_and_pushed_by_another(start_cluster):
    first, second = start_cluster()
    code = ask_for_a_review(first, rounds=1)
    first.stop()
    assert len(follow(second, code, lambda told: told["status"] == "done")["result"]["rounds"]) == 1
    assert "Traceback" not in first.log + second.log
