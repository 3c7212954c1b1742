"""The check that fails a test on any script error hears the site's faults, and not the browser's own requests."""

import pytest

from tests.support.browser.chromium import watch_for_errors

FAULTS = {
    "an exception": "setTimeout(() => missing())",
    "a rejection": "void Promise.reject(new Error('unheard'))",
    "a console error": "console.error('unheard')",
    "an inline script": "document.head.append(Object.assign(document.createElement('script'), {text: '1'}))",
}


@pytest.fixture
def watched(whole_chromium, server):
    page, errors = whole_chromium.new_page(base_url=server.url), []
    watch_for_errors(page, errors)
    page.goto("/")
    yield page, errors
    page.close()


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_heard(watched, fault):
    page, errors = watched
    page.evaluate(FAULTS[fault])
    page.evaluate("new Promise(setTimeout)")
    assert len(errors) == 1, errors


def test_leaving_for_a_blank_page_before_the_icon_is_fetched_is_no_fault(watched):
    """It is a race, which shows in about one try of three."""
    page, errors = watched
    for attempt in range(10):
        page.goto("/")
        page.evaluate("attempt => { document.querySelector('[rel=icon]').href += `?${attempt}`; }", attempt)
        page.goto("about:blank")
    assert errors == []
