"""Preferences follow a player from one browser to another."""

from playwright.sync_api import expect

from tests.support.browser.table import guest
from tests.support.waiting import wait_until

MEMORY = """await import(new URL("../lib/storage.js", document.querySelector("script[src*=blocking]").src))"""


def prefer(page, **changes):
    page.evaluate(f"async (changes) => ({MEMORY}).prefer(changes)", changes)


def preferences(page):
    return page.evaluate(f"async () => ({MEMORY}).preferences()")


def arrive(page, name="Ada"):
    player = guest(page, name)
    page.goto("/rules")
    return player


def until_stored(player, **wanted):
    def is_stored():
        player.page.wait_for_timeout(20)
        return player.api("preferences")["preferences"] == wanted

    wait_until(is_stored, what=f"the preferences {wanted}")


def test_two_devices_share_them_and_keep_their_own_notifications(open_page):
    ada = arrive(open_page())
    tablet = open_page(storage_state={"cookies": ada.page.context.cookies()})
    tablet.goto("/rules")
    prefer(ada.page, large=True, notifyAnswered=True)
    tablet.get_by_role("button", name="Dark").click()
    until_stored(ada, large=True, theme="dark")
    asked = []
    tablet.on("request", lambda request: asked.append(request.url))
    for page in (ada.page, tablet):
        page.reload()
        expect(page.locator("html.large[data-theme=dark]")).to_be_attached()
    assert [preferences(page)["notifyAnswered"] for page in (ada.page, tablet)] == [True, False]
    assert [url for url in asked if "preferences" in url] == []


def test_a_change_is_sent_once_the_network_or_the_site_is_back(open_page):
    ada = arrive(open_page())
    page = ada.page
    preferences(page)
    page.context.set_offline(True)
    with page.expect_event("requestfailed", lambda request: "preferences.js" in request.url):
        prefer(page, sound=False)
    assert preferences(page)["sound"] is False
    page.context.set_offline(False)
    until_stored(ada, sound=False)

    page.route("**/api/v1/preferences", lambda route: route.fulfill(status=502))
    prefer(page, sound=True, tips=False)
    page.reload()
    assert preferences(page)["tips"] is False
    page.unroute("**/api/v1/preferences")
    until_stored(ada, sound=True, tips=False)


def test_earlier_choices_are_adopted_by_one_player_and_the_next_has_their_own(open_page):
    page = open_page()
    page.goto("/rules")
    page.evaluate(
        """() => Object.assign(localStorage, {theme: "dark", preferences: '{"oneTap":false,"taught":["a"]}'})"""
    )
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    prefer(page, large=True)
    ada = arrive(page)
    until_stored(ada, theme="dark", oneTap=False, large=True)
    page.route("**/api/v1/preferences", lambda route: route.abort())
    prefer(page, autoDraw=True)
    adas_cookies = page.context.cookies()

    page.goto("about:blank")
    page.unroute("**/api/v1/preferences")
    page.context.clear_cookies()
    ben = arrive(page, "Ben")
    bens = preferences(page)
    assert (bens["oneTap"], bens["large"], bens["autoDraw"], bens["taught"]) == (True, False, False, ["a"])
    expect(page.locator("html")).to_have_attribute("data-theme", "")
    until_stored(ben)

    page.context.add_cookies(adas_cookies)
    page.reload()
    until_stored(ada, theme="dark", oneTap=False, large=True, autoDraw=True)


def test_they_follow_a_browser_that_has_no_storage(open_page):
    page = open_page()
    page.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw new Error('forbidden'); }})")
    ada = arrive(page)
    prefer(page, large=True)
    until_stored(ada, large=True)
    page.reload()
    assert preferences(page)["large"] is True
