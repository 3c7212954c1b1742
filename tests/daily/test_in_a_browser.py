import re

from playwright.sync_api import expect

from tests.support.browser.chromium import PHONE, assert_accessible
from tests.support.browser.table import Table, play_match

STORE = """
from tests.daily.helpers import short_deal
short_deal("draw", levels=["easy"])
"""


def test_a_newcomer_plays_the_daily_deal_once_and_sees_how_it_went(open_page, server):
    server.shell(STORE)
    page = open_page(PHONE, permissions=["clipboard-read", "clipboard-write"])
    page.goto("/")
    page.get_by_role("link", name="The daily deal").tap()
    expect(page.locator("#next-deal")).to_contain_text(re.compile(r"Next deal in \d+:\d\d"))
    expect(page.locator("#commitment")).to_be_hidden()
    page.get_by_text("Check the deal").tap()
    commitment = page.locator("#commitment").inner_text()
    page.get_by_label("Your name").fill("Dee")
    page.get_by_role("button", name="Play today’s deal").tap()

    table = Table(page, touch=True).wait_for_deal()
    assert table.state()["commitment"] == commitment
    page.get_by_role("button", name="Menu").tap()
    page.get_by_role("button", name="Resign").tap()
    expect(page.locator("#confirm-title")).to_contain_text("no second try")
    page.get_by_role("button", name="Keep playing").press("Enter")
    play_match([table])
    mine, bots = table.state()["scores"]
    margin = f"{mine - bots:+}".replace("-", "−") if mine != bots else "0"
    expect(page.locator("daily-outcome .margin b")).to_have_text(margin)
    expect(page.locator(".verdict")).to_have_attribute("data-verdict", "sealed")
    for dead_end in ("Rematch", "Replay and review", "Share a picture"):
        expect(page.get_by_text(dead_end, exact=True)).to_have_count(0)
    assert open_page().request.get(page.url).status == 403

    page.get_by_role("link", name="See the day’s results").tap()
    expect(page.locator("#board .me")).to_contain_text(margin)
    expect(page.locator("#streak")).to_have_text("Your streak: 1 day.")
    expect(page.locator("#levels li")).to_contain_text("Easy bot")
    expect(page.get_by_role("button", name="Play today’s deal")).to_have_count(0)
    page.get_by_role("button", name="Copy to share").tap()
    expect(page.locator("#copy-line")).to_have_text("Copied")
    assert f"{margin} against the bot. http" in page.evaluate("() => navigator.clipboard.readText()")
    assert_accessible(page)
