"""A pytest plugin: which tests `--quick` and the run on PostgreSQL leave out, and the order in which tests run."""

import os

import pytest

# A test gets each of these markers by using one of its fixtures.
_MARKERS = {"browser": {"open_driver", "playwright"}, "cluster": {"redis"}, "postgresql": {"postgresql"}}


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out browsers, the cluster, PostgreSQL and installs")


def pytest_itemcollected(item):
    for marker, fixtures in _MARKERS.items():
        if fixtures.intersection(item.fixturenames):
            item.add_marker(marker)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    if config.getoption("quick"):
        _keep(config, items, _is_quick)
    if "TEST_DATABASE_URL" in os.environ:
        _keep(config, items, _may_use_the_database)
    items.sort(key=_place)


def _keep(config, items, is_wanted):
    config.hook.pytest_deselected(items=[item for item in items if not is_wanted(item)])
    items[:] = filter(is_wanted, items)


def _may_use_the_database(item):
    """Any other test has no database, or a server with an SQLite file of its own, and would show nothing new."""
    return item.get_closest_marker("django_db") or not {"server", "django_db_setup"}.isdisjoint(item.fixturenames)


def _is_quick(item):
    return not any(map(item.get_closest_marker, ["long", *_MARKERS]))


def _place(item):
    """Long tests start first, so that no worker is left alone with one at the end.

    Playwright leaves an event loop running in its thread, which Django's ORM refuses to share, so browsers come last.
    That holds in each worker too, as long as xdist hands tests out in order: pyproject.toml sees to that.
    """
    return "playwright" in item.fixturenames, not item.get_closest_marker("long")
