"""Large print, and confirming a move."""

from playwright.sync_api import expect

from tests.support.browser.chromium import PHONE, assert_accessible
from tests.support.browser.duel import Duel, my_turn
from tests.support.browser.scenes import Staged, set_large_print
from tests.support.browser.table import middle_of
from tests.support.sockets import on_turn

LOOKS = """() => ({
    type: parseFloat(getComputedStyle(document.querySelector("#headline")).fontSize),
    hand: parseFloat(getComputedStyle(document.querySelector("#hand")).getPropertyValue("--half")),
    table: document.querySelector(".tile.last .half").getBoundingClientRect().width,
})"""


def may_play_on_something(match):
    return my_turn(match) and "@" in match.legal[0]


def propose(duel):
    move = duel.match.legal[0]
    tile, _, place = move.partition("@")
    duel.table.press(duel.table.tile(tile))
    if duel.table.places.count():
        duel.table.press(f'[data-place="{place}"]')
    expect(duel.page.locator("#headline")).to_have_text(f"Play {tile} here?")
    return move


def test_one_tap_enlarges_everything_and_another_puts_it_back(server, open_page):
    duel = Duel(server, open_page(PHONE, reduced_motion="reduce"), may_play_on_something, touch=True).advance()
    page, switch = duel.page, duel.table.button("Large print")
    usual = page.evaluate(LOOKS)
    switch.tap()
    expect(switch).to_have_attribute("aria-pressed", "true")
    expect(page.locator("#room.numerals")).to_be_visible()
    page.reload()
    duel.table.wait_for_deal()
    large = page.evaluate(LOOKS)
    assert all(large[part] >= 1.15 * usual[part] for part in usual), (usual, large)
    assert_accessible(page)
    switch.tap()
    expect(page.locator("#room.numerals")).to_have_count(0)
    assert page.evaluate(LOOKS) == usual


def test_in_large_print_the_tiles_keep_their_size_when_the_round_ends(server, open_page):
    staged = Staged(server, open_page(PHONE, reduced_motion="reduce"), "partners")
    page, mine = staged.page, staged.clients[0]
    staged.play_until(lambda state: min(state["hand_sizes"]) == 1)
    set_large_print(page, True)
    while mover := on_turn(staged.clients):
        expect(staged.table.laid).to_have_count(sum("-" in move for move in mine.state["moves"]))
        before = page.evaluate(LOOKS)["table"]
        mover.move()
    expect(staged.table.sheet).to_be_visible()
    assert page.evaluate(LOOKS)["table"] >= before - 0.01
    staged.close()


def test_in_large_print_a_tile_is_sent_only_once_it_is_confirmed(server, open_page):
    duel = Duel(server, open_page(PHONE), may_play_on_something, touch=True).advance()
    page, table = duel.page, duel.table
    table.button("Large print").tap()
    laid = table.laid.count()
    move = propose(duel)
    page.touchscreen.tap(*middle_of(table.tile(move.partition("@")[0])))
    expect(table.laid).to_have_count(laid + 1)
    assert_accessible(page)
    table.button("No").tap()
    expect(table.laid).to_have_count(laid)
    assert table.state()["seq"] == duel.match.seq
    propose(duel)
    table.button("Play it").tap()
    duel.expect_move(move)
    expect(table.button("Play it")).to_be_hidden()


def test_a_move_is_confirmed_or_put_back_by_keyboard(server, open_page):
    duel = Duel(server, open_page(), lambda match: my_turn(match) and not match.seq)
    page, [tile] = duel.page, duel.match.legal
    duel.table.menu("Preferences", "More options")
    page.get_by_label("Ask before playing each tile").check()
    for key in ("Escape", "n", "Enter"):
        page.keyboard.press(key)
    expect(duel.table.button("Play it")).to_be_focused()
    page.keyboard.press("Escape")
    expect(duel.table.tile(tile)).to_be_focused()
    expect(duel.table.laid).to_have_count(0)
    for _ in ("chosen", "confirmed"):
        page.keyboard.press("Enter")
    duel.expect_move(tile)


def test_a_move_that_the_match_s_end_overtakes_is_no_longer_offered(server, open_page):
    duel = Duel(server, open_page(), may_play_on_something).advance()
    duel.table.button("Large print").click()
    laid = duel.table.laid.count()
    propose(duel)
    duel.rival.send("resign")
    expect(duel.table.result).to_be_visible()
    duel.table.button("See the table").click()
    expect(duel.table.button("Play it")).to_be_hidden()
    expect(duel.table.laid).to_have_count(laid)
