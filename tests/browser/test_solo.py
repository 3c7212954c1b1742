"""Playing the computer for a place on its board."""

from playwright.sync_api import expect

from tests.browser.endings import make
from tests.browser.table import Table, guest, play_until
from tests.support.browsers import PHONE, assert_accessible


def test_the_board_starts_a_match_and_the_table_says_once_what_a_hint_costs(open_page):
    page = guest(open_page(PHONE, reduced_motion="reduce"), "Ada").page
    page.goto("/leaderboards/fives?by=computer")
    page.get_by_role("button", name="Play the computer: Easy").click()
    table, cost = Table(page).wait_for_deal(), page.locator("#hint-cost")
    play_until([table], table.fitting.count)
    expect(cost).to_be_hidden()
    table.button("Hint").click()
    expect(cost).to_contain_text("no longer counts")
    page.set_viewport_size({"width": 844, "height": 390})
    hint = page.locator("#hint-words")
    expect(hint).to_be_visible()
    toast = cost.bounding_box()
    assert toast["y"] + toast["height"] <= hint.bounding_box()["y"]
    page.reload()
    table.wait_for_deal()
    assert cost.text_content() == ""


def test_a_new_best_leads_to_the_board_and_the_profile(server, open_page):
    code, cookies = make(server, "new_best")
    page = open_page(PHONE)
    page.context.add_cookies(cookies)
    page.goto(f"/r/{code}")
    expect(page.locator("#result .solo")).to_contain_text("A new best!")
    page.get_by_role("link", name="See the board").click()
    expect(page.locator("tr.me")).to_contain_text("Expert")
    assert_accessible(page)
    page.locator("tr.me a").click()
    expect(page.get_by_role("region", name="Against the computer")).to_contain_text("Best without hints: Expert")
    assert_accessible(page)
