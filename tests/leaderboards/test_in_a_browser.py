"""Playing the computer for a place on its board."""

import re

from playwright.sync_api import expect

from tests.support.browser.chromium import PHONE, assert_accessible
from tests.support.browser.endings import make
from tests.support.browser.table import Table, guest, play_until


def test_the_board_starts_a_match_and_only_its_first_hint_asks_first(open_page):
    page = guest(open_page(PHONE, reduced_motion="reduce"), "Ada").page
    page.goto("/leaderboards/fives?by=computer")
    page.get_by_role("button", name="Play the computer: Easy").click()
    table, hint = Table(page).wait_for_deal(), page.locator("#hint-words")
    play_until([table], table.fitting.count)
    table.button("Hint").click()
    expect(page.locator("#confirm")).to_contain_text("not go on the leaderboard")
    table.button("Keep playing").click()
    assert table.state()["solo"] == "counts"
    table.take_first_hint()
    expect(hint).to_be_visible()
    assert table.state()["solo"] == "hinted"
    page.reload()
    table.wait_for_deal().button("Hint").click()
    expect(hint).to_be_visible()


def test_a_new_best_leads_to_the_board_the_profile_and_the_next_match(server, open_page):
    code, cookies = make(server, "new_best")
    page = open_page(PHONE)
    page.context.add_cookies(cookies)
    page.goto(f"/r/{code}")
    expect(page.locator("#result .solo")).to_contain_text("A new best!")
    page.get_by_role("link", name="See the leaderboard").click()
    expect(page.locator("tr.me")).to_contain_text("Expert")
    place, face = (page.locator(f"tr.me {part}").bounding_box() for part in (".place", ".player .face"))
    assert place["x"] + place["width"] <= face["x"]
    assert_accessible(page)
    page.locator("tr.me a").click()
    expect(page.get_by_role("region", name="Against the computer")).to_contain_text("Best without hints: Expert")
    assert_accessible(page)
    page.goto(f"/r/{code}")
    expect(page.locator("#result .solo-rating")).to_contain_text(re.compile(r"1\d{3} \+\d+ · provisional"))
    suggestion = page.get_by_role("button", name="Play your level")
    level = suggestion.inner_text().split()[-1].lower()
    suggestion.click()
    page.wait_for_url(lambda url: code not in url)
    assert [seat["bot"] for seat in Table(page).wait_for_deal().state()["players"]] == [None, level]
