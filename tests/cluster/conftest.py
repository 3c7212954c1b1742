import pytest

from tests.support.server import Server
from tests.support.services import Redis


@pytest.fixture
def redis():
    running = Redis().start()
    yield running
    running.stop()


@pytest.fixture
def cluster_settings(postgresql, redis):
    return {"DATABASE_URL": postgresql.new_database(), "REDIS_URL": redis.url, "DOMINOES_SECRET_KEY": "shared" * 9}


@pytest.fixture
def start_cluster(cluster_settings, tmp_path):
    """Starts processes all at once, sharing nothing but PostgreSQL, Redis and the key."""
    servers = []

    def start(count=2, **settings):
        servers.extend(Server(tmp_path / str(n), **cluster_settings, **settings).launch() for n in range(count))
        return [server.wait_until_healthy() for server in servers]

    yield start
    for server in servers:
        server.stop()
