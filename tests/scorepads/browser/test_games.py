"""Each family of game, kept on a phone."""

import pytest
from playwright.sync_api import expect

from tests.scorepads.browser.keeper import Keeper, stored
from tests.support.browser.chromium import PHONE, assert_accessible
from tests.support.browser.overflow import overflows


def test_a_newcomer_keeps_a_match_of_partners_from_the_home_page_to_its_picture(server, open_page):
    page = open_page(PHONE)
    page.goto("/")
    page.get_by_role("link", name="Keep score").click()
    assert_accessible(page)
    page.locator("details:has([value=dominican]) summary").click()
    page.get_by_role("button", name="Partners, Dominican").click()
    keeper = Keeper(page).wait_for_pad()
    expect(page.locator("#totals .name")).to_have_text(["Us", "Them"])

    keeper.tap_side(1)
    keeper.press("Pase +25")
    expect(keeper.editor).to_contain_text("Save, and play on")
    keeper.done()
    keeper.score(0, 44, "Capicúa +25")
    keeper.expect_totals(69, 25)
    expect(page.locator("#totals .needs")).to_have_text(["131 to go", "175 to go"])
    expect(page.locator("#totals .ahead .name")).to_have_text("Us")
    expect(page.locator("#next")).to_have_text("Round 2Plays first: Us")

    keeper.tap_side(1)
    keeper.press("Add up tiles")
    for tile in ("6 and 4", "double 5", "3 and blank", "double 5"):
        keeper.press(tile)
    assert_accessible(page)
    keeper.done()
    keeper.press("Nobody won")
    keeper.done()
    keeper.expect_totals(69, 38)
    assert_accessible(page)

    keeper.tap_side(0)
    keeper.type(169)
    expect(keeper.editor.get_by_role("alert")).to_have_text("The most is 168.")
    keeper.press("Clear")
    keeper.type(131)
    keeper.done()
    expect(page.get_by_role("heading", name="We win!")).to_be_visible()
    assert stored(server, keeper)["rounds"] == [[69, 25], [0, 13], [0, 0], [131, 0]]
    assert_accessible(page)
    with page.expect_download() as download:
        keeper.press("Share a picture")
    assert download.value.path().read_bytes().startswith(b"\x89PNG")

    ended = keeper.code
    keeper.press("Rematch")
    page.wait_for_url(lambda url: ended not in url)
    keeper.expect_totals(0, 0)
    page.goto("/")
    expect(page.locator("#my-pads li")).to_have_count(1)


def test_fives_are_scored_during_the_hand_and_the_pips_are_rounded(server, open_page):
    keeper = Keeper(open_page(PHONE)).start("all_fives_150", 2, ["Ada", "Bo"])
    for side, count in ((0, "5"), (1, "15"), (0, "10")):
        keeper.tap_side(side)
        keeper.press(count)
    keeper.expect_totals(10, 15)
    expect(keeper.page.locator("#rounds")).to_contain_text("Still being played · The rules do not count some points")
    keeper.press("Correct round 1")
    keeper.editor.locator("#editor-plays button").nth(1).click()
    keeper.done()
    keeper.tap_side(0)
    keeper.press("At the end")
    keeper.type(23)
    keeper.done()
    expect(keeper.page.locator("#next")).to_contain_text("Round 2Plays first: Ada")
    assert stored(server, keeper)["rounds"] == [[35, 0]]


def test_trains_show_the_engine_and_the_lowest_total_wins(server, open_page):
    keeper = Keeper(open_page(PHONE)).start("chicken_foot_short", 3, ["Ada", "Bo", "Cy"])
    page = keeper.page
    expect(page.locator("#next").get_by_role("img")).to_have_accessible_name("double 9")
    keeper.press("Write down round 1")
    keeper.done()
    keeper.press("Add up tiles")
    keeper.press("double blank")
    keeper.press("9 and 2")
    keeper.done()
    keeper.press("Type it")
    keeper.type(7)
    assert_accessible(page)
    keeper.done()
    keeper.expect_totals(0, 61, 7)
    expect(page.locator("#next").get_by_role("img")).to_have_accessible_name("double 8")
    expect(page.locator("#totals .ahead .name")).to_have_text("Ada")
    for _ in range(3):
        keeper.charge(20, 0, 3)
    expect(page.get_by_role("heading", name="Cy wins")).to_be_visible()
    assert stored(server, keeper)["totals"] == [60, 61, 16]


