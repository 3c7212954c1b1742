import pytest

from games.storage.process import Process, attach


@pytest.fixture
def on_a_fake_day(db, fake_clock):
    """With no server's parts attached, jobs do their work in this process."""
    replaced = attach(Process())
    yield
    attach(replaced)
