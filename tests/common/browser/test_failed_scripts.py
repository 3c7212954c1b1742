"""A file that fails to load is owned up to, and tried again."""

import pytest
from playwright.sync_api import expect

from tests.support.browser.table import host

FAILURE = "Part of this page did not load. Try again"


@pytest.mark.parametrize(
    "file",
    ["js/site/bundle.js", "js/board/bundle.js", "js/room/bundle.js", "surface/tree-bundle.js", "css/play/bundle.css"],
)
def test_a_table_that_lacks_a_file_says_so_and_comes_back_by_itself(open_page, file):
    page = open_page()
    page.clock.install()
    page.route(f"**/{file}", lambda route: route.abort())
    table = host(page, bots=["medium"])
    expect(page.get_by_role("alert")).to_have_text(FAILURE)
    page.unroute(f"**/{file}")
    page.clock.run_for(2000)
    expect(page.locator("#load-failure")).to_be_hidden()
    table.wait_for_deal()


def test_a_script_that_never_comes_leaves_a_way_to_try_again(open_page):
    page = open_page(reduced_motion="reduce")
    table = host(page, bots=["medium"]).wait_for_deal()
    held = []
    page.route("**/board/bundle.js", lambda route: held.append(route), times=1)
    page.reload(wait_until="commit")
    words = page.locator("#link-state")
    expect(words).to_have_text("The table is still loading. Try again")
    expect(words).to_have_css("animation-name", "unseen")
    words.evaluate("node => node.getAnimations()[0]?.finish()")
    words.get_by_role("link").click()
    table.wait_for_deal()
    expect(words).to_be_hidden()


def test_another_page_keeps_what_was_typed_until_the_visitor_tries_again(open_page):
    page = open_page()
    page.clock.install()
    page.route("**/site/fragments.js", lambda route: route.abort(), times=1)
    page.goto("/new")
    page.get_by_label("Your name").fill("Ada")
    page.clock.run_for(30_000)
    expect(page.get_by_role("alert")).to_have_text(FAILURE)
    expect(page.get_by_label("Your name")).to_have_value("Ada")
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("#load-failure")).to_be_hidden()


def test_a_watcher_whose_last_script_is_cut_off_is_told_so_with_no_script_error(open_page):
    url = host(open_page(), bots=["medium"]).wait_for_deal().page.url
    page = open_page()
    page.clock.install()
    page.route("**/tree-bundle.js", lambda route: route.abort("connectionreset"))
    page.goto(url)
    expect(page.get_by_role("alert")).to_have_text(FAILURE)
    page.unroute("**/tree-bundle.js")
    page.clock.run_for(2000)
    expect(page.locator("#room")).to_have_attribute("data-link", "online")


def test_a_file_that_is_not_the_sites_own_is_no_failure(open_page):
    page = open_page()
    host(page, bots=["medium"]).wait_for_deal()
    page.route("**/added-by-a-proxy.js", lambda route: route.abort())
    page.evaluate(
        """() => new Promise((onerror) => document.head.append(
            Object.assign(document.createElement("script"), { src: "/added-by-a-proxy.js", onerror })))"""
    )
    assert page.locator("#load-failure").is_hidden()


def test_a_fault_that_lasts_reloads_the_table_only_three_times(open_page):
    page = open_page()
    page.clock.install()
    page.route("**/css/play/bundle.css", lambda route: route.abort())
    host(page, bots=["medium"])
    for _ in range(3):
        expect(page.get_by_role("alert")).to_have_text(FAILURE)
        with page.expect_navigation():
            page.clock.run_for(12_000)
    expect(page.get_by_role("alert")).to_have_text(FAILURE)
    page.evaluate("() => { window.probes = 0; window.Image = function () { probes++; }; }")
    page.clock.run_for(30_000)
    assert page.evaluate("probes") == 0
