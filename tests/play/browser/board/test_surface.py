"""The playing surface: on the room's page, and alone with seeded positions from the engine."""

import random
from itertools import combinations

import pytest
from playwright.sync_api import expect

from games.engine.catalog import make_rules
from games.engine.match import Match
from games.engine.shuffle import Deal
from games.engine.view import own_view, public_view
from tests.js.layout_rounds import whole_set
from tests.support.browser.chromium import DESKTOP, PHONE, assert_accessible
from tests.support.browser.table import flick
from tests.support.seeds import use_seed
from tests.support.server import ROOT
from tests.support.sockets import deal, on_turn, seat_guests

STATIC = ROOT / "static"
BARE_PAGE = """<!doctype html><html lang="en"><title>Surface</title>
<meta charset="utf-8"><meta name="viewport" content="width=device-width">
<link rel="stylesheet" href="/static/css/common/tokens.css"><link rel="stylesheet" href="/static/css/common/site.css">
<link rel="stylesheet" href="/static/css/board/tile.css"><link rel="stylesheet" href="/static/css/board/surface.css">
<link rel="stylesheet" href="/static/css/board/trains.css"><link rel="stylesheet" href="/static/css/common/faces.css">
<main><h1 class="visually-hidden">Surface</h1><div data-table style="background: var(--felt)"></div></main>"""
START = """async ([width, height]) => {
    const table = document.querySelector("[data-table]");
    Object.assign(table.style, {width: `${width}px`, height: `${height}px`});
    const {createSurface, loadSurface} = await import("/static/js/board/surface/surface.js");
    await Promise.all(["tree", "trains"].map(loadSurface));
    window.placed = [];
    window.surface = createSurface(table, {onPlace: (place) => placed.push(place)});
}"""
BOXES = """(nodes) => nodes.map((node) => {
    const {left, top, right, bottom} = node.getBoundingClientRect();
    return {name: node.dataset.tile, left, top, right, bottom, side: Math.min(right - left, bottom - top)};
})"""


@pytest.fixture
def open_surface(open_page):
    def open_one(size=(382, 500), device=PHONE, motion="reduce"):
        page = open_page(device, reduced_motion=motion)
        page.route("**/bare", lambda route: route.fulfill(body=BARE_PAGE, content_type="text/html"))
        page.route("**/static/**", lambda route: route.fulfill(path=STATIC / route.request.url.split("/static/")[1]))
        page.goto("/bare")
        page.evaluate(START, list(size))
        return page

    return open_one


def position(variant, seats, until, options=None):
    """The state of the first seeded position that satisfies `until`, for the seat on turn."""
    rules = make_rules(variant, seats, options)
    players = [{"taken": True, "name": f"<b>Player {seat}</b> " + "W" * 12, "bot": None} for seat in range(seats)]
    room = {"code": "TEST", "variant": variant, "options": rules.options, "rules": rules.traits(1), "players": players}
    for seed in range(200):
        rng = random.Random(seed)
        order = tuple(rng.sample(rules.tiles(1), len(rules.tiles(1))))
        match = Match(rules).deal(Deal(order, order[:seats]))
        while match.phase == "playing":
            state = {**room, **public_view(match), **own_view(match, match.turn)}
            if until(state):
                return state
            match = match.play(rng.choice(sorted(match.legal)))
    raise AssertionError("no such position")


def plays(state):
    return [move for move in state["moves"] if "-" in move]


def show(page, state, **offered):
    page.evaluate("([state, offered]) => surface.update(state, offered)", [state, offered])


def boxes(page, selector):
    return page.locator(selector).evaluate_all(BOXES)


def tiles(page):
    return {box["name"]: box for box in boxes(page, "[data-table] [data-tile]")}


def within(box, outer):
    return all(box[low] >= outer[low] - 1 for low in ("left", "top")) and all(
        box[high] <= outer[high] + 1 for high in ("right", "bottom")
    )


def overlap(a, b):
    across = min(a["right"], b["right"]) - max(a["left"], b["left"])
    return min(across, min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])) > 0.5


def all_in_view(page, selector="[data-table] [data-tile]"):
    return all(within(box, boxes(page, "[data-table]")[0]) for box in boxes(page, selector))


def play_until_a_spinner_is_full(clients):
    deal(clients)
    while mover := on_turn(clients):
        places = [move.partition("@")[2] for move in mover.state["moves"]]
        if any(places.count(place) >= 3 + (place == mover.state["moves"][0]) for place in places if place):
            return mover.state
        on_doubles = [move for move in mover.state["legal"] if move[-1] == move[-3]]
        mover.move((on_doubles or mover.state["legal"])[0])
    raise AssertionError("no spinner fills on this seed")


