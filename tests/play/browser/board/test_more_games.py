"""Chicken Foot, Fives and Threes, Six Love, the bonuses of Partners and the opening chain, by clicking."""

import re

import pytest
from playwright.sync_api import expect

from tests.support import sockets
from tests.support.browser.chromium import DESKTOP, PHONE, assert_accessible
from tests.support.browser.duel import Duel, my_turn, round_over
from tests.support.browser.table import Table, host, play_round
from tests.support.browser.wire import Wire
from tests.support.seeds import use_seed

CHAIN = {"set": 6, "hand": 7, "opening": "chain", "public_trains": 1, "first_engine": 6, "last_engine": 6}
KEEP_SHOUTS = """() => {
    window.shouts = [];
    const keep = (node) => node.matches(".shout") && shouts.push(node.innerText.replace(/\\s+/g, " "));
    const observer = new MutationObserver((changes) => changes.forEach(({addedNodes}) => addedNodes.forEach(keep)));
    observer.observe(document.querySelector("#callouts"), {childList: true});
}"""


def listen_for_shouts(page):
    page.wait_for_function("() => [...document.styleSheets].some(({href}) => href?.endsWith('effects.css'))")
    page.evaluate(
        """() => import(new URL("effects/effects.js", document.querySelector("[src$='room/bundle.js']").src))"""
    )
    page.evaluate(KEEP_SHOUTS)


def shouted(page, words):
    page.wait_for_function("(words) => shouts.some((shout) => shout.includes(words))", arg=words)


def watch(page, code):
    page.goto(f"/r/{code}")
    expect(page.locator("#room")).to_have_attribute("data-link", "online")
    return Table(page)


def shown(match):
    return match.rules.describe(match.rounds[-1].position.table, 0)


@pytest.mark.parametrize(
    ("device", "variant", "seats", "options"),
    [
        (PHONE, "chicken_foot", 5, {"hand": 3, "first_engine": 9, "last_engine": 9}),
        (PHONE, "fives_threes", 2, {"target": 7}),
        (DESKTOP, "six_love", 3, {"target": 2, "love": False}),
        (PHONE, "mexican_train", 2, {**CHAIN, "after_double": "anywhere", "double_blank": 50}),
    ],
    ids=["feet", "pegs", "marks", "chain"],
)
def test_a_short_match_is_played_to_its_result_and_replayed(open_page, device, variant, seats, options):
    page = open_page(device, reduced_motion="reduce")
    table = host(
        page, variant, touch=device is PHONE, seed=1, seats=seats, options=options, bots=["easy"] * (seats - 1)
    )
    table.wait_for_deal()
    while True:
        play_round([table])
        expect(page.locator("#sheet .verdict")).to_have_attribute("data-verdict", "fair")
        if table.result.is_visible():
            break
        table.go_on()
        expect(page.locator("#show-sheet")).to_be_hidden()
    state = table.state()
    for seat, score in enumerate(state["scores"]):
        row = table.result.locator(
            f'[data-seat="{seat}"]:not([data-partner]), tr:has(+ [data-seat="{seat}"][data-partner])'
        )
        expect(row.locator(".total")).to_have_text(str(score))

    page.goto(f"/r/{table.code}/replay#{state['round']}.{len(state['moves'])}")
    tiles = sum("-" in move for move in state["moves"]) + ("engine" in state["table"])
    expect(table.laid).to_have_count(tiles)
    if state["rules"]["scoreboard"] != "points":
        mine = page.get_by_role("img", name=re.compile(f"Ada.: {state['scores'][0]} of {options['target']}"))
        expect(mine).to_be_visible()
    page.keyboard.press("Home")
    expect(table.laid).to_have_count(int("engine" in state["table"]))


def test_an_open_foot_is_called_and_is_filled_by_keyboard(server, open_page):
    def at_a_foot(match):
        if not my_turn(match) or match.seq > 9 or "-" not in match.legal[0]:
            return False
        foot = shown(match)["foot"]
        return foot and (foot["size"], foot["filled"]) == (3, 1) and len(match.legal) < 4

    page = open_page(PHONE, reduced_motion="reduce")
    duel = Duel(server, page, at_a_foot, "chicken_foot", seed=1, options={"set": 6}).advance()
    foot = shown(duel.match)["foot"]
    needs = f"{foot['tile']} needs 2 more tiles with {foot['number']}."
    expect(page.locator(".bare-toe")).to_have_text([str(foot["number"])] * 2)
    for toe in page.locator(".bare-toe").all():
        expect(toe).to_be_in_viewport(ratio=0.99)
    expect(page.locator("#detail")).to_have_text(needs)
    page.keyboard.press("t")
    expect(page.locator("#remark")).to_contain_text(needs)
    page.locator("#hand button:not(.fits)").first.tap()
    expect(page.locator("#remark")).to_contain_text("must have all its toes first")
    assert_accessible(page)

    page.locator("#hand .fits").first.focus()
    tile = page.locator("#hand :focus").get_attribute("data-hand-tile")
    page.keyboard.press("Enter")
    duel.expect_move(f"{tile}@{foot['tile']}")
    expect(page.locator(".bare-toe")).to_have_count(1)


def longest_chain(hand, end):
    def after(tile):
        halves = [int(half) for half in tile.split("-")]
        return [tile, *longest_chain([other for other in hand if other != tile], sum(halves) - end)]

    return max((after(tile) for tile in hand if str(end) in tile.split("-")), key=len, default=[])


def has_a_chain(match):
    return my_turn(match) and not match.seq and len(longest_chain(match.rounds[0].position.hands[0], 6)) == 4


