"""People round the table: where they sit, and what is seen and heard of their moves."""

import pytest
from playwright.sync_api import expect

from tests.support.browser.chromium import DESKTOP, PHONE, assert_accessible
from tests.support.browser.duel import Duel, my_turn, round_over
from tests.support.browser.scenes import SIZES, Staged, resize
from tests.support.browser.table import host, middle_of
from tests.support.browser.wire import Wire
from tests.support.sockets import deal, play_round
from tests.support.waiting import wait_until

# Notes where each flight starts and ends, the pitch of each sound's tones, and each buzz.
WITNESS = """
    window.seen = {flights: [], tones: [], buzzes: 0};
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (frames, timing) {
        if (this.matches(".tile-flight")) {
            const way = frames.transform.map((step) => step.match(/-?[\\d.]+/g).slice(0, 2).map(Number));
            seen.flights.push({from: way[0], to: way.at(-1), isFaceDown: Boolean(this.querySelector(".back"))});
        }
        return animate.call(this, frames, timing);
    };
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (when) { seen.tones.push(this.frequency.value); start.call(this, when); };
    navigator.vibrate = () => ++seen.buzzes;
"""
IS_UNCOVERED = """(node) => {
    const {x, y, width, height} = node.getBoundingClientRect();
    const covers = [...document.querySelectorAll("#side section, #sheet")].map((it) => it.getBoundingClientRect());
    const isWithin = (box) => x + width > box.left && x < box.right && y + height > box.top && y < box.bottom;
    return width > 0 && y >= 0 && y + height <= innerHeight && !covers.some(isWithin);
}"""


def witnessed(open_page, device=DESKTOP, **options):
    page = open_page(device, **options)
    page.add_init_script(WITNESS)
    return page


def effects_are_on(duel):
    """Also gives the touch without which a browser makes no sound."""
    duel.page.wait_for_function("() => [...document.styleSheets].some(({href}) => href.endsWith('effects.css'))")
    duel.page.wait_for_load_state("networkidle")
    duel.page.locator("#bar h1").click()
    duel.page.evaluate("seen.flights.length = seen.tones.length = seen.buzzes = 0")
    return duel


def is_in(point, locator):
    box = locator.bounding_box()
    return box["x"] <= point[0] <= box["x"] + box["width"] and box["y"] <= point[1] <= box["y"] + box["height"]


def seat(page, number):
    return page.locator(f'.seat[data-seat="{number}"]')


@pytest.fixture
def stage(server):
    staged = []

    def stage_one(page, scene):
        staged.append(Staged(server, page, scene))
        return staged[-1]

    yield stage_one
    for each in staged:
        each.close()


def test_i_sit_at_the_bottom_with_my_partner_opposite_and_we_share_a_score(open_page, stage):
    page = stage(open_page(reduced_motion="reduce"), "partners").to_mid_round().page
    for size in ("small", "phone", "tablet", "desktop"):
        resize(page, size)
        (_, my_y), (left, left_y), (top, top_y), (right, right_y) = (
            middle_of(seat(page, number)) for number in range(4)
        )
        across, down = middle_of(page.locator("[data-table]"))
        felt = page.locator("[data-table]").bounding_box()
        assert left < felt["x"] < felt["x"] + felt["width"] < right
        assert (left_y, right_y) == pytest.approx((down, down), abs=felt["height"] / 6)
        assert top == pytest.approx(across, abs=8)
        assert top_y < down < my_y
    assert [seat(page, number).get_attribute("data-tint") for number in range(4)] == ["0", "1", "0", "1"]
    expect(page.locator("#tally > span")).to_have_text(["Us: 0", "Them: 0"])
    for number, held in enumerate(page.request.get(f"/api/v1/rooms/{page.url[-6:]}").json()["hand_sizes"]):
        expect(seat(page, number).locator(".backs i")).to_have_count(held)
    watcher = open_page()
    watcher.goto(page.url)
    expect(watcher.locator("#tally > span")).to_have_text(["Ada and Maximiliano: 0", "Abuela Carmen and Ben: 0"])


def test_the_numbers_passed_on_show_by_preference(open_page, stage):
    staged = stage(open_page(PHONE), "partners")
    ends = [end["number"] for end in staged.play_until(lambda state: "pass" in state["moves"])["table"]["ends"]]
    page, passer = staged.page, staged.table.state()["movers"][-1]
    expect(page.locator(".passed:visible")).to_have_count(0)
    staged.table.menu("Preferences", "More options")
    page.get_by_label("Show the numbers that others passed on").check()
    page.keyboard.press("Escape")
    expect(page.locator(".passed [role=img]")).to_have_count(1)
    expect(seat(page, passer).locator(".passed [role=img] > span")).to_have_text([str(n) for n in sorted(set(ends))])
    assert_accessible(page)


