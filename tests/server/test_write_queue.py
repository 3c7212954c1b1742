"""The queue for SQLite's write lock, on a file of the test's own."""

import threading
from contextlib import closing

import pytest
from django.db import IntegrityError, OperationalError, connections, transaction
from django.db.utils import ConnectionHandler

from dominoes_site.server.sqlite.base import WRITER_THREAD
from tests.support.waiting import wait_until

ALIAS = "queued"


@pytest.fixture
def connect(tmp_path, django_db_blocker):
    """Gives the calling thread a connection under ALIAS."""

    def connect(timeout=30):
        options = {"init_command": "PRAGMA journal_mode=WAL", "transaction_mode": "IMMEDIATE", "timeout": timeout}
        database = {"ENGINE": "dominoes_site.server.sqlite", "NAME": tmp_path / "queued.sqlite3", "OPTIONS": options}
        connections[ALIAS] = ConnectionHandler({"default": database})["default"]
        return closing(connections[ALIAS])

    with django_db_blocker.unblock():
        with connect():
            run("CREATE TABLE log (name text UNIQUE)")
        yield connect
    del connections[ALIAS]


def run(statement, *values):
    with connections[ALIAS].cursor() as cursor:
        return cursor.execute(statement, values).fetchall()


def alone(name):
    run("INSERT INTO log VALUES (%s)", name)


def returning(name):
    run("INSERT INTO log VALUES (%s) RETURNING name", name)


def in_a_transaction(name):
    with transaction.atomic(ALIAS):
        alone(name)


def test_writers_take_turns_in_order_and_moves_go_first(connect):
    def write(how, name):
        with connect():
            how(name)

    ways = {"a": alone, "b": in_a_transaction, "c": returning, "d": alone, WRITER_THREAD: in_a_transaction}
    threads = [threading.Thread(target=write, args=(how, name), name=name) for name, how in ways.items()]
    with connect() as holder:
        with transaction.atomic(ALIAS):
            for count, thread in enumerate(threads, 1):
                thread.start()
                wait_until(lambda count=count: holder.write_lock.waiting == count)
        for thread in threads:
            thread.join()
        assert [name for (name,) in run("SELECT name FROM log ORDER BY rowid")] == [WRITER_THREAD, *"abcd"]


@pytest.mark.parametrize("how", [alone, returning, in_a_transaction])
def test_a_failed_write_passes_its_turn_on(connect, how):
    with connect() as database:
        how("once")
        with pytest.raises(IntegrityError):
            how("once")
        assert database.write_lock.acquire(0)


def test_closing_in_mid_transaction_passes_the_turn_on(connect):
    with connect() as database, transaction.atomic(ALIAS):
        database.close()
        assert database.write_lock.acquire(0)


def test_a_turn_that_does_not_come_is_an_outage_and_readers_need_none(connect):
    with connect(timeout=0.01) as database:
        assert database.write_lock.acquire(0)
        with pytest.raises(OperationalError, match="locked"):
            in_a_transaction("late")
        assert run("SELECT name FROM log") == []
        assert database.write_lock.waiting == 0
