"""A slow match that is opened with no signal."""

from playwright.sync_api import expect

from tests.support.browser.chromium import PHONE, assert_accessible
from tests.support.browser.duel import Duel, my_turn
from tests.support.waiting import wait_until

KEPT = """async () => {
  const pages = await Promise.all((await caches.keys()).map((key) => caches.match(key.slice(5), {ignoreVary: true})));
  return {
    pages: await Promise.all(pages.map((page) => page?.text())),
    states: Object.keys(localStorage).filter((key) => key.startsWith("kept ")),
  };
}"""
AGE_IT = """(key) => {
  const kept = JSON.parse(localStorage[key]);
  localStorage[key] = JSON.stringify({...kept, seenAt: kept.seenAt - 3 * 3600_000});
}"""


def kept_duel(server, page):
    duel = Duel(server, page, lambda match: my_turn(match) and match.seq > 1 and "-" in match.legal[0], "block")
    expect(page.locator("#room")).to_have_attribute("data-kept", "")
    page.wait_for_function("() => navigator.serviceWorker.controller")
    return duel.advance()


def test_it_shows_the_last_position_comes_alive_and_goes_at_logout(open_page, start_server):
    site = start_server()
    page = open_page(PHONE, base_url=site.url)
    duel = kept_duel(site, page)
    path, seq, laid = f"/r/{duel.table.code}", duel.match.seq, page.locator("[data-table] [data-tile]")
    tiles, hand = laid.count(), duel.table.state()["hand"]
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    site.kill()

    page.goto("/")
    page.evaluate(AGE_IT, f"kept {path}")
    page.get_by_role("link", name="Block with").click()
    expect(page.locator("#notice")).to_contain_text("No connection. This is the table as it was 3 hours ago.")
    expect(laid).to_have_count(tiles)
    expect(page.locator("[data-hand-tile]")).to_have_count(len(hand))
    expect(page.locator("#hand .fits")).to_have_count(0)
    duel.table.tile(duel.match.legal[0].partition("@")[0]).click()
    expect(page.locator("#remark")).to_contain_text("no connection")
    expect(page.locator("#load-failure")).to_be_hidden()
    assert_accessible(page)

    site.start()
    expect(page.locator("#headline")).to_have_text("Your turn")
    expect(page.locator("#notice")).to_be_empty()
    assert duel.table.state()["seq"] == seq

    # A move that is made as the signal goes outlasts a reload into the copy.
    site.kill()
    expect(page.locator("#room")).to_have_attribute("data-link", "offline")
    duel.table.play(duel.match.legal[0])
    page.reload()
    expect(page.locator("#notice")).to_contain_text("as it was a moment ago")
    expect(page.locator("#headline")).to_have_text("Not sent yet")
    site.start()
    expect(page.locator("#room")).to_have_attribute("data-link", "online")
    wait_until(lambda: duel.table.state()["moves"][seq:] == [duel.match.legal[0]], what="the move")

    assert page.reload().text().count('"hand"') > 0
    [copy] = page.evaluate(KEPT)["pages"]
    assert not any(f'"{tile}"' in copy for tile in hand)
    page.goto("/logout")
    page.locator("main form button").last.click()
    page.wait_for_url("/")
    wait_until(lambda: page.evaluate(KEPT) == {"pages": [], "states": []}, what="the copy to go")
    site.kill()
    page.goto(path)
    expect(page.get_by_role("heading", name="No connection")).to_be_visible()
    expect(page.get_by_role("link")).to_have_count(0)


def test_a_match_that_ended_while_i_was_away_is_dropped_at_my_next_visit(server, open_page):
    page = open_page()
    duel = kept_duel(server, page)
    url = page.url
    page.goto("/rules")
    assert len(page.evaluate(KEPT)["states"]) == 1
    duel.rival.send("resign")
    duel.rival.until(lambda state: state["phase"] == "finished")
    page.goto(url)
    wait_until(lambda: page.evaluate(KEPT) == {"pages": [], "states": []}, what="the copy to go")