def arrange_chain(duel):
    """By keyboard, at the left of the hand."""
    chain = longest_chain(duel.match.rounds[0].position.hands[0], 6)
    for place, tile in enumerate(chain):
        duel.table.tile(tile).focus()
        for _ in range(duel.table.tiles().index(tile) - place):
            duel.page.keyboard.press("Shift+ArrowLeft")
    expect(duel.page.locator("#lay-chain")).to_have_text("Lay 4")
    return [f"{tile}@s0" for tile in chain]


def test_a_chain_is_laid_once_under_a_double_tap_and_a_lost_link_and_waits_for_done(server, open_page):
    page = open_page(reduced_motion="reduce")
    wire = Wire(page)
    duel = Duel(server, page, has_a_chain, "mexican_train", seed=5, options=CHAIN).advance()
    page.evaluate("choices.choose({autoDraw: true, autoPass: true})")
    chain = arrange_chain(duel)
    expect(page.locator("[data-link]:not(#room)")).to_have_count(4)
    assert_accessible(page)

    wire.holding = True
    page.locator("#lay-chain").dblclick()
    expect(duel.table.hand).to_have_count(6)
    wire.holding = False
    wire.near.close()
    expect(page.locator("#detail")).to_have_text("Nothing more fits: press Done.")
    expect(page.locator("#done")).to_be_enabled()

    # Long enough for a draw or a pass to have been made for the player.
    page.evaluate("new Promise((resolve) => setTimeout(resolve, 800))")
    assert (duel.table.state()["moves"], duel.table.state()["legal"]) == (chain, ["done"])
    page.keyboard.press("e")
    expect(page.locator("#move-list li").first).to_have_text("You ended your chain.")
    assert duel.table.state()["moves"] == [*chain, "done"]


def test_ending_a_chain_early_asks_first_as_does_laying_one_where_tiles_are_confirmed(server, open_page):
    page = open_page(PHONE, reduced_motion="reduce")
    duel = Duel(server, page, has_a_chain, "mexican_train", seed=5, options=CHAIN).advance()
    chain = arrange_chain(duel)
    duel.play(chain[0])
    page.evaluate("choices.choose({confirmMoves: true})")
    page.locator("#lay-chain").tap()
    expect(page.locator("#confirm-title")).to_contain_text(f"Lay {chain[1].partition('@')[0]}, ")
    page.locator("#confirm-no").click()
    page.locator("#done").click()
    expect(page.locator("#confirm-title")).to_have_text("Another tile fits. End your chain here?")
    page.locator("#confirm-yes").click()
    duel.expect_move("done")


def test_a_pass_bonus_and_a_capicua_are_called_and_itemised(server, open_page):
    def has_both(match):
        played = match.rounds[0]
        return round_over(match) and played.position.outcome.items and sum(played.points) == 30

    page = open_page(PHONE, reduced_motion="reduce")
    duel = Duel(server, page, has_both, "block", seed=203, options={"hand": 4, "capicua": 25, "pass_bonus": 30})
    listen_for_shouts(page)
    duel.advance()
    shouted(page, "Pass bonus +30")
    shouted(page, "Capicúa +25")
    for item in ("Pass bonus +30", "Capicúa +25"):
        expect(page.locator("#sheet .items")).to_contain_text(item)
    expect(page.locator("#move-list")).to_contain_text("Everyone else had passed.")
    assert_accessible(page)


def test_a_partner_who_is_out_is_shown_so_and_the_pegs_follow_the_scores(server, open_page):
    use_seed(1)
    players = sockets.seat_guests(server, "fives_threes", 4, seats=4, options={"teams": True, "hand": 3})
    sockets.deal(players)
    while (mover := sockets.on_turn(players)) and all(mover.state["hand_sizes"]):
        mover.move()
    state = mover.state
    page = watch(open_page(PHONE), mover.code).page
    expect(page.locator(f'[data-seat="{state["hand_sizes"].index(0)}"] .held')).to_have_text("Out")
    expect(page.locator("#move-list li").first).to_contain_text("That tile emptied the hand.")
    expect(page.locator(".to-go")).to_have_text([f"{61 - score} to go" for score in state["scores"][:2]])
    pegs = [peg.bounding_box()["x"] for peg in page.locator(".peg:not(.back)").all()]
    assert (pegs[0] - pegs[1]) * (state["scores"][0] - state["scores"][1]) > 0
    assert_accessible(page)


def test_a_wipe_is_called_and_the_totals_fall_in_the_pad_and_both_charts(server, open_page):
    use_seed(1)
    players = sockets.seat_guests(server, "six_love", 2)
    sockets.deal(players)
    sockets.play_round(players)
    page = open_page(PHONE, reduced_motion="reduce")
    table = watch(page, players[0].code)
    listen_for_shouts(page)
    while min(players[0].state["pad"][-1]) >= 0:
        lost = max(players[0].state["scores"])
        expect(page.locator(".marks .won")).to_have_count(lost)
        sockets.deal(players)
        sockets.play_round(players)
    won = players[0].state["sheet"]["items"][0]["points"]
    shouted(page, "Wiped!")
    expect(page.locator(".marks .lost")).to_have_count(lost + won)
    expect(table.sheet).to_contain_text("all go back to 0")
    assert_accessible(page)
    table.menu("Scores")
    expect(page.locator("#pad .fallen")).to_have_text(f"−{lost}")
    page.keyboard.press("Escape")

    players[1].send("resign")
    expect(table.result.locator(".chart .scale span")).to_have_text([str(lost), "0"])
    page.goto(f"/r/{players[0].code}/replay")
    chart = page.locator(".score-chart")
    expect(chart.locator(".series")).to_have_count(2)
    boxes = chart.locator(".series").evaluate_all(
        "lines => lines.map((line) => [line.getBBox().y, line.getBBox().height])"
    )
    assert min(top for top, _ in boxes) >= 0
    assert max(height for _, height in boxes) > 0
