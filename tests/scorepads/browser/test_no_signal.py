"""A pad while the site cannot be reached: each round arrives, and only once."""

import pytest
from playwright.sync_api import expect

from tests.scorepads.browser.keeper import Keeper, stored
from tests.support.browser.chromium import PHONE, assert_accessible, launch_for_tests

ROUNDS = "**/api/v1/scorepads/*/rounds"


def changes(server, keeper):
    return [change["kind"] for change in stored(server, keeper)["changes"]]


def test_with_the_server_stopped_a_pad_takes_rounds_in_two_tabs_and_survives_a_reload(open_page, start_server):
    site = start_server()
    page = open_page(PHONE, base_url=site.url)
    keeper = Keeper(page).start("dominican").wait_until_kept()
    keeper.score(0, 30)
    keeper.score(0, 9)
    keeper.wait_until_sent()
    # Only what the page has kept is left.
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    site.kill()

    keeper.score(1, 41, "Capicúa +25")
    expect(keeper.unsent).to_contain_text("1 round is not sent yet. Keep playing. It is saved here, and is sent")
    page.reload()
    keeper.expect_totals(39, 66)
    expect(page.locator("#rounds")).to_contain_text("Not sent yet")
    assert_accessible(page)
    tab = Keeper(page.context.new_page()).open(page.url)
    tab.score(0, 12)
    keeper.expect_totals(51, 66)
    keeper.press("Correct round 4")
    keeper.type(21)
    keeper.done()
    keeper.press("Correct round 2")
    keeper.press("Take it out")
    keeper.press("Take it out")
    keeper.score(1, 140)
    expect(page.locator("#next")).to_contain_text("That looks like the end")
    tab.expect_totals(51, 206)

    page.context.clear_cookies(name="csrftoken")
    site.start()
    for each in (keeper, tab):
        expect(each.page.get_by_role("heading", name="They win!")).to_be_visible()
        expect(each.unsent).to_be_empty()
    assert stored(site, keeper)["rounds"] == [[30, 0], [0, 66], [21, 0], [0, 140]]
    assert changes(site, keeper) == [*["written"] * 4, "corrected", "removed", "written"]


def test_a_round_whose_answer_is_lost_is_not_written_twice(server, open_page):
    page = open_page(PHONE, service_workers="block")
    # With no socket either, only sending again can tell the page that the round has arrived.
    page.route_web_socket("**/ws/**", lambda socket: None)
    keeper = Keeper(page).start("partners_200")
    keeper.score(0, 30)
    keeper.score(1, 20)
    keeper.wait_until_sent()

    def lose_answer(route):
        route.fetch()
        route.abort()

    page.route(ROUNDS, lose_answer, times=2)
    keeper.press("Correct round 1")
    keeper.press("Take it out")
    keeper.press("Take it out")
    expect(keeper.unsent).to_contain_text("not sent yet")
    keeper.wait_until_sent()
    keeper.expect_totals(0, 20)
    assert changes(server, keeper) == ["written", "written", "removed"]


def test_on_plain_http_rounds_wait_in_storage_and_the_page_promises_no_reload(playwright, start_server, open_page):
    site = start_server("--public-url", "http://table.test")
    rule = f"--host-resolver-rules=MAP table.test 127.0.0.1:{site.port}"
    browser = launch_for_tests(playwright, [rule, "--no-proxy-server"])
    page = open_page(PHONE, browser=browser, base_url="http://table.test")
    keeper = Keeper(page).start("partners_200")
    assert page.evaluate("[navigator.serviceWorker, navigator.wakeLock, crypto.randomUUID]") == [None] * 3
    site.kill()
    keeper.score(1, 41)
    expect(keeper.unsent).to_contain_text("leave this page open until you have a signal")
    url = page.url
    page.goto("about:blank")
    site.start()
    keeper.open(url).wait_until_sent()
    assert stored(site, keeper)["rounds"] == [[0, 41]]


PLAYS = {
    "cut_throat": (3, [(0, None), (None, None), (1, None), (2, None), (1, None)]),
    "puerto_rican": (4, [(0, 12), (1, 7), (None, None), (1, 30), (0, 9)]),
    "all_fives_150": (2, [(0, 7), (1, 23), (1, 3), (0, 8)]),
}


@pytest.mark.parametrize("game", PLAYS)
def test_totals_with_no_signal_are_those_that_the_engine_then_gives(server, open_page, game):
    seats, plays = PLAYS[game]
    keeper = Keeper(open_page(PHONE, service_workers="block")).start(game, seats)
    page = keeper.page
    page.route(ROUNDS, lambda route: route.abort())
    for side, pips in plays:
        keeper.press("Nobody won") if side is None else keeper.tap_side(side)
        if "fives" in game:
            keeper.press("At the end")
        keeper.type(pips or "")
        keeper.done()
    shown = list(map(int, page.locator("#totals .total").all_inner_texts()))
    assert stored(server, keeper)["rounds"] == []
    page.unroute(ROUNDS)
    keeper.wait_until_sent()
    assert any(shown)
    assert stored(server, keeper)["totals"] == shown


def test_a_kept_pad_is_never_stale_online_and_goes_at_logout(server, open_page):
    page = open_page(PHONE)
    keeper = Keeper(page).start("partners_200", names=["Ada"]).wait_until_kept()
    keeper.score(0, 30)
    keeper.wait_until_sent()
    assert '"totals": [30, 0]' in page.reload().text()
    keeper.wait_until_kept()
    assert page.evaluate("caches.keys()") == [f"kept /pad/{keeper.code}"]
    page.goto("/logout")
    page.locator("main form button").last.click()
    expect(page.get_by_role("link", name="Log in").first).to_be_visible()
    page.wait_for_function("() => !JSON.stringify(localStorage).includes('Ada')")
    assert page.evaluate("caches.keys()") == []