def test_a_spinner_keeps_its_tips_after_a_reload(server, open_page):
    use_seed(0)
    clients = seat_guests(server, "draw")
    page = open_page(PHONE, reduced_motion="reduce")
    page.goto(f"/r/{clients[0].code}")
    moves = plays(play_until_a_spinner_is_full(clients))
    laid = page.locator("[data-table] [data-tile]")
    page.wait_for_function(
        "(want) => [...document.querySelectorAll('[data-table] [data-tile]')].map((n) => n.dataset.tile) + '' === want",
        arg=",".join(move.partition("@")[0] for move in moves),
    )
    before = tiles(page)
    page.reload()
    expect(laid).to_have_count(len(moves))
    assert tiles(page) == before
    assert not any(overlap(a, b) for a, b in combinations(before.values(), 2))
    assert min(box["side"] for box in before.values()) >= 23.99
    for client in clients:
        client.close()


def test_an_unconfirmed_move_rolls_back_and_a_new_round_is_empty(open_surface):
    page = open_surface()
    state = position("fives", 2, lambda state: len(plays(state)) == 6 and "@" in state["legal"][0])
    show(page, state)
    before = tiles(page)

    move = state["legal"][0]
    show(page, {**state, "moves": [*state["moves"], move]})
    expect(page.locator(".tile.last")).to_have_attribute("data-tile", move.partition("@")[0])
    show(page, state)
    assert tiles(page) == before
    show(page, {**position("fives", 2, lambda state: not state["moves"]), "round": 2})
    assert tiles(page) == {}


@pytest.mark.parametrize("variant", ["draw", "fives", "block"])
def test_every_open_end_shows_its_number_beside_it(open_surface, variant):
    page = open_surface()
    state = position(variant, 2, lambda state: len(plays(state)) == 9)
    show(page, state)
    numbers = page.locator(".end-number").all_inner_texts()
    laid, numbered = tiles(page), set()
    for number, badge in zip(numbers, boxes(page, ".end-number"), strict=True):
        reach = {side: badge[side] + by for side, by in (("left", -8), ("top", -8), ("right", 8), ("bottom", 8))}
        beside = {(tile, int(number)) for tile, box in laid.items() if overlap(reach, box) and not overlap(badge, box)}
        assert beside
        numbered |= beside
    assert numbered >= {(end["tile"], end["number"]) for end in state["table"]["ends"]}


def test_a_double_shows_its_number_on_both_free_sides_and_counts_once(open_surface):
    page = open_surface()
    show(page, position("fives", 2, lambda state: state["moves"] == ("6-6",)))
    expect(page.locator(".end-number")).to_have_text(["6", "6"])
    expect(page.locator(".end-number.twice")).to_have_count(1)


