"""Firefox, WebKit, and a Chromium that is made to look old."""

import time

import pytest
from playwright.sync_api import expect

from tests.support.browser.chromium import PHONE
from tests.support.browser.driven import Driven, play_until
from tests.support.browser.table import host, play_round

OUTAGE_SECONDS = 3
ONLINE = "#room[data-link=online]"
LAID = "return [...document.querySelectorAll('[data-table] [data-tile]')].map((tile) => tile.dataset.tile).sort()"

_OPEN_ROOM = """
const headers = {"X-CSRFToken": document.querySelector("meta[name=csrf-token]").content};
const body = JSON.stringify(arguments[0]);
return fetch("/api/v1/rooms", {method: "POST", headers, body}).then((answer) => answer.json());
"""
_WITHOUT_NEWER_BUILT_INS = """
for (const [owner, names] of [
    [Array.prototype, "toSorted toReversed toSpliced with findLast findLastIndex"],
    [Object, "groupBy"], [Map, "groupBy"], [Array, "fromAsync"], [Promise, "withResolvers try"],
    [Set.prototype, "union intersection difference isSubsetOf isSupersetOf isDisjointFrom"],
    [Iterator.prototype, "map filter find some every take drop toArray forEach reduce flatMap"],
    [AbortSignal, "timeout any"], [URL, "canParse parse"], [Crypto.prototype, "randomUUID"],
    [HTMLElement.prototype, "inert showPopover"], [HTMLFormElement.prototype, "requestSubmit"],
    [Navigator.prototype, "userActivation vibrate"], [window, "structuredClone requestIdleCallback Notification"],
]) for (const name of names.split(" ")) delete owner[name];
"""


@pytest.mark.long
def test_firefox_and_webkit_play_a_match_through_a_restart(start_server, open_driver):
    server = start_server()
    pages = ada, ben = Driven(open_driver("firefox")), Driven(open_driver("webkit", size=(500, 900)))
    ada.driver.get(server.url)
    ada.wait_for(".people input").send_keys("Ada")
    ada.press(".gold")
    ada.wait_for(ONLINE)
    # The home page's own match is long. Whatever the deal, a round of Draw has more than two tiles in it.
    code = ada.run(_OPEN_ROOM, {"variant": "draw", "options": {"rounds": 1, "hand": 3}})["code"]
    for page in pages:
        page.driver.get(f"{server.url}/r/{code}")
    ben.wait_for("#join-name").send_keys("Ben")
    ben.press("#join button")
    for page in pages:
        page.wait_for("#hand button")
        page.fetch_later_parts()
        page.watch()
        assert not page.shown("#too-old")
    play_until(pages, lambda: all(page.run(LAID) for page in pages))

    server.kill()
    for page in pages:
        page.wait_for("#link-state")
    time.sleep(OUTAGE_SECONDS)
    # Each would make Firefox wait longer before the next.
    assert [page.run("return socketsTried") for page in pages] == [0, 0]
    server.start()
    for page in pages:
        page.wait_for(ONLINE)

    play_until(pages, lambda: all(page.shown("#result") for page in pages))
    assert ada.run(LAID) == ben.run(LAID)
    for page in pages:
        page.press(".last-round > summary")
        page.wait_for("[data-verdict=fair]")
        assert page.run("return faults") == []


@pytest.mark.parametrize(
    ("variant", "options"), [("fives", {"rounds": 1, "hand": 3}), ("mexican_train", {"set": 9, "hand": 3})]
)
def test_a_round_is_played_without_the_built_ins_that_the_oldest_browsers_lack(open_page, variant, options):
    page = open_page(PHONE)
    page.add_init_script(_WITHOUT_NEWER_BUILT_INS)
    table = host(page, variant, touch=True, bots=["easy"], options=options).wait_for_deal()
    assert page.evaluate("[].toSorted") is None
    table.press("#sort")
    play_round([table])
    expect(table.sheet).to_contain_text("The deal was fair")


@pytest.mark.parametrize(("locale", "words"), [("en", "too old"), ("es", "muy viejo")])
def test_an_older_browser_is_told_so_without_any_script(open_page, locale, words):
    def lacking_a_feature(route):
        route.fulfill(content_type="text/css", body=route.fetch().text().replace("tab-size", "unheard-of"))

    page = open_page(locale=locale, java_script_enabled=False)
    page.goto("/")
    expect(page.locator("#too-old")).to_be_hidden()
    page.route("**/common/bundle.css", lacking_a_feature)
    page.reload()
    expect(page.locator("#too-old")).to_be_in_viewport()
    expect(page.locator("#too-old")).to_contain_text(words)
