import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browsers import DESKTOP, launch_for_tests, watch_for_errors
from tests.support.needs import missing
from tests.support.seeds import page_script

PATIENCE_MS = 30_000
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="session")
def browser(playwright):
    launched = launch_for_tests(playwright)
    if launched is None:
        missing("A browser", "install Chromium or Chrome, or run `.venv/bin/playwright install chromium`")
    yield launched
    launched.close()


@pytest.fixture
def open_page(browser, server):
    """Opens a page with cookies of its own: `open_page(PHONE, locale="es")`. Any script error fails the test.

    `browser=` opens it in another browser, and `base_url=` aims it at another server.
    """
    contexts, errors = [], []

    def open_one(device=DESKTOP, browser=browser, **options):
        contexts.append(browser.new_context(**{"base_url": server.url, "locale": "en", **device, **options}))
        contexts[-1].set_default_timeout(PATIENCE_MS)
        contexts[-1].add_init_script(page_script(len(contexts)))
        contexts[-1].on("page", lambda page: watch_for_errors(page, errors))
        return contexts[-1].new_page()

    yield open_one
    for context in contexts:
        context.close()
    assert errors == []
