"""Playing the computer while quick pairing goes on."""

import json
import re

from playwright.sync_api import expect

from tests.support.browser.chromium import PHONE, assert_accessible
from tests.support.browser.table import Table, guest, set_hidden
from tests.support.site_socket import site_socket
from tests.support.sockets import Client
from tests.support.waiting import wait_until

TAP_AND_SEE_IT_CLOSE = """(selector) => {
    document.querySelector(selector).click();
    return !document.querySelector("#match-found").open;
}"""


def seek_at_a_bots_table(page, game):
    guest(page, "Ada")
    page.goto(f"/pairing/{game}")
    page.get_by_role("button", name="Easy").dblclick()
    expect(page.locator("#seeking")).to_have_attribute("data-stage", "seeking")
    return Table(page).wait_for_deal()


def look_once(server, game, token=None):
    """What another seeker is told."""
    with site_socket(server, token or server.guest("Bob")) as socket:
        socket.send(json.dumps({"type": "seek", "game": game}))
        answer = json.loads(socket.recv(30))
        socket.send(json.dumps({"type": "stop_seeking"}))
        while json.loads(socket.recv(30))["type"] != "seek_stopped":
            pass
    return answer


def answer_the_call(page, selector):
    """It ignores a tap that comes as it opens."""
    wait_until(lambda: page.evaluate(TAP_AND_SEE_IT_CLOSE, selector))


def test_a_seeker_is_called_from_a_hidden_table_and_can_come_back_to_it(server, open_page):
    page = open_page(PHONE, reduced_motion="reduce")
    table = seek_at_a_bots_table(page, "block")
    with_bot = table.code.partition("?")[0]
    set_hidden(page, True)
    paired = look_once(server, "block")
    expect(page.locator("#match-found")).to_contain_text("Bob")
    expect(page).to_have_title(re.compile("● An opponent has come"))
    set_hidden(page, False)
    page.keyboard.press("Escape")
    expect(page.locator("#match-found")).to_be_visible()
    assert_accessible(page)
    answer_the_call(page, "#go-to-match")
    expect(page).to_have_url(re.compile(f"/r/{paired['code']}$"))
    assert table.api(f"rooms/{with_bot}")["phase"] == "playing"
    assert f'href="/r/{with_bot}"' in page.request.get("/").text()


def test_nobody_is_left_waiting_for_a_seeker_who_is_away_declines_or_stops(server, open_page):
    page, game = open_page(reduced_motion="reduce"), "fives_threes"
    table, strip = seek_at_a_bots_table(page, game), page.locator("#seeking")
    page.evaluate("() => { const { now } = Date; Date.now = () => now() + 181_000; }")
    expect(strip).to_have_attribute("data-stage", "paused")
    page.keyboard.press("Shift")
    expect(strip).to_have_attribute("data-stage", "seeking")

    table.button("Stop").click()
    expect(strip).to_have_attribute("data-stage", "stopped")
    assert "?" not in page.url
    assert look_once(server, game)["others"] == 0

    page.goto(f"{page.url}?seeking=1")
    expect(strip).to_have_attribute("data-stage", "seeking")
    leaver = server.guest("Cy")
    with Client(server, look_once(server, game, leaver)["code"], leaver) as left:
        expect(page.locator("#match-found")).to_be_visible()
        left.send("leave")
        expect(strip).to_have_attribute("data-stage", "seeking")
    paired = look_once(server, game)
    expect(page.locator("#match-found")).to_be_visible()
    answer_the_call(page, "#turn-down")
    assert wait_until(lambda: table.api(f"rooms/{paired['code']}")["closed"])["reason"] == "cancelled"
    expect(strip).to_be_hidden()
