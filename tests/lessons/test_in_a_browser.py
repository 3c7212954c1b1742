"""A newcomer takes a lesson, and goes on to a real match."""

from playwright.sync_api import expect

from tests.support.browser.chromium import PHONE, assert_accessible
from tests.support.browser.table import Table


def test_a_newcomer_is_coached_through_fives_and_into_a_real_match(open_page):
    page = open_page(PHONE, reduced_motion="reduce")
    page.goto("/")
    page.get_by_role("link", name="Learn in two minutes").click()
    page.get_by_role("button", name="Fives").click()
    table, coach = Table(page).wait_for_deal(), page.locator("#coach")
    expect(coach).to_contain_text("Open with 6-6")
    assert_accessible(page)
    table.play("6-6")
    expect(coach).to_contain_text("The count is 13. Play 6-4 to make it 5")
    table.play("6-4@6-6")
    expect(coach).to_contain_text("6-6 has a tile on each side, so it no longer counts")
    table.play("2-0@4-2")
    expect(coach).to_contain_text("0-0 makes 5, and 5-5 makes 10")
    table.play("0-0@2-0")
    expect(coach).to_contain_text("Play your last tile")
    table.play("5-5@5-1")

    expect(table.result).to_contain_text("What you have learnt")
    expect(table.sheet).not_to_contain_text("tampered")
    table.button("Play a real match").click()
    expect(page.locator("#bar h1")).to_have_text("Fives")
    assert table.wait_for_deal().state()["kind"] == "friendly"
