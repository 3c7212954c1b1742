"""The host of a shared site plays at localhost, and a friend through the tunnel."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from selenium.webdriver.common.by import By

from tests.support.browser.chromium import PHONE, assert_accessible, launch_for_tests
from tests.support.browser.notified import wait_for_worker
from tests.support.stand_ins.releases import Releases
from tests.support.stand_ins.tunnels import StandIns, quick_address
from tests.support.waiting import wait_until


@pytest.fixture
def programs(tmp_path):
    return StandIns(tmp_path, "cloudflared")


def far_browser(playwright, edge):
    rules = f"--host-resolver-rules=MAP *.trycloudflare.com 127.0.0.1:{edge.port}"
    return launch_for_tests(playwright, [rules, "--no-proxy-server", "--ignore-certificate-errors"])


def test_in_webkit_the_host_stays_logged_in_and_sends_each_new_link(
    start_server, programs, open_driver, playwright, open_page
):
    site = start_server("--share", PATH=programs.path)
    host = open_driver("webkit")

    def shown(selector):
        return wait_until(
            lambda: [each for each in host.find_elements(By.CSS_SELECTOR, selector) if each.is_displayed()]
        )[0]

    host.get(f"http://localhost:{site.port}/signup")
    shown("[name=username]").send_keys("Ada")
    shown("[name=password]").send_keys("double six 66")
    shown("main form button.primary").click()
    shown("button.gold").click()
    link = shown("#room-url").get_property("value")
    assert host.find_elements(By.CSS_SELECTOR, "meta[name=player]")
    path = link.removeprefix(quick_address(1))
    room = urlsplit(host.current_url).path
    assert path.startswith(room)

    wait_until(lambda: host.execute_script("return localStorage.getItem(`address:${location.pathname}`)"))
    programs.crash()
    assert shown("#new-url").get_property("value") == quick_address(2) + path
    shown("#new-address .tool").click()
    assert shown("#room-url").get_property("value") == quick_address(2) + path

    # A page that was closed while the address changed.
    later = open_page(PHONE, base_url=site.url)
    later.add_init_script(f"localStorage.setItem('address:{room}', '{quick_address(1)}')")
    later.goto(path)
    expect(later.locator("#new-url")).to_have_value(quick_address(2) + path)
    assert_accessible(later)
    later.close()

    with programs.edge() as edge:
        far = far_browser(playwright, edge)
        friend = open_page(PHONE, browser=far)
        friend.goto(quick_address(2) + path)
        friend.get_by_label("Your name").first.fill("Bea")
        friend.get_by_role("button", name="Join the match").click()
        expect(friend.locator("#hand [data-tile]")).to_have_count(7)
        shown("#hand [data-tile]")
        assert friend.locator("#new-address").count() == 0

        friend.goto("https://another-name.trycloudflare.com")
        expect(friend.get_by_role("heading")).to_have_text("The site does not know this address")
        assert_accessible(friend)
        far.close()


def test_an_owner_lets_friends_in_from_the_invitation_and_one_joins(start_server, tmp_path, playwright, open_page):
    programs = StandIns(tmp_path)
    with Releases(tmp_path, programs.program("cloudflared")) as releases:
        site = start_server(PATH=programs.path, **releases.environment)
        owner = open_page(PHONE, base_url=site.url)
        owner.goto(wait_until(lambda: re.search(r"/owner/\S+", site.log))[0])
        owner.locator("main [name=name]").fill("Ada")
        owner.locator("main form button.primary").click()
        owner.goto("/")
        owner.locator("button.gold").click()
        link, words, picture = (owner.locator(each) for each in ("#room-url", "#reach-words", "#invitation img"))
        expect(words).to_contain_text("Only this computer can open this link.")
        path = link.input_value().removeprefix(site.url)

        owner.get_by_role("link", name="Let friends in").click()
        expect(owner.locator("main")).to_contain_text("The address is new each time.")
        assert_accessible(owner)
        assert releases.asked == []
        programs.refuse("hesitate")
        owner.get_by_role("button", name="Download it and start sharing").click()
        expect(words).to_contain_text("Opening the site to friends…")
        assert link.input_value() == site.url + path
        local_picture = picture.get_attribute("src")
    programs.relent("hesitate")
    expect(link).to_have_value(quick_address(1) + path)
    expect(words).to_contain_text("Friends anywhere can open this link.")
    expect(picture).not_to_have_attribute("src", local_picture)
    assert_accessible(owner)

    with programs.edge() as edge:
        far = far_browser(playwright, edge)
        friend = open_page(PHONE, browser=far)
        friend.goto(link.input_value())
        friend.get_by_label("Your name").first.fill("Bea")
        friend.get_by_role("button", name="Join the match").click()
        for page in (friend, owner):
            expect(page.locator("#hand [data-tile]")).to_have_count(7)
        assert all(cookie["secure"] for cookie in friend.context.cookies())
        far.close()

    owner.goto("/owner")
    expect(owner.locator("#sharing")).to_contain_text(quick_address(1))
    owner.get_by_role("link", name="Start or stop sharing").click()
    owner.get_by_role("button", name="Stop sharing").click()
    expect(words).to_contain_text("Only this computer can open the site.")
    expect(owner.get_by_role("button", name="Start sharing", exact=True)).to_be_visible()
    assert (programs.is_running(), "Traceback" in site.log) == (False, False)

    # Another day, the match is still in play, and its table has no invitation.
    owner.goto(path)
    let_in = owner.get_by_role("dialog").get_by_role("link", name="Let friends in")
    expect(let_in).to_be_visible()
    assert_accessible(owner)
    let_in.click()
    owner.get_by_role("button", name="Start sharing", exact=True).click()
    expect(owner.locator("#new-url")).to_have_value(quick_address(2) + path)
    expect(owner.locator("#not-shared")).to_be_hidden()


def test_a_notification_leads_from_an_ended_address_to_the_new_one_or_says_to_ask(
    start_server, programs, playwright, open_page
):
    site = start_server("--share", PATH=programs.path)
    with programs.edge() as edge:
        far = far_browser(playwright, edge)
        friend = open_page(PHONE, browser=far)
        friend.goto(quick_address(1))
        wait_for_worker(friend)
        (worker,) = friend.context.service_workers
        # A script's click may not open a window, so the worker's wish is noted instead.
        tap = "(url) => new Promise((resolve) => { clients.openWindow = resolve; openPage(url); })"
        assert worker.evaluate(tap, f"{quick_address(2)}/r/BCDFGH") == f"{quick_address(2)}/r/BCDFGH"
        assert worker.evaluate(tap, f"{site.url}/r/BCDFGH") == f"{quick_address(1)}/r/BCDFGH"

        worker.evaluate("() => { self.fetch = async () => new Response('Error 1033', { status: 530 }); }")
        ended = friend.context.new_page()
        ended.goto(f"{quick_address(1)}/r/BCDFGH")
        expect(ended.locator("main")).to_contain_text("ask whoever invited you for the new one.")
        expect(ended.locator("main")).not_to_contain_text("come back by itself")
        far.close()
