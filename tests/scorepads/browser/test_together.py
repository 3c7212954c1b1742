"""Followers, a second pen, and a table's pad in a tournament."""

import pytest
from playwright.sync_api import expect

from tests.scorepads.browser.keeper import Keeper, stored
from tests.support.browser.chromium import PHONE, assert_accessible


def test_a_follower_sees_rounds_corrections_names_and_the_end_and_cannot_write(open_page):
    keeper = Keeper(open_page(PHONE)).start("partners")
    follower = Keeper(open_page()).open(keeper.link("To watch"))
    keeper.score(0, 31)
    keeper.score(1, 8)
    follower.expect_totals(31, 8)
    expect(follower.page.locator("main").get_by_role("button")).to_have_count(0)
    assert "/pen/" not in follower.page.content()

    keeper.press("Correct round 1")
    keeper.type(13)
    keeper.done()
    expect(follower.page.locator("#news")).to_have_text("Round 1 was corrected: from Us +31 to Us +13.")
    expect(follower.page.locator("#rounds del")).to_have_text("31")
    keeper.press("Correct round 2")
    keeper.press("Take it out")
    keeper.press("Cancel")
    keeper.press("Take it out")
    keeper.press("Take it out")
    expect(follower.page.locator("#changes li").first).to_contain_text("Round 2 was taken out: Them +8.")
    assert_accessible(follower.page)

    keeper.press("Menu")
    keeper.page.get_by_role("link", name="Change the names").click()
    keeper.page.get_by_label("Player 1").fill("<b>Ada</b>")
    keeper.press("Save the names")
    expect(follower.page.locator("#totals .name")).to_have_text(["<b>Ada</b>", "Them"])
    keeper.score(0, 90)
    expect(follower.page.get_by_role("heading", name="<b>Ada</b> wins")).to_be_visible()
    keeper.press("Rematch")
    follower.page.get_by_role("link", name="Go to the next match").click()
    follower.expect_totals(0, 0)

    keeper.press("Menu")
    keeper.press("Delete this pad")
    keeper.press("Delete it")
    keeper.page.wait_for_url("/")
    expect(follower.page.locator("main")).to_contain_text("There is no score pad at this link")


@pytest.mark.parametrize(
    ("choice", "rounds"),
    [
        ("Keep what the pad has Us +30", [[30, 0]]),
        ("Use mine Them +45", [[0, 45]]),
        ("Keep both: mine is Round 2", [[30, 0], [0, 45]]),
    ],
)
def test_two_pens_on_one_round_are_shown_both_versions(server, open_page, choice, rounds):
    keeper = Keeper(open_page(PHONE)).start("partners_200")
    other = keeper.hand_pen_to(open_page(PHONE))
    other.tap_side(1)
    other.type(45)
    keeper.score(0, 30)
    keeper.wait_until_sent()
    other.done()
    expect(other.page.get_by_role("dialog", name="Round 1: two versions")).to_be_visible()
    assert stored(server, keeper)["rounds"] == [[30, 0]]
    assert_accessible(other.page)
    other.press(choice)
    other.wait_until_sent()
    for each in (keeper, other):
        each.expect_totals(*map(sum, zip(*rounds, strict=True)))
    assert stored(server, keeper)["rounds"] == rounds


def test_two_pens_in_one_hand_of_fives_can_both_count_until_one_is_taken_back(server, open_page):
    keeper = Keeper(open_page(PHONE)).start("fives", 2)
    other = keeper.hand_pen_to(open_page(PHONE))
    keeper.tap_side(0)
    keeper.press("5")
    other.expect_totals(5, 0)
    other.tap_side(1)
    keeper.tap_side(0)
    keeper.press("10")
    keeper.wait_until_sent()
    other.press("20")
    expect(other.page.locator("#conflict")).to_be_visible()
    other.press("Add both together")
    keeper.expect_totals(15, 20)

    other.tap_side(1)
    keeper.press("Share this pad")
    keeper.press("To keep score")
    keeper.press("Stop others writing")
    keeper.press("Stop them")
    expect(other.page.locator("#role")).to_contain_text("You are watching")
    other.press("15")
    expect(other.unsent).to_contain_text("Round 1 has not been saved. You can only look")
    other.press("Throw it away")
    other.press("Throw it away")
    other.expect_totals(15, 20)
    assert stored(server, keeper)["totals"] == [15, 20]


_TABLE = """
from dominoes_site.scorepads.models import Pad
from dominoes_site.scorepads.services import pens, tables
from games.base import clock
from games.engine.catalog import make_rules
"""


def test_a_table_s_pad_has_a_clock_and_after_the_bell_offers_to_finish(server, open_page):
    new = "tables.NewPad(['Ada', 'Bo'], 'Saturday · table 5', '/tournaments', clock.now() + 1_800_000)"
    pen = server.shell(f"{_TABLE}\nprint(pens.pen_path(*tables.open_pads(make_rules('block', 2, {{}}), [{new}]), 1))")
    page = open_page(PHONE)
    page.goto(pen)
    expect(page.locator("main")).to_contain_text("write on the score pad for Bo")
    page.get_by_role("button", name="Help keep score").click()
    keeper = Keeper(page).wait_for_pad()
    expect(page.get_by_role("heading", level=1)).to_have_text("Saturday · table 5")
    expect(page.get_by_role("timer")).to_contain_text("29:")
    keeper.score(1, 12)
    keeper.wait_until_sent()
    # A round is the tournament's, so nothing on its pad is one.
    expect(page.locator("#next")).to_contain_text("Hand 2")
    assert "round" not in page.locator("main").inner_text().lower()

    ids = f"[Pad.objects.get(code='{keeper.code}').pk]"
    server.shell(f"{_TABLE}\ntables.set_bell({ids}, clock.now())")
    expect(page.locator("#bell")).to_contain_text("Time is up. Finish this hand")
    keeper.press("Finish here")
    keeper.press("Finish here")
    expect(page.get_by_role("heading", name="Bo wins")).to_be_visible()
    expect(page.locator("#ways-on").get_by_role("link")).to_have_attribute("href", "/tournaments")
    server.shell(f"{_TABLE}\ntables.set_locked({ids}, True)")
    expect(page.locator("#role")).to_contain_text("This pad is closed")
    expect(page.locator("#rounds button")).to_have_count(0)


@pytest.mark.parametrize(
    ("taken_out", "corrected", "theirs", "rounds"),
    [(2, None, "Taken out", [[11, 0], [33, 0], [0, 25]]), (1, 24, "+24", [[0, 25], [33, 0]])],
)
def test_use_mine_never_overwrites_a_round_that_has_moved_up(server, open_page, taken_out, corrected, theirs, rounds):
    keeper = Keeper(open_page(PHONE)).start("partners_200")
    other = keeper.hand_pen_to(open_page(PHONE))
    for side, pips in ((0, 11), (1, 22), (0, 33)):
        keeper.score(side, pips)
    other.expect_totals(44, 22)
    other.press("Correct round 2")
    other.type(25)
    for button in (f"Correct round {taken_out}", "Take it out", "Take it out"):
        keeper.press(button)
    keeper.wait_until_sent()
    if corrected:
        keeper.press("Correct round 1")
        keeper.type(corrected)
        keeper.done()
        keeper.wait_until_sent()
    other.done()
    expect(other.page.get_by_role("button", name="Keep what the pad has")).to_contain_text(theirs)
    other.page.get_by_role("button", name="Use mine").click()
    other.wait_until_sent()
    assert stored(server, keeper)["rounds"] == rounds
