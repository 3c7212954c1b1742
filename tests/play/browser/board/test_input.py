"""Playing by touch, by dragging and by keyboard."""

import re

import pytest
from playwright.sync_api import expect

from games.engine.tiles import full_set
from tests.support.browser.chromium import PHONE
from tests.support.browser.duel import Duel, my_turn, places_for
from tests.support.browser.table import flick, host, middle_of, play_round, play_until
from tests.support.browser.wire import Wire
from tests.support.waiting import wait_until

SMALL_TARGETS = """() => [...document.querySelectorAll("#room :is(button, a, summary)")]
    .filter((node) => node.checkVisibility({visibilityProperty: true}))
    .filter((node) => Math.min(node.offsetWidth, node.offsetHeight) < 44).map((node) => node.outerHTML)"""
OFF_SCREEN = """(selector) => [...document.querySelectorAll(selector)].filter((node) => {
    const box = node.getBoundingClientRect();
    return box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight;
}).length"""


def has_a_choice(match):
    return my_turn(match) and any(len(places_for(match, move.partition("@")[0])) > 1 for move in match.legal)


def tile_with_a_choice(match):
    return max((move.partition("@")[0] for move in match.legal), key=lambda tile: len(places_for(match, tile)))


def test_a_round_by_touch_on_a_phone(open_page):
    table = host(open_page(PHONE), touch=True, bots=["medium"], options={"rounds": 1}).wait_for_deal()
    box = table.page.locator("[data-table]").bounding_box()
    assert box["width"] >= 382
    assert box["height"] >= 500
    assert table.page.evaluate(SMALL_TARGETS) == []
    play_round([table])
    expect(table.result).to_be_visible()


@pytest.mark.parametrize(("width", "height"), [(390, 844), (320, 568), (844, 390)])
def test_a_hand_of_30_is_all_on_screen(open_page, width, height):
    page = open_page({**PHONE, "viewport": {"width": width, "height": height}})
    Wire(page, lambda message: message.get("hand") and message.update(hand=full_set(12)[-30:]))
    table = host(page, "mexican_train", bots=["medium"]).wait_for_deal()
    expect(table.hand).to_have_count(30)
    assert page.evaluate(OFF_SCREEN, "#hand button, .seat, #status, [data-table]") == 0
    assert page.evaluate("document.documentElement.scrollWidth") == width


def test_dragging_plays_a_tile_on_the_place_where_it_is_dropped(server, open_page):
    duel = Duel(server, open_page(reduced_motion="reduce"), has_a_choice).advance()
    tile = tile_with_a_choice(duel.match)
    place = places_for(duel.match, tile)[-1]
    duel.table.drag(duel.table.tile(tile), duel.page.locator(f'[data-place="{place}"]'))
    duel.expect_move(f"{tile}@{place}")


def test_a_finger_drags_a_tile_too_and_its_next_tap_counts(server, open_page):
    duel = Duel(server, open_page(PHONE), lambda match: my_turn(match) and not match.seq)
    [tile] = duel.match.legal
    (x, y), (_, top) = middle_of(duel.table.tile(tile)), middle_of(duel.page.locator("[data-table]"))
    flick(duel.page, [(x, y)], [(x, y - 40)], [(x, top)])
    duel.table.button("Menu").tap()
    expect(duel.page.locator("#menu")).to_be_visible()
    duel.expect_move(tile)


def test_a_hand_arranged_off_turn_survives_a_reload(server, open_page):
    duel = Duel(server, open_page(), lambda match: match.turn == 1 and not match.seq, "mexican_train")
    table = duel.table
    first, *rest = dealt = table.tiles()
    table.drag(table.tile(first), table.tile(rest[2]))
    turned = next(tile for tile in rest if len(set(tile.split("-"))) == 2)
    table.drag(table.tile(turned), table.tile(turned))
    duel.page.reload()
    assert table.wait_for_deal().tiles() == [*rest[:3], first, *rest[3:]]
    expect(table.tile(turned).locator(".half").first).to_have_attribute("data-n", turned.split("-")[1])
    table.button("Sort my hand").click()
    assert table.tiles() == dealt


