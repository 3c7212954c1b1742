"""The host of a shared site plays at localhost, and a friend through the tunnel."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from selenium.webdriver.common.by import By

from tests.support.browser.chromium import PHONE, assert_accessible, launch_for_tests
from tests.support.stand_ins.tunnels import StandIns, quick_address
from tests.support.waiting import wait_until


@pytest.fixture
def programs(tmp_path):
    return StandIns(tmp_path, "cloudflared")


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
        far = launch_for_tests(
            playwright,
            [
                f"--host-resolver-rules=MAP *.trycloudflare.com 127.0.0.1:{edge.port}",
                "--no-proxy-server",
                "--ignore-certificate-errors",
            ],
        )
        friend = open_page(PHONE, browser=far)
        friend.goto(quick_address(2) + path)
        friend.get_by_label("Your name").first.fill("Bea")
        friend.get_by_role("button", name="Join the game").click()
        expect(friend.locator("#hand [data-tile]")).to_have_count(7)
        shown("#hand [data-tile]")
        assert friend.locator("#new-address").count() == 0

        friend.goto("https://another-name.trycloudflare.com")
        expect(friend.get_by_role("heading")).to_have_text("The site does not know this address")
        assert_accessible(friend)
        far.close()
