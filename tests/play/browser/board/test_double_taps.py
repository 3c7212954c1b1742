"""The second half of a double tap presses nothing that the first half brought under the finger."""

import pytest
from playwright.sync_api import expect

from tests.support.browser.chromium import PHONE
from tests.support.browser.duel import Duel, my_turn
from tests.support.browser.table import host, middle_of, stop_clock


def is_under(locator, spot):
    return locator.evaluate("(node, spot) => node.contains(document.elementFromPoint(...spot))", spot)


def passes(match):
    return my_turn(match) and match.legal == ("pass",) and match.play("pass").phase == "playing"


@pytest.mark.parametrize(
    ("button", "wanted", "seed"), [("#pass", passes, 12), ("#confirm-move", my_turn, 0)], ids=["Pass", "Play it"]
)
def test_a_double_tap_on_a_move_does_not_land_on_next_match(server, open_page, button, wanted, seed):
    page = open_page(PHONE, reduced_motion="reduce")
    page.clock.install()
    page.route("**/next/count?*", lambda route: route.fulfill(json={"waiting": 1}))
    duel = Duel(server, page, wanted, "block", seed=seed, options={"hand": 3}).advance()
    move, here = duel.match.legal[0], page.url
    if move != "pass":
        page.evaluate("choices.choose({confirmMoves: true})")
        duel.table.fitting.first.tap()
    expect(page.locator(button)).to_be_enabled()
    spot = middle_of(page.locator(button))
    stop_clock(page)
    page.touchscreen.tap(*spot)
    next_match = page.locator("#status .next-match")
    expect(next_match).to_be_visible()
    assert is_under(next_match, spot)
    next_match.evaluate("link => link.addEventListener('click', () => (window.wasFollowed = true))")
    page.touchscreen.tap(*spot)
    duel.expect_move(move)
    assert (page.evaluate("window.wasFollowed"), page.url) == (None, here)

    page.clock.run_for(1000)
    page.mouse.click(*spot)
    expect(page.get_by_text("No other match is waiting for you.")).to_be_visible()


@pytest.mark.parametrize("by_touch", [True, False], ids=["touch", "mouse"])
def test_only_a_second_tap_on_a_control_that_was_not_there_is_ignored(open_page, by_touch):
    page = open_page(PHONE)
    page.clock.install()
    page.goto("/rules")
    page.evaluate(
        """() => {
            window.presses = [];
            const add = (name, left) => {
                const button = document.body.appendChild(document.createElement("button"));
                Object.assign(button.style, { position: "fixed", top: 0, left, width: "50px", height: "50px" });
                button.onclick = () => presses.push(name);
                return button;
            };
            const [stays, goes, slides] = [add("stays", "0"), add("goes", "50px"), add("slides", "100px")];
            goes.addEventListener("click", () => (goes.remove(), (slides.style.left = "50px")));
        }"""
    )
    stop_clock(page)
    for x in (40, 62):
        if by_touch:
            page.touchscreen.tap(x, 25)
            page.touchscreen.tap(x, 25)
        else:
            page.mouse.dblclick(x, 25)
    assert page.evaluate("presses") == ["stays", "stays", "goes"]
    page.locator("body > button").last.press("Enter")
    page.clock.run_for(400)
    page.mouse.click(62, 25)
    assert page.evaluate("presses")[3:] == ["slides", "slides"]


def test_a_double_tap_on_the_menu_leaves_it_open(open_page):
    page = open_page(PHONE, reduced_motion="reduce")
    page.clock.install()
    table = host(page, bots=["medium"], touch=True).wait_for_deal()
    spot, menu = middle_of(table.button("Menu")), page.locator("#menu")
    stop_clock(page)
    page.touchscreen.tap(*spot)
    expect(menu).to_be_visible()
    page.touchscreen.tap(*spot)
    assert menu.is_visible()
    page.clock.run_for(400)
    page.touchscreen.tap(*spot)
    expect(menu).to_be_hidden()