def test_six_love_is_wiped_and_a_tie_doubles_the_next_round(open_page):
    keeper = Keeper(open_page(PHONE)).start("six_love")
    for side, totals in ((0, (1, 0)), (0, (2, 0)), (1, (0, 0))):
        keeper.tap_side(side)
        keeper.done()
        keeper.expect_totals(*totals)
    expect(keeper.page.locator("#rounds")).to_contain_text("Everyone back to zero")
    keeper.press("Nobody won")
    keeper.done()
    expect(keeper.page.locator("#next")).to_contain_text("Worth 2 points")
    keeper.tap_side(1)
    keeper.done()
    keeper.wait_until_sent()
    keeper.expect_totals(0, 2)


def test_fives_and_threes_must_end_on_exactly_61(open_page):
    keeper = Keeper(open_page(PHONE)).start("fives_threes", 2, ["Ada", "Bo"])
    for _ in range(8):
        keeper.tap_side(0)
        keeper.press("15 +8")
    keeper.wait_until_sent()
    keeper.expect_totals(56, 0)
    keeper.tap_side(0)
    keeper.press("At the end")
    keeper.press("10 +3")
    keeper.press("Who?")
    keeper.press("Bo")
    expect(keeper.page.locator("#next")).to_have_text("Round 2Plays first: Bo")
    keeper.tap_side(0)
    keeper.press("6 +2")
    expect(keeper.page.get_by_role("heading", name="Ada wins")).to_be_visible()


def test_the_keyboard_alone_writes_a_round_and_finishes_the_match_early(open_page):
    keeper = Keeper(open_page()).start("puerto_rican", names=["Ada", "Bo", "Cy", "Di"])
    page = keeper.page
    page.locator("#write .side").nth(1).press("Enter")
    page.keyboard.type("139")
    page.keyboard.press("Backspace")
    page.keyboard.press("Enter")
    keeper.expect_totals(0, 113)
    expect(page.locator("#write .side").nth(1)).to_be_focused()
    keeper.wait_until_sent()
    keeper.press("Menu")
    keeper.press("Finish here")
    keeper.press("Finish here")
    expect(page.get_by_role("heading", name="Bo and Di win")).to_be_visible()
    keeper.press("Menu")
    keeper.press("Keep playing")
    expect(page.locator("#next")).to_contain_text("Round 2")


def test_recent_names_are_tapped_into_the_seats_and_narrow_as_one_is_typed(open_page):
    keeper = Keeper(open_page(PHONE)).start("draw", 3, ["Ada", "Bo", "Cy"])
    page = keeper.page
    page.goto("/pad")
    page.get_by_text("Ada, Bo, Cy").click()
    keeper.press("Clear the names")
    keeper.press("Cy")
    page.get_by_label("Player 3").fill("b")
    expect(page.locator("#known").get_by_role("button")).to_have_text(["Bo"])
    keeper.press("Bo")
    keeper.press("Ada")
    assert_accessible(page)
    page.locator("[name=game][value=block]").click()
    expect(page.locator("#totals .name")).to_have_text(["Cy", "Ada", "Bo"])


def test_the_screen_is_kept_on_until_the_match_ends(open_page):
    page = open_page(PHONE)
    page.add_init_script("WakeLock.prototype.request = async () => (self.isOn = true, {release: () => (isOn = false)})")
    keeper = Keeper(page).start("partners")
    page.wait_for_function("() => self.isOn")
    keeper.score(0, 100)
    page.wait_for_function("() => !self.isOn")


NAMES = ["Abuela Carmen", "Bo", "Christopher", "Di", "Ed", "Florence", "Gus", "Maximiliano"]


@pytest.mark.parametrize(("locale", "is_large"), [("en", False), ("es", True)])
@pytest.mark.parametrize(("game", "seats"), [("mexican_train", 8), ("puerto_rican", 4), ("fives", 3)])
def test_a_pad_fits_the_narrowest_phone(open_page, game, seats, locale, is_large):
    page = open_page({**PHONE, "viewport": {"width": 320, "height": 568}}, locale=locale)
    keeper = Keeper(page).start(game, seats, NAMES[:seats])
    if is_large:
        page.locator("#large-print").click()
        expect(page.locator("html")).to_have_class("large")
    page.locator("#write button").first.click()
    if game == "fives":
        page.locator("#editor-end").click()
    for _ in range(seats if game == "mexican_train" else 1):
        keeper.type(148)
        # With eight, the list of players cuts long names short, and the question has the whole name.
        for part in ("#editor .display", "#editor .how") if seats == 8 else ("#editor",):
            assert overflows(page, part) == []
        keeper.done()
    keeper.wait_until_sent()
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    # With a screen as tall as the page, nothing is below the fold or behind the buttons.
    page.set_viewport_size({"width": 320, "height": page.evaluate("document.documentElement.scrollHeight") + 100})
    assert overflows(page, "#pad") == []
