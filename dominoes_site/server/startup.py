"""What must hold before a process serves: it is alone or in a proper cluster, and the database is migrated."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import call_command
from django.db import Error as DatabaseError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils.crypto import salted_hmac
from filelock import BaseFileLock, FileLock, Timeout

from dominoes_site import environment
from dominoes_site.environment import SetupError
from games import clock
from games.models import Pulse
from games.results import places
from games.storage import downtime

logger = logging.getLogger(__name__)

# The write path uses UPDATE … FROM.
OLDEST_SQLITE = (3, 33)
_MIGRATION_LOCK = 0x646F6D69


def claim_data_folder() -> BaseFileLock | None:
    """Without Redis, processes could not share presence or limits. Keep the lock for as long as the process serves."""
    if settings.REDIS_URL:
        return None
    lock = FileLock(settings.DATA_DIR / "serve.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise SetupError(
            f"Another server is using {settings.DATA_DIR}. Stop it, or set another DOMINOES_DATA_DIR; "
            "several processes need DATABASE_URL and REDIS_URL."
        ) from None
    return lock


def prepare_database() -> None:
    if connection.vendor == "sqlite" and sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise SetupError(f"This Python has SQLite {sqlite3.sqlite_version}; 3.33 or newer is needed.")
    try:
        if connection.vendor == "postgresql":
            _reach_postgresql()
        with _alone_among_starters():
            _migrate()
            _check_shared_key()
    except DatabaseError as error:
        raise SetupError(f"The database cannot be used: {_one_line(error)}") from None
    finally:
        connection.close()


def check_redis() -> None:
    if settings.REDIS_URL:
        import redis

        try:
            with redis.Redis.from_url(settings.REDIS_URL, socket_connect_timeout=3, socket_timeout=3) as client:
                client.ping()
        except (redis.RedisError, ValueError) as error:
            raise SetupError(f"Redis (REDIS_URL) cannot be used: {_one_line(error)}") from None
        if not environment.text("DOMINOES_SECRET_KEY"):
            logger.warning("DOMINOES_SECRET_KEY is not set, so all processes must share the key in the data folder")


def _reach_postgresql() -> None:
    """The pool would hide the cause of a failure behind its time-out."""
    import psycopg

    with connection.wrap_database_errors:
        psycopg.connect(**connection.get_connection_params()).close()


@contextmanager
def _alone_among_starters() -> Iterator[None]:
    if connection.vendor == "sqlite":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_MIGRATION_LOCK])


def _migrate() -> None:
    executor = MigrationExecutor(connection)
    if plan := executor.migration_plan(executor.loader.graph.leaf_nodes()):
        logger.info("Migrating the database (%s steps)", len(plan))
        call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
    # In case an earlier start was cut short just after its last step.
    places.install()


def _check_shared_key() -> None:
    digest = salted_hmac("cluster", "", algorithm="sha256").hexdigest()
    others = Pulse.objects.filter(at__gte=clock.now() - downtime.LONGEST_GAP).exclude(key_digest__in=(digest, ""))
    if settings.REDIS_URL and others.exists():
        raise SetupError("A running process has another secret key: give them all the same DOMINOES_SECRET_KEY.")
    downtime.pulse()
    Pulse.objects.update(key_digest=digest)


def _one_line(error: Exception) -> str:
    return " ".join(str(error).split())
