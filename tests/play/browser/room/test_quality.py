"""Accessibility in every phase, and the weight of a first visit."""

import pytest
from playwright.sync_api import expect

from tests.support.browser.chromium import DESKTOP, PHONE, assert_accessible
from tests.support.browser.duel import Duel, my_turn, round_over
from tests.support.browser.table import Table, host

BUDGET = 100_000


def test_the_waiting_room_is_accessible(open_page):
    table = host(open_page(), "block", seats=4, options={"teams": True}, bots=["easy"])
    expect(table.page.locator("#chairs [data-online]")).to_have_count(1)
    assert_accessible(table.page)
    visitor = open_page(PHONE)
    visitor.goto(table.page.url)
    expect(visitor.locator("#chairs [data-online]")).to_have_count(1)
    assert_accessible(visitor)
    table.button("Close the table").click()
    assert_accessible(table.page)
    table.press("#confirm-yes")
    expect(visitor.locator("#result")).to_contain_text("This table is closed")
    assert_accessible(visitor)


@pytest.mark.parametrize(
    ("device", "variant", "options", "seed"),
    [(DESKTOP, "fives", {"rounds": 2, "hand": 3}, 4), (PHONE, "mexican_train", {"set": 6, "hand": 3}, 7)],
    ids=["desktop", "phone"],
)
def test_play_the_sheet_and_the_result_are_accessible(server, open_page, device, variant, options, seed):
    def is_short(match):
        return round_over(match) and match.seq < 9

    duel = Duel(server, open_page(device), is_short, variant, seed=seed, options=options)
    duel.rival.send("chat", text="Hello")
    duel.advance(lambda match: my_turn(match) and match.seq)
    assert_accessible(duel.page)
    duel.advance()
    expect(duel.table.sheet).to_be_visible()
    assert_accessible(duel.page)
    duel.rival.send("resign")
    expect(duel.table.result).to_be_visible()
    assert_accessible(duel.page)


def test_the_dialogs_are_accessible(open_page):
    table = host(open_page(PHONE), bots=["easy"]).wait_for_deal()
    choices = ["Scores", "Rules", "Preferences", "Pause or end early", "Resign"]
    for entries in [(), ("Preferences", "More options"), *((choice,) for choice in choices)]:
        table.menu(*entries)
        expect(table.page.locator("dialog[open]")).to_have_count(1)
        assert_accessible(table.page)
        table.page.keyboard.press("Escape")
    table.hand.first.press("?")
    expect(table.page.locator("#keys")).to_be_visible()
    assert_accessible(table.page)


@pytest.mark.parametrize(
    ("locale", "variant", "options"),
    [
        ("en", "fives", {}),
        ("es", "fives", {}),
        ("en", "mexican_train", {}),
        ("es", "mexican_train", {"opening": "chain"}),
        ("es", "fives_threes", {}),
        ("es", "chicken_foot", {}),
    ],
)
def test_a_first_visit_to_the_table_is_within_its_budget(open_page, locale, variant, options):
    """The heaviest case: an easy bot brings the tips. Headers count, as do the effects, which come after."""
    playing = host(open_page(), variant, options=options, bots=["easy"]).wait_for_deal().page
    page = open_page(locale=locale, storage_state={"cookies": playing.context.cookies()})
    requests = []
    page.on("request", lambda request: requests.append(request))
    page.goto(playing.url)
    expect(Table(page).wait_for_deal().page.locator("#tip")).to_be_visible()
    page.wait_for_load_state("networkidle")
    sizes = [request.sizes() for request in requests]
    total = sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes)
    print(f"{variant}, {locale}: {total} bytes in {len(sizes)} requests")
    assert total <= BUDGET