def test_bots_have_names_of_their_own_and_are_plainly_bots(open_page):
    page = host(open_page(), "draw", seats=4, bots=["easy", "easy", "expert"]).wait_for_deal().page
    expect(page.locator(".seat bdi")).to_have_text(["Ada", "Pip", "Dot", "Onyx"])
    expect(page.locator(".seat .bot")).to_have_text(["Easy bot", "Easy bot", "Expert bot"])
    assert len(set(page.locator(".seat .face").evaluate_all("faces => faces.map((face) => face.dataset.face)"))) == 4


def test_a_train_s_seat_is_its_lane(open_page, stage):
    page = stage(open_page(PHONE), "train-4").to_mid_round().page
    expect(page.locator(".seat")).to_have_count(4)
    for number in range(4):
        expect(page.locator(f'[data-train="s{number}"] .seat')).to_have_attribute("data-seat", str(number))
    expect(page.locator("[data-table], #seats").get_by_text("Maximiliano", exact=True)).to_have_count(1)
    assert_accessible(page)


def test_the_ring_runs_down_with_the_clock(server, open_page):
    page = Duel(server, open_page(), turn_seconds=60).advance().page

    def time_left():
        return int(seat(page, 0).evaluate("seat => seat.style.getPropertyValue('--time-left')").rstrip("%"))

    first = time_left()
    wait_until(lambda: 0 < time_left() < first)
    expect(seat(page, 1)).not_to_have_attribute("aria-current", "true")


def test_a_tile_comes_from_its_player_s_seat_and_a_double_lands_more_heavily(server, open_page):
    def leads_a_double(match):
        return match.turn == 1 and not match.seq and "-" in match.play(match.legal[0]).legal[0]

    duel = effects_are_on(Duel(server, witnessed(open_page), leads_a_double, seed=3))
    page = duel.page
    duel.play()
    page.wait_for_function("() => seen.buzzes === 1 && seen.flights.length")
    [flight] = page.evaluate("seen.flights")
    assert is_in(flight["from"], seat(page, 1))
    assert is_in(flight["to"], duel.table.laid)
    duel.play()
    double, *_, plain = page.evaluate("seen.tones.filter((pitch) => pitch < 500)")
    assert double < plain


def test_a_drawn_tile_comes_from_the_pile_and_a_pass_is_a_knock(server, open_page):
    def must_draw_and_pass(match):
        return my_turn(match) and match.legal == ("draw",) and match.play("draw").legal == ("pass",)

    duel = effects_are_on(Duel(server, witnessed(open_page), must_draw_and_pass, seed=2).advance())
    page = duel.page
    page.locator("#boneyard").click()
    duel.expect_move("draw")
    page.wait_for_function("() => seen.flights.length")
    [flight] = page.evaluate("seen.flights")
    assert flight["isFaceDown"]
    assert is_in(flight["from"], page.locator("#boneyard"))
    assert is_in(flight["to"], duel.table.hand.last)
    page.evaluate(
        "addEventListener('animationstart', ({target}) => (seen.knock ||= target.closest('.knock')?.dataset.by))"
    )
    duel.play()
    page.wait_for_function("() => seen.knock === '0' && seen.tones.filter((pitch) => pitch < 140).length === 2")


def test_one_tap_on_the_pile_draws_until_a_tile_fits(server, open_page):
    def draws_thrice(match):
        if not my_turn(match):
            return False
        for _ in range(3):
            if match.legal != ("draw",):
                return False
            match = match.play("draw")
        return "-" in match.legal[0]

    duel = Duel(server, open_page(PHONE), draws_thrice, "draw", seed=7, touch=True).advance()
    pile = duel.page.locator("#boneyard")
    expect(pile).to_contain_text("Draw until one fits")
    pile.tap()
    pile.tap()
    expect(duel.table.fitting).to_have_count(1)
    state = duel.table.state()
    assert state["moves"][duel.match.seq :] == ["draw"] * 3
    expect(pile).to_have_text(f"Boneyard {state['boneyard']}")
    expect(duel.page.locator("#hand.choosing")).to_be_visible()
    wait_until(lambda: pile.tap() or duel.page.locator("#remark").inner_text())
    expect(duel.page.locator("#remark")).to_contain_text("on your turn, when nothing fits")
    assert duel.table.state()["seq"] == state["seq"]


def test_a_phrase_is_a_bubble_at_its_seat_unless_its_speaker_is_muted(server, open_page):
    duel = effects_are_on(Duel(server, witnessed(open_page)))
    page, bubble = duel.page, duel.page.locator(".bubble")
    duel.rival.send("chat", text="<b>Nice one!</b>")
    expect(bubble).to_have_text("<b>Nice one!</b>")
    (x, y), (seat_x, seat_y) = middle_of(bubble), middle_of(seat(page, 1).locator(".portrait"))
    assert abs(x - seat_x) < 20
    assert 0 < y - seat_y < 90
    page.locator("#chat-lines button").click()
    duel.table.button("Mute at this table").click()
    duel.rival.send("chat", text="Again")
    expect(page.locator("#chat-lines li")).to_have_count(2)
    assert "Again" not in page.locator("#callouts").inner_text()