def test_in_fives_an_end_says_how_often_it_counts(open_surface):
    def times(state):
        return [end["worth"] // end["number"] for end in state["table"]["ends"] if end["number"]]

    page = open_surface()
    state = position("fives", 2, lambda state: set(times(state)) == {0, 1, 2})
    show(page, state)
    assert page.locator(".end-number.uncounted").count() >= times(state).count(0)
    expect(page.locator(".end-number:not(.uncounted)")).to_have_count(
        sum(end["worth"] >= end["number"] for end in state["table"]["ends"])
    )
    expect(page.locator(".end-number.twice")).to_have_count(times(state).count(2))


def test_places_keep_focus_and_take_clicks_and_drops(open_surface):
    page = open_surface()
    state = position("draw", 2, lambda state: len(state["table"]["ends"]) >= 4)
    places = [end["tile"] for end in state["table"]["ends"]]
    show(page, state, places=places)
    target = page.locator(f'[data-place="{places[1]}"]')
    target.focus()
    show(page, state, places=places[1:])
    expect(target).to_be_focused()
    box = target.bounding_box()
    assert page.evaluate("([x, y]) => surface.placeAt(x, y)", [box["x"] + 22, box["y"] + 22]) == places[1]
    assert page.evaluate("surface.placeAt(200, 700)") is None
    target.tap()
    assert page.evaluate("placed") == [places[1]]
    assert_accessible(page)


def test_a_led_plain_tile_offers_the_end_that_the_chosen_tile_fits(open_surface):
    page = open_surface()
    state = {**position("draw", 2, lambda state: not state["moves"]), "moves": ["6-3"]}
    for tile, number in (("6-1", 6), ("3-3", 3)):
        show(page, state, places=["6-3"], tile=tile)
        target, half = boxes(page, "[data-place]")[0], boxes(page, f'.half[data-n="{number}"]')[0]
        assert abs(target["top"] - half["top"]) < 60


def test_a_tap_on_an_offered_end_plays_there_but_a_drag_or_a_far_tap_does_not(open_surface):
    page = open_surface()
    state = {**position("draw", 2, lambda state: not state["moves"]), "moves": ["6-3"]}
    show(page, state, places=["6-3"], tile="6-1")
    half = boxes(page, '.half[data-n="6"]')[0]
    x, y = half["left"] + half["side"] / 2, half["top"] + half["side"] / 2
    page.mouse.click(20, 20)
    page.mouse.move(x - 100, y)
    page.mouse.down()
    page.mouse.move(x, y)
    page.mouse.up()
    assert page.evaluate("placed") == []
    page.touchscreen.tap(x, y)
    page.wait_for_function("placed.length")
    assert page.evaluate("placed") == ["6-3"]


@pytest.mark.parametrize(("motion", "flights"), [("no-preference", 1), ("reduce", 0)])
def test_a_tile_slides_in_unless_motion_is_reduced(open_surface, motion, flights):
    page = open_surface(motion=motion)
    state = position("draw", 2, lambda state: len(plays(state)) == 3)
    slide = """(state) => {
        surface.update(state, {origin: new DOMRect(100, 700, 40, 80)});
        return document.querySelectorAll(".tile-flight").length;
    }"""
    assert page.evaluate(slide, state) == flights
    expect(page.locator(".tile-flight")).to_have_count(0)


def crowded_table():
    """Forty tiles of a bushy double-nine round, and every tile on which the rest were laid."""
    table = whole_set(0, 9, "all")
    laid = table["moves"][:40]
    on_table = {move.partition("@")[0] for move in laid}
    places = sorted({move.partition("@")[2] for move in table["moves"][40:]} & on_table)
    state = position("draw", 2, lambda state: not state["moves"], {"set": 9})
    return {**state, "moves": laid, "legal": table["moves"][40:]}, places


def assert_one_tap_away(page, places):
    targets = boxes(page, "[data-place]")
    assert len(targets) == len(places)
    assert all_in_view(page, "[data-place]")
    assert min(box["side"] for box in targets) >= 43.99
    assert not any(overlap(a, b) for a, b in combinations([*targets, *boxes(page, ".tree-zoom")], 2))


def test_a_large_table_pans_and_zooms_by_touch_with_every_place_in_reach(open_surface):
    page = open_surface((382, 330))
    state, places = crowded_table()
    show(page, state, places=places)
    lead = state["moves"][0]
    start = tiles(page)[lead]
    assert start["side"] == pytest.approx(24, abs=0.01)
    assert not all_in_view(page)
    assert_one_tap_away(page, places)

    show(page, state)

    def gesture(*steps):
        flick(page, *steps)
        expect(page.locator(".tree.held")).to_have_count(0)

    gesture([(150, 100)], [(170, 125)], [(190, 150)])
    panned = tiles(page)[lead]
    assert (panned["left"] - start["left"], panned["top"] - start["top"]) == pytest.approx((40, 50), abs=1)
    gesture([(150, 150), (230, 150)], [(130, 150), (250, 150)], [(110, 150), (270, 150)])
    assert tiles(page)[lead]["side"] == pytest.approx(48, abs=1)

    show(page, state, places=places)
    # The tap that follows a flick must not be spent on stopping it.
    gesture([(150, 100)], [(150, 150)], [(150, 200)])
    assert_one_tap_away(page, places)
    for place in places:
        page.locator(f'[data-place="{place}"]').tap()
    assert page.evaluate("placed") == places
    page.get_by_role("button", name="Show all").tap()
    assert all_in_view(page)


def test_the_wheel_buttons_and_keys_zoom(open_surface):
    page = open_surface((1050, 600), DESKTOP)
    state = position("draw", 2, lambda state: len(plays(state)) == 12)
    show(page, state)
    lead, fitted = state["moves"][0], tiles(page)
    zoom_in = page.get_by_role("button", name="Zoom in")
    expect(zoom_in).to_be_hidden()
    page.mouse.move(500, 300)
    page.mouse.wheel(0, -40)
    expect(zoom_in).to_be_visible()
    wheeled = tiles(page)[lead]["side"]
    zoom_in.click()
    zoomed = tiles(page)[lead]
    assert fitted[lead]["side"] < wheeled < zoomed["side"]
    page.locator(".tree").press("ArrowRight")
    assert tiles(page)[lead]["left"] == pytest.approx(zoomed["left"] - 60, abs=1)
    page.keyboard.press("0")
    assert tiles(page) == fitted


@pytest.mark.parametrize(("size", "least"), [((382, 430), 24), ((382, 360), 24), ((312, 272), 24), ((560, 250), 24)])
def test_nine_trains_show_their_ends_and_last_two_tiles(open_surface, size, least):
    page = open_surface(size)
    state = position("mexican_train", 8, lambda state: len(plays(state)) > 45 and state["table"]["open_double"])
    trains = state["table"]["trains"]
    assert len(trains) == 9
    show(page, state, places=[state["table"]["open_double"]])
    assert all_in_view(page, ".train, .train-end")
    assert min(box["side"] for box in boxes(page, ".train")) >= 44
    for train in trains:
        row = f'[data-train="{train["id"]}"]'
        expect(page.locator(f"{row} .train-end")).to_have_text(str(train["end"]))
        # A marker takes the room of the tile before the last.
        for tile in boxes(page, f"{row} .tile")[-1 if train["marked"] else -2 :]:
            assert within(tile, boxes(page, f"{row} .train-tiles")[0])
            assert tile["side"] >= least
    expect(page.locator(".uncovered")).to_have_attribute("data-train", state["table"]["open_double"])
    expect(page.get_by_text("Cover the double")).to_be_visible()
    assert page.locator(".train b").count() == 0
    assert_accessible(page)


@pytest.mark.parametrize("size", [(382, 540), (312, 300), (1050, 600)])
def test_the_trains_share_the_table_anew_when_a_public_train_starts(open_surface, size):
    page = open_surface(size, DESKTOP)
    before, after = (
        position("mexican_train", 2, lambda state, count=count: len(state["table"]["trains"]) == count)
        for count in (3, 6)
    )
    for state in (before, after):
        show(page, {**state, "seat": 0})
        trains = boxes(page, ".train")
        assert all_in_view(page, ".train")
        assert not any(overlap(a, b) for a, b in combinations(trains, 2))
        taken = sum((box["right"] - box["left"]) * (box["bottom"] - box["top"]) for box in trains)
        assert taken > 0.4 * size[0] * size[1]


def test_on_a_wide_table_trains_leave_the_hub_and_end_in_their_number(open_surface):
    page = open_surface((1050, 600), DESKTOP)
    state = position("mexican_train", 8, lambda state: len(plays(state)) > 40)
    show(page, state)
    [hub] = boxes(page, ".hub")

    def from_hub(box):
        return abs(box["left"] + box["right"] - hub["left"] - hub["right"])

    for train in state["table"]["trains"]:
        row = f'[data-train="{train["id"]}"]'
        expect(page.locator(f"{row} .train-track .marker")).to_be_visible(visible=train["marked"])
        inner, outer, end = [*boxes(page, f"{row} .tile:last-child .half"), *boxes(page, f"{row} .train-end")]
        assert from_hub(inner) <= from_hub(outer) < from_hub(end) < from_hub(outer) + 4 * end["side"]
        expect(page.locator(f"{row} .half").last).to_have_attribute("data-n", str(train["end"]))
    colours = page.locator(".train-end").evaluate_all(
        "ends => ends.map((end) => getComputedStyle(end)[end.closest('.closed') ? 'color' : 'backgroundColor'])"
    )
    expect(page.locator(".train.closed")).to_have_count(sum(not train["open"] for train in state["table"]["trains"]))
    assert len(set(colours)) == 9


def test_a_lane_opens_to_show_its_whole_train(open_surface):
    page = open_surface((382, 430))
    state = position("mexican_train", 8, lambda state: sum(move.endswith("@p0") for move in state["moves"]) == 20)
    show(page, state)
    train, opener = '[data-train="p0"] .tile', page.get_by_role("button", name="Mexican Train: 20 tiles")
    assert not all_in_view(page, train)
    opener.tap()
    expect(opener).to_have_attribute("aria-expanded", "true")
    assert all_in_view(page, train)
    expect(page.locator('[data-train="p0"]').get_by_role("img")).to_have_count(20)
    assert_accessible(page)
    opener.press("Escape")
    expect(opener).to_have_attribute("aria-expanded", "false")

    opener.tap()
    show(page, state, places=["s1"])
    page.locator('[data-place="s1"]').tap()
    assert page.evaluate("placed") == ["s1"]
