"""The end of a match."""

import re
import struct

import pytest
from playwright.sync_api import expect

from tests.support.browser.chromium import PHONE, assert_accessible
from tests.support.browser.duel import Duel
from tests.support.browser.endings import make

SIZES = [(320, 568), (390, 844), (568, 320), (667, 375), (820, 1180), (1440, 900)]
OUT_OF_PLACE = """() => {
    const body = document.querySelector("#sheet-body").getBoundingClientRect();
    const outside = (node, left, right, bottom) => {
        const box = node.getBoundingClientRect();
        return box.width && (box.left < left - 1 || box.right > right + 1 || box.bottom > bottom + 1);
    };
    const all = (selector) => [...document.querySelectorAll(selector)];
    return [
        ...all("#result :is(h2, h3, p, td, th, li, .button)")
            .filter((node) => outside(node, body.left, body.right, Infinity)),
        ...all("#sheet-actions .primary").filter((node) => outside(node, 0, innerWidth, innerHeight)),
        ...all("#sheet :is(.button, .details > *)").filter((node) => node.scrollWidth > node.clientWidth + 1),
    ].map((node) => node.textContent);
}"""
SHARE_SHEET = """
    navigator.canShare = ({ files }) => files.length === 1;
    navigator.share = async (data) => { window.shared = [Object.keys(data), data.files[0].type]; };
    const fillText = CanvasRenderingContext2D.prototype.fillText;
    window.drawn = [];
    CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) {
        drawn.push(text.replace(/[\\u2066-\\u2069]/g, ""));
        fillText.call(this, text, ...rest);
    };
"""


@pytest.fixture(scope="session")
def endings():
    return {}


@pytest.fixture
def visit(server, open_page, endings):
    def open_result(name, prepare=lambda page: None, **options):
        if name not in endings:
            endings[name] = make(server, name)
        code, cookies = endings[name]
        page = open_page(**options)
        page.context.add_cookies(cookies)
        prepare(page)
        page.goto(f"/r/{code}")
        expect(page.locator("#sheet-title")).to_be_visible()
        return page

    return open_result


def test_the_winner_is_told_the_whole_story(visit):
    page = visit("rated")
    expect(page.locator(".tally")).to_have_text(re.compile(r"(You lead 3–1|That makes it 2–2) 4 matches together"))
    summary = page.request.get(f"{page.url}/summary").json()
    best = summary["best_play"]
    expect(page.locator(".best-play")).to_contain_text(f"{best['points']} points")
    expect(page.locator(".best-play .tile")).to_have_attribute("data-tile", best["tile"])
    place = summary["places"][page.evaluate("JSON.parse(document.querySelector('#initial-state').text).seat")]
    expect(page.locator(".rank-change")).to_contain_text(re.compile(rf"#{place['after']}$"))
    expect(page.locator(".winner .rating")).to_have_text(re.compile(r"^\d+ \+\d+$"))
    expect(page.locator(".last-round .scores")).to_be_hidden()
    page.get_by_text("The last round").click()
    expect(page.locator(".last-round .scores")).to_be_visible()
    expect(page.locator('[data-verdict="unchecked"] summary')).to_have_text("About this deal")
    expect(page.locator(".chart polyline")).to_have_count(2)
    expect(page.locator(".chart")).to_have_attribute("aria-label", re.compile(r"After each round.*Adelaida"))
    expect(page.locator("#sheet-actions .button").first).to_have_text("Rematch")
    assert_accessible(page)


def test_the_picture_is_shared_or_downloaded_and_names_no_room(visit):
    page = visit("rated", lambda page: page.add_init_script(SHARE_SHEET), device=PHONE)
    expect(page.locator(".best-play")).to_be_attached()
    page.get_by_role("button", name="Share a picture").tap()
    assert page.wait_for_function("() => window.shared").json_value() == [["files"], "image/png"]
    drawn = " | ".join(page.evaluate("drawn"))
    assert re.search("(Adelaida|Benjamín) wins.*4 matches together.*Best play", drawn)
    assert not re.search(f"You|{page.url.rsplit('/', 1)[1]}|{page.evaluate('location.hostname')}", drawn)

    page.evaluate("() => { navigator.canShare = undefined; }")
    with page.expect_download() as download:
        page.get_by_role("button", name="Share a picture").tap()
    png = download.value.path().read_bytes()
    assert (png[1:4], struct.unpack(">I", png[16:20])) == (b"PNG", (1080,))


def test_the_result_does_not_wait_for_its_summary(visit):
    page = visit("rated", lambda page: page.route("**/summary", lambda route: route.abort()))
    expect(page.locator(".chart polyline")).to_have_count(2)
    expect(page.get_by_role("button", name="Rematch")).to_be_visible()
    expect(page.locator(".tally")).to_have_count(0)
    page.unroute("**/summary")
    expect(page.locator(".tally")).to_be_visible()


@pytest.mark.parametrize(("motion", "bursts"), [("no-preference", 1), ("reduce", 0)])
def test_a_win_is_celebrated_with_what_was_loaded_only_then(server, open_page, motion, bursts):
    page, asked = open_page(reduced_motion=motion), []
    page.on("request", lambda request: asked.append(request.url))
    duel = Duel(server, page)
    assert [url for url in asked if re.search("/result/|result.css|summary", url)] == []
    page.evaluate("""() => {
        window.bursts = new Set();
        addEventListener("animationstart", ({ target }) => bursts.add(target.closest(".confetti")));
    }""")
    duel.rival.send("resign")
    expect(page.locator(".rank-change")).to_be_visible()
    expect(page.locator(".confetti")).to_have_count(0)
    assert page.evaluate("[...bursts].filter(Boolean).length") == bursts


@pytest.mark.parametrize(
    ("name", "title", "tally"),
    [
        ("lost_to_a_bot", "Pip wins", "Easy bot leads 2–0"),
        ("partners", " and ", r"(Ada and Cy lead|Ben leads) \d–\d 3 matches"),
        ("shared", "3 players share the win", None),
        ("called_off", "The match was called off", None),
    ],
)
def test_other_endings_read_well(visit, name, title, tally):
    page = visit(name)
    page.wait_for_load_state("networkidle")
    expect(page.locator("#sheet-title")).to_contain_text(title)
    assert re.search(tally or "^$", re.sub(r"\s+", " ", "".join(page.locator(".tally").all_text_contents())))
    expect(page.locator(".standings .total")).to_have_count(4 if name == "shared" else 2)
    expect(page.get_by_role("button", name="Share a picture")).to_have_count(int(name != "called_off"))


@pytest.mark.parametrize("name", ["rated", "family", "closed"])
def test_nothing_is_cut_off_and_the_way_on_is_in_view(visit, name):
    page = visit(name, locale="es", reduced_motion="reduce")
    page.wait_for_load_state("networkidle")
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        for size in ("100%", "125%"):
            page.evaluate("(size) => { document.documentElement.style.fontSize = size; }", size)
            assert page.evaluate(OUT_OF_PLACE) == [], (width, height, size)
