"""Sheets of earlier rounds: from the score pad, and for a player who was away."""

import pytest
from playwright.sync_api import expect

from tests.support.browser.chromium import PHONE, assert_accessible
from tests.support.browser.table import Table, host, play_round
from tests.support.waiting import wait_until

pytestmark = pytest.mark.whole_chromium

SHORT_ROUNDS = {"rounds": 5, "hand": 3}


def sit_down(open_page, variant="block", options=SHORT_ROUNDS):
    ada = host(open_page(PHONE), variant, options=options, touch=True)
    ben = Table(open_page()).join(ada.page.url, "Ben").wait_for_deal()
    return ada.wait_for_deal(), ben


def play_and_go_on(tables):
    """The rows of the round's sheet."""
    play_round(tables)
    rows = tables[0].page.locator("#sheet .scores tbody tr").all_text_contents()
    for table in tables:
        table.go_on()
    for table in tables:
        expect(table.page.locator("#show-sheet")).to_be_hidden()
    return rows


def assert_shows(table, number, rows, verdict):
    earlier = table.page.get_by_role("dialog", name=f"Round {number}")
    expect(earlier.locator("tbody tr")).to_have_text(rows)
    expect(earlier.locator("[data-verdict]")).to_have_attribute("data-verdict", verdict)


def test_the_pad_opens_each_finished_round_with_its_verdict(open_page):
    ada, ben = sit_down(open_page)
    sheets = [play_and_go_on([ada, ben]) for _ in range(3)]
    ada.page.reload()
    ada.wait_for_deal().menu("Scores")
    expect(ada.page.locator("#earlier")).to_be_hidden()
    expect(ada.page.locator("#pad [data-round]")).to_have_text(["1", "2", "3"])
    assert_accessible(ada.page)
    ada.button("Sheet of round 1").tap()
    assert_shows(ada, 1, sheets[0], "fair")
    assert_accessible(ada.page)
    ada.page.locator("#earlier .on").tap()
    assert_shows(ada, 2, sheets[1], "fair")

    watcher = Table(open_page())
    watcher.page.goto(ada.page.url)
    watcher.button("Scores").click()
    watcher.page.route("**/rounds/*", lambda route: route.abort(), times=1)
    watcher.button("Sheet of round 3").click()
    assert_shows(watcher, 3, sheets[2], "unchecked")


def test_a_returning_player_is_shown_the_rounds_that_they_missed_once(open_page):
    ada, ben = sit_down(open_page)
    url = ada.page.url
    wait_until(lambda: ada.state()["nonce_ahead"], what="the nonce for the second deal")
    ada.page.goto("about:blank")
    elsewhere = Table(open_page(storage_state={"cookies": ada.page.context.cookies()}))
    elsewhere.page.goto(url)
    sheets = [play_and_go_on([elsewhere.wait_for_deal(), ben]) for _ in range(3)]
    expect(ben.page.locator("#earlier")).to_be_hidden()

    ada.page.goto(url)
    expect(ada.page.locator("#earlier-away")).to_have_text("3 rounds ended while you were away.")
    assert_shows(ada, 1, sheets[0], "fair")
    ada.press("#earlier .primary")
    assert_shows(ada, 2, sheets[1], "fair")
    ada.press("#earlier .primary")
    assert_shows(ada, 3, sheets[2], "unchecked")
    ada.press(ada.button("Done"))
    expect(ada.page.locator("#earlier")).to_be_hidden()

    ada.page.reload()
    ada.wait_for_deal().menu("Scores", "Sheet of round 3")
    assert_shows(ada, 3, sheets[2], "unchecked")
    expect(ada.page.locator("#earlier-away")).to_be_hidden()
