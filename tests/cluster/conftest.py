import pytest

from tests.support.server import Server
from tests.support.services import Redis

SHARED_KEY = "shared" * 9


@pytest.fixture
def redis():
    running = Redis().start()
    yield running
    running.stop()


@pytest.fixture(scope="session")
def migrated(postgresql, tmp_path_factory):
    """The URL of a database with every table and no data, to be copied."""
    url = postgresql.new_database()
    Server(tmp_path_factory.mktemp("migrated"), DATABASE_URL=url, DOMINOES_SECRET_KEY=SHARED_KEY).manage("migrate")
    return url


@pytest.fixture
def cluster_settings(postgresql, migrated, redis):
    database = postgresql.new_database(copy_of=migrated)
    return {"DATABASE_URL": database, "REDIS_URL": redis.url, "DOMINOES_SECRET_KEY": SHARED_KEY}


@pytest.fixture
def start_cluster(cluster_settings, postgresql, tmp_path, head_start):
    """Starts processes all at once, sharing nothing but PostgreSQL, Redis and the key.

    With `from_nothing` they must also migrate the database and make their static files.
    """
    servers = []

    def start(count=2, from_nothing=False, **settings):
        folders = [tmp_path / str(number) for number in range(count)]
        if from_nothing:
            cluster_settings["DATABASE_URL"] = postgresql.new_database()
        else:
            folders = [head_start(folder, has_database=False) for folder in folders]
        servers.extend(Server(folder, **cluster_settings, **settings).launch() for folder in folders)
        return [server.wait_until_healthy() for server in servers]

    yield start
    for server in servers:
        server.stop()