def test_on_a_phone_the_chat_never_covers_the_clock(open_page, stage):
    for scene in ("fives", "train-8"):
        page = stage(open_page(), scene).to_mid_round().page
        page.locator("#open-chat").dispatch_event("click")
        for size in SIZES:
            resize(page, size)
            expect(page.locator("#chat-text")).to_be_in_viewport()
            assert page.locator("#status [data-clock]").evaluate(IS_UNCOVERED), (scene, size)


@pytest.mark.parametrize("scene", ["draw", "train"])
def test_on_a_desktop_the_hand_is_at_least_as_large_as_the_table_s_tiles(open_page, stage, scene):
    staged = stage(open_page(reduced_motion="reduce"), scene)
    staged.play_until(lambda state: len(state["moves"]) > 1)
    for width, height in [(1024, 700), (1440, 900), (2560, 1440)]:
        staged.page.set_viewport_size({"width": width, "height": height})

        def side(selector):
            box = staged.page.locator(selector).first.bounding_box()
            return min(box["width"], box["height"])

        wait_until(lambda: side("#hand .tile") + 0.01 >= side("[data-table] .tile.last") > 24)


def test_the_shuffle_takes_no_taps_and_holds_up_no_move(server, open_page):
    page = witnessed(open_page)
    # The tiles stay in the air.
    page.add_init_script(
        """const flying = Element.prototype.animate;
        Element.prototype.animate = function (frames, timing) {
            const animation = flying.call(this, frames, timing);
            if (this.querySelector(".back")) animation.pause();
            return animation;
        };"""
    )
    duel = Duel(server, page, lambda match: my_turn(match) and not match.seq)
    expect(page.locator(".tile-flight .back")).to_have_count(12)
    duel.play()
    page.reload()
    duel.table.wait_for_deal()
    assert effects_are_on(duel).page.locator(".tile-flight").count() == 0


def test_with_reduced_motion_and_no_sound_nothing_flies_or_sounds(server, open_page):
    duel = effects_are_on(Duel(server, witnessed(open_page, reduced_motion="reduce")))
    duel.table.menu()
    duel.page.get_by_label("Play sounds").uncheck()
    duel.page.keyboard.press("Escape")
    duel.advance(lambda match: match.seq >= 4 and my_turn(match))
    assert duel.page.evaluate("[seen.flights, seen.tones]") == [[], []]


@pytest.mark.parametrize(
    ("variant", "options", "seed"), [("draw", {"hand": 3}, 1), ("mexican_train", {"hand": 3, "set": 6}, 7)]
)
def test_leftover_hands_turn_over_and_count_up_with_the_last_move_in_view(server, open_page, variant, options, seed):
    def is_one_from_a_paid_end(match):
        if round_over(match):
            return False
        after = match.play(match.legal[0])
        return round_over(after) and max(after.scores) > 5 and match.seq < 12

    duel = Duel(server, open_page(PHONE), is_one_from_a_paid_end, variant, seed=seed, options=options).advance()
    page = duel.page
    page.wait_for_function("() => [...document.styleSheets].some(({href}) => href.endsWith('play/sheet.css'))")
    page.evaluate(
        """() => {
            window.counted = [];
            const note = ({target}) => target.matches(".score") && counted.push(target.dataset.counting);
            const watcher = new MutationObserver((changes) => changes.forEach(note));
            watcher.observe(document.body, {subtree: true, attributeFilter: ["data-counting"]});
        }"""
    )
    duel.play()
    expect(duel.table.sheet).to_be_visible()
    expect(page.locator("[data-counting]")).to_have_count(0)
    counted = [int(figure) for figure in page.evaluate("counted") if figure]
    assert counted[0] == 0
    assert counted == sorted(counted)
    for number, score in enumerate(duel.match.scores):
        expect(seat(page, number).locator(".score")).to_have_text(str(score))
    hands = duel.match.rounds[-1].position.hands
    expect(page.locator(".leftover-hand .tile:visible")).to_have_count(sum(map(len, hands)))
    expect(duel.table.laid).to_have_count(
        sum("-" in move for move in duel.match.rounds[-1].moves) + (variant != "draw")
    )
    for size in SIZES:
        resize(page, size)
        wait_until(lambda: page.locator("[data-table] .tile.last").evaluate(IS_UNCOVERED), what=size)


def test_the_hands_on_the_felt_are_those_of_the_round_that_has_just_ended(open_page, stage):
    page = open_page(reduced_motion="reduce")
    is_away = False

    def miss_the_next_round(message):
        if is_away and message["type"] == "state" and not message["sheet"]:
            message.clear()
            message.update(type="pong", now=0)

    Wire(page, miss_the_next_round)
    staged = stage(page, "partners").to_round_end()
    is_away = True
    deal(staged.clients)
    play_round(staged.clients)
    sheet = staged.clients[0].state["sheet"]
    held = [str(pips) for pips, hand in zip(sheet["pips"], sheet["hands"], strict=True) if hand]
    expect(page.locator(".leftover-hand .pips")).to_have_text(held)
