from tests.rooms.conftest import attendance  # noqa: F401