def test_a_double_tap_draws_once(server, open_page):
    def draws_twice(match):
        return my_turn(match) and match.legal == ("draw",) == match.play("draw").legal

    duel = Duel(server, open_page(), draws_twice, "draw", seed=2).advance()
    expect(duel.page.locator("#draw")).to_be_enabled()
    held = duel.table.hand.count()
    # With time stopped, the second tap is a quick one however slow the machine is.
    duel.page.clock.install(time=0)
    duel.page.clock.pause_at(5000)
    duel.page.mouse.click(*middle_of(duel.page.locator("#draw")))
    expect(duel.table.hand).to_have_count(held + 1)
    duel.page.mouse.click(*middle_of(duel.page.locator("#draw")))
    duel.page.clock.resume()
    expect(duel.page.locator("#draw")).to_be_enabled()
    assert duel.table.state()["seq"] == duel.match.seq + 1


def test_an_earlier_move_does_not_end_the_guard_against_a_double_tap(server, open_page):
    def draws_thrice(match):
        if not (my_turn(match) and match.legal == ("draw",)):
            return False
        after = match.play("draw")
        return after.legal == ("draw",) == after.play("draw").legal

    duel = Duel(server, open_page(), draws_thrice, "draw", seed=7).advance()
    draw = duel.page.locator("#draw")
    expect(draw).to_be_enabled()
    held = duel.table.hand.count()
    duel.page.clock.install(time=0)
    duel.page.clock.pause_at(5000)
    for drawn in (1, 2):
        draw.evaluate("button => button.onclick()")
        expect(duel.table.hand).to_have_count(held + drawn)
        duel.page.clock.run_for(300)
    assert draw.is_disabled()
    duel.page.clock.run_for(100)
    expect(draw).to_be_enabled()


def test_a_tile_that_does_not_fit_says_why(server, open_page):
    duel = Duel(
        server, open_page(), lambda match: my_turn(match) and match.seq == 1 and len(match.legal) < 4, seed=2
    ).advance()
    [led] = duel.match.rounds[-1].moves
    duel.page.locator("#hand button:not(.fits)").first.click()
    expect(duel.page.locator("#remark")).to_contain_text("does not fit: you need")
    expect(duel.page.locator("#remark")).to_contain_text(led[0])
    expect(duel.page).to_have_title("● Your turn · Fives · Dominoes")


def test_my_turn_sounds_and_notifies_a_hidden_tab_by_preference(server, open_page):
    page = open_page()
    page.add_init_script("""
        // As on a browser with no service worker; test_notifications.py has the others.
        delete Navigator.prototype.serviceWorker;
        window.calls = [];
        window.Notification = class {
            static permission = "granted";
            static requestPermission = async () => "granted";
            constructor(title) { calls.push(title); }
            close() {}
        };
        const start = OscillatorNode.prototype.start;
        OscillatorNode.prototype.start = function (when) { calls.push("tone"); start.call(this, when); };
    """)
    duel = Duel(server, page, lambda match: match.turn == 1 and not match.seq, seed=2)
    duel.table.menu("Preferences")
    for label in ("Notify me", "Numbers instead"):
        page.get_by_label(label).check()
    page.keyboard.press("Escape")
    expect(page.locator(".numerals #hand")).to_be_visible()
    page.evaluate("calls.length = 0; Object.defineProperty(document, 'hidden', {value: true})")
    duel.play()
    page.wait_for_function("() => calls.includes('Your turn') && calls.includes('tone')")


def test_fives_shows_its_sum_and_celebrates_a_score(server, open_page):
    def is_about_to_score(match):
        if not my_turn(match) or (after := match.play(match.legal[0])).phase != "playing":
            return False
        return (
            after.rounds[-1].points[-1] == 15
            and sum(end.worth > 0 for end in after.rounds[-1].position.table.ends) == 3
        )

    duel = Duel(server, open_page(), is_about_to_score).advance()
    expect(duel.page.locator(".burst")).to_have_count(0)
    duel.page.evaluate(
        "document.addEventListener('animationstart', (event) => (window.cheer = event.target.innerText))"
    )
    duel.play()
    duel.page.wait_for_function("() => window.cheer === '+15'")
    worths = [str(end.worth) for end in duel.match.rounds[-1].position.table.ends if end.worth]
    expect(duel.page.locator("#sum")).to_have_text(f"{' + '.join(worths)} = 15")
    expect(duel.page.locator("#move-list li").first).to_contain_text("+15")
    expect(duel.page.locator("#announcer")).to_contain_text("15 points.")


def test_draws_and_passes_can_be_automatic(server, open_page):
    def must_draw_and_pass(match):
        return my_turn(match) and match.legal == ("draw",) and match.play("draw").legal == ("pass",)

    duel = Duel(server, open_page(), must_draw_and_pass, seed=2).advance()
    duel.table.menu("Preferences", "More options")
    duel.page.get_by_label("Draw for me").check()
    duel.expect_move("draw")
    duel.page.get_by_label("Pass for me").check()
    duel.expect_move("pass")


