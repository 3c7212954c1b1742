"""A pytest plugin: the markers that fixtures give, what `--quick` leaves out, and the order of tests."""

import pytest

# A test gets each of these markers by using one of its fixtures.
_MARKERS = {"browser": {"open_driver", "playwright"}, "cluster": {"redis"}, "postgresql": {"postgresql"}}


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out browsers, the cluster, PostgreSQL and long tests")


def pytest_itemcollected(item):
    for marker, fixtures in _MARKERS.items():
        if fixtures.intersection(item.fixturenames):
            item.add_marker(marker)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    if config.getoption("quick"):
        config.hook.pytest_deselected(items=[item for item in items if not _is_quick(item)])
        items[:] = filter(_is_quick, items)
    items.sort(key=_place)


def _is_copy_on_postgresql(item):
    return hasattr(item, "callspec") and item.callspec.params.get("database_url") is not None


def _is_quick(item):
    return not any(map(item.get_closest_marker, ["long", *_MARKERS]))


def _place(item):
    """The copies on PostgreSQL run together, so that a worker changes its database only once.

    Long tests come next, so that no worker is left alone with one at the end. Browsers come last, because Playwright
    leaves an event loop running in its thread, which Django's ORM refuses to share. This order holds in each worker
    too, as long as xdist hands tests out in order: pyproject.toml sees to that.
    """
    return "playwright" in item.fixturenames, not _is_copy_on_postgresql(item), not item.get_closest_marker("long")
