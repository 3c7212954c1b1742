"""Every page outside a room, filled with awkward names."""

import zipfile

import pytest
from playwright.sync_api import expect

from games.engine.records import final_match, parse_record
from tests.support.browser.chromium import DESKTOP, PHONE, assert_accessible
from tests.support.browser.overflow import small_print
from tests.support.server import ROOT, Server

NARROW = {**PHONE, "viewport": {"width": 320, "height": 640}}
PAGES = [
    *("/", "/new", "/history", "/nowhere", "/join?code=wrong", "/players/{me}", "/players/{rival}"),
    *("/players/{rival}/challenge", "/leaderboards/fives", "/leaderboards/fives?by=rating", "/leaderboards/block"),
    *("/rules/draw", "/rules/fives", "/rules/block", "/rules/partners", "/rules/mexican_train", "/rules/fair-deals"),
    *("/rules/chicken_foot", "/rules/six_love", "/rules/fives_threes", "/games", "/games/ours", "/pairing"),
    *("/about", "/es/privacy"),
    *("/games/ours/pairs/pips/500", "/new?preset=dominican&capicua=30&title=" + "W" * 32),
]
_FILL = f"""
import sys; sys.path.append({str(ROOT)!r})
from django.test import Client
from tests.support.results import HOSTILE_NAMES, quick_match, win
from tests.support.tables import guest, member, seated, started
me, rival = member("M" * 32), member("W" * 32)
for name in HOSTILE_NAMES:
    other = guest(name)
    quick_match([me, other])
    started([me, other])
    started([rival, other], public=True)
    seated([other], seats=2, public=True)
win(me, rival, turn_seconds=30)
win(rival, me, turn_seconds=30)
seated([me], seats=2)
client = Client()
client.force_login(me)
print(me.public_id, rival.public_id, client.cookies["sessionid"].value)
"""
_SMALL_TARGETS = """() => [...document.querySelectorAll("a, button, input, select, summary")]
    .filter((node) => node.checkVisibility() && !node.matches(".skip-link"))
    .filter((node) => Math.min(node.offsetWidth, node.offsetHeight) < 44 && !node.matches(".switch input"))
    .map((node) => node.outerHTML)"""


@pytest.fixture(scope="module")
def site(tmp_path_factory, head_start):
    with Server(head_start(tmp_path_factory.mktemp("filled"))) as server:
        server.me, server.rival, server.session = server.shell(_FILL).split()
        yield server
    assert "Traceback" not in server.log, server.log


@pytest.fixture
def logged_in(open_page, site):
    def open_one(device=DESKTOP, **options):
        page = open_page(device, base_url=site.url, **options)
        page.context.add_cookies([{"name": "sessionid", "value": site.session, "url": site.url}])
        return page

    return open_one


@pytest.mark.parametrize("path", PAGES)
def test_a_page_is_accessible_and_fits_the_narrowest_phone(logged_in, site, path):
    page = logged_in(NARROW)
    page.goto(path.format(me=site.me, rival=site.rival))
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    assert page.evaluate(_SMALL_TARGETS) == []
    assert small_print(page, "body") == []
    assert page.locator("main img[onerror], main script:not([src])").count() == 0
    assert_accessible(page)


@pytest.mark.parametrize("language", ["en", "es"])
def test_a_first_visit_to_the_home_page_is_accessible_and_under_100_kb(open_page, site, language):
    page = open_page(base_url=site.url, locale=language)
    requests = []
    page.on("requestfinished", lambda request: requests.append(request))
    page.goto("/", wait_until="networkidle")
    sizes = [request.sizes() for request in requests]
    assert 10_000 < sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes) <= 100_000
    assert_accessible(page)


def test_the_chosen_theme_outlasts_the_page_and_overrides_the_system(open_page):
    page = open_page(color_scheme="light")
    page.goto("/rules")
    page.get_by_role("button", name="Dark").click()
    page.goto("/")
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    expect(page.get_by_role("button", name="Dark")).to_have_attribute("aria-pressed", "true")
    page.get_by_role("button", name="Auto").click()
    expect(page.locator("html")).to_have_css("color-scheme", "light")
    page.emulate_media(color_scheme="dark")
    expect(page.locator("html")).to_have_css("color-scheme", "dark")


def test_the_menu_leads_to_my_history_and_its_download(logged_in):
    page = logged_in()
    page.goto("/")
    page.locator(".menu summary").click()
    assert_accessible(page)
    page.get_by_role("link", name="Match history").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download my matches").click()
    with zipfile.ZipFile(download.value.path()) as archive:
        assert [final_match(parse_record(archive.read(name))).phase for name in archive.namelist()] == ["finished"] * 6
