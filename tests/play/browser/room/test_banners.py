"""Banners come one at a time, by importance, and the table stays as it is."""

from playwright.sync_api import expect

from tests.support.browser.chromium import PHONE, assert_accessible
from tests.support.browser.scenes import Staged, resize
from tests.support.browser.table import guest

SHOWN = "#banners > :visible"
IN_THE_WAY = """() => {
    const banner = document.querySelector("#banners").getBoundingClientRect();
    const kept = "[data-mine] .score, [data-hand-tile], [data-place], .train-end, #status button, [data-open=menu]";
    return [...document.querySelectorAll(kept)].filter((node) => {
        const {left, right, top, bottom} = node.getBoundingClientRect();
        return left < banner.right && right > banner.left && top < banner.bottom && bottom > banner.top;
    }).map((node) => node.outerHTML);
}"""


def test_of_several_that_are_due_one_shows_and_the_table_does_not_move(server, open_page):
    staged = Staged(server, open_page(PHONE), "train-4", touch=True).to_mid_round()
    page, table, (carmen, max_, _ben) = staged.page, staged.table, staged.others
    shown, board = page.locator(SHOWN), page.locator("[data-table]")
    expect(shown).to_have_count(0)
    box = board.bounding_box()

    me = page.locator('meta[name="player"]').get_attribute("content")
    zed = guest(open_page(), "Zed")
    zed.page.goto(f"/players/{me}/challenge")
    zed.press(zed.button("Send the challenge"))
    expect(shown).to_contain_text("Zed challenges you")
    assert (board.bounding_box(), page.evaluate(IN_THE_WAY)) == (box, [])
    carmen.send("finish")
    expect(shown).to_contain_text("asks to finish")
    max_.send("adjourn")
    staged.clients[0].until(lambda state: state["players"][2]["vote"])
    table.press("#hand button:not(.fits)")
    expect(shown).to_have_id("remark")
    assert board.bounding_box() == box

    expect(shown).to_contain_text("asks to finish", timeout=20_000)
    assert_accessible(page)
    for size in ("small", "sideways", "desktop", "phone"):
        resize(page, size)
        assert page.evaluate(IN_THE_WAY) == [], size
    table.press(table.button("No"))
    expect(shown).to_contain_text("asks to pause")
    table.press(table.button("No"))
    expect(shown).to_contain_text("Zed challenges you")
    table.press(table.button("Later"))
    expect(shown).to_have_count(0)
    assert board.bounding_box() == box
    staged.close()


def test_a_spectators_offer_is_one_line_and_stays_in_the_menu_once_closed(server, open_page):
    staged = Staged(server, open_page(), "draw")
    page = open_page(PHONE)
    page.goto(staged.page.url)
    offer = page.get_by_role("button", name="Ask for a seat")
    expect(offer).to_be_visible()
    assert page.locator(SHOWN).bounding_box()["height"] <= page.locator("#bar").bounding_box()["height"]
    page.locator(SHOWN).get_by_role("button", name="Close").click()
    expect(offer).to_have_count(0)
    page.get_by_role("button", name="Menu").click()
    offer.click()
    expect(page.locator("#asking")).to_be_visible()
    staged.close()