@pytest.mark.parametrize(
    ("variant", "options"), [("draw", {"rounds": 2}), ("mexican_train", {"set": 6, "first_engine": 2, "hand": 4})]
)
def test_a_whole_match_by_keyboard_alone(open_page, variant, options):
    table = host(open_page(), variant, bots=["medium"], options=options).wait_for_deal()
    keyboard = table.page.keyboard
    keyboard.press("?")
    expect(table.page.get_by_role("dialog", name="Keyboard")).to_be_visible()
    keyboard.press("Escape")
    # Once it is my turn, N enters the hand on a tile that fits. From there on the page must keep the focus itself.
    wait_until(table.next_target)
    keyboard.press("n")

    def by_key(table):
        target = table.next_target()
        if target and target.startswith(("#draw", "#pass")):
            keyboard.press(target[1])
        elif target:
            expect(table.page.locator(f"{target}:focus")).to_have_count(1)
            keyboard.press("Enter")
        return bool(target)

    play_round([table], by_key)
    for key in ("Tab", "Tab"):
        keyboard.press(key)
    expect(table.button("Next round")).to_be_focused()
    keyboard.press("Enter")
    expect(table.page.locator("#progress")).to_contain_text("Round 2")
    play_round([table], by_key)
    expect(table.result).to_be_visible()
    expect(table.sheet).to_be_focused()


def test_keys_arrange_the_hand_and_keep_their_focus_through_a_move(server, open_page):
    duel = Duel(
        server, open_page(), lambda match: match.turn == 1 and not match.seq and not has_fit_after(match), seed=2
    )
    first, second, *rest = duel.table.tiles()
    duel.table.tile(first).focus()
    duel.page.keyboard.press("Shift+ArrowRight")
    duel.play()
    expect(duel.page.locator("#announcer")).to_contain_text(f"Ben led {duel.match.rounds[-1].moves[0]}. Your turn.")
    assert duel.table.tiles() == [second, first, *rest]
    expect(duel.table.tile(first)).to_be_focused()


def has_fit_after(match):
    return match.play(match.legal[0]).legal != ("draw",)


def test_easy_bots_come_with_tips_and_hints(open_page):
    table = host(open_page(), bots=["easy"]).wait_for_deal()
    expect(table.page.locator("#tip")).to_be_visible()
    play_until([table], table.fitting.count)
    table.take_first_hint()
    expect(table.places).to_have_count(1)
    tile = table.page.locator('#hand [aria-pressed="true"]').get_attribute("data-hand-tile")
    expect(table.page.locator("#hint-words")).to_have_text(re.compile(rf"Hint: play {tile}( on \d-\d)?\. (It|No) .+\."))


def test_tapping_a_hinted_tile_plays_it_at_the_hinted_place(open_page):
    table = host(open_page(), bots=["easy"]).wait_for_deal()
    table.menu("Preferences", "More options")
    table.page.get_by_label("Play with one tap").uncheck()
    table.page.keyboard.press("Escape")
    play_until([table], lambda: table.laid.count() and table.fitting.count())
    table.take_first_hint()
    expect(table.places).to_have_count(1)
    hinted = table.page.locator('#hand [aria-pressed="true"]')
    move = f"{hinted.get_attribute('data-hand-tile')}@{table.places.get_attribute('data-place')}"
    hinted.click()
    wait_until(lambda: move in table.state()["moves"], what=move)


def test_a_tip_that_names_a_move_goes_when_the_move_is_made(open_page):
    page = open_page()
    wire = Wire(page)
    table = host(page, "mexican_train", bots=["easy"], options={"set": 6, "hand": 12}).wait_for_deal()
    expect(page.locator("#tip")).to_contain_text("draw one tile")
    wire.holding = True
    table.play("draw")
    expect(page.locator("#tip")).to_be_hidden()


def test_closing_a_tip_keeps_the_next_and_the_preference_stops_them(open_page):
    table = host(open_page(), bots=["easy"]).wait_for_deal()
    tip = table.page.locator("#tip")
    first = tip.locator("p").filter(visible=True).inner_text()
    table.button("Close").click()
    expect(tip).to_be_hidden()
    play_until([table], tip.is_visible)
    assert tip.locator("p").inner_text() != first
    table.menu("Preferences")
    table.page.get_by_label("Show tips").uncheck()
    expect(tip).to_be_hidden()


def test_there_are_no_hints_against_people(server, open_page):
    expect(Duel(server, open_page()).advance().table.button("Hint")).to_be_hidden()
