"""Solving puzzles, and trying a review's mistake again, on the drawn table."""

import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from dominoes_site.puzzles.pure.puzzle import shipped
from dominoes_site.puzzles.words import seat_names
from tests.support.browser.chromium import DESKTOP, PHONE, assert_accessible
from tests.support.browser.scenes import resize
from tests.support.reviews import ask_for_a_review, follow
from tests.support.seeds import use_seed

ENDING, TRAIN = shipped()["0f584b47"], shipped()["05196ffa"]


def tile_in_hand(page, move):
    return page.locator(f'[data-hand-tile="{move.partition("@")[0]}"]')


def place_of(page, move):
    return page.locator(f'[data-place="{move.partition("@")[2]}"]')


def tap_out(page, move):
    tile_in_hand(page, move).tap()
    place_of(page, move).tap()


def test_a_newcomer_misses_a_puzzle_sees_why_and_solves_the_next(open_page):
    proof, page = ENDING.prove(), open_page(PHONE)
    wrong = next(move for move in proof.view.legal if not proof.accepts((move,)))
    page.goto(f"/puzzles/{ENDING.id}")
    expect(page.locator("[data-table] .tile")).to_have_count(sum("-" in move for move in ENDING.moves))
    expect(page.locator("#unseen .tile")).to_have_count(len(proof.knowledge.unseen))
    expect(page.locator("#sitters")).to_contain_text("Passed on")
    assert "sessionid" not in [cookie["name"] for cookie in page.context.cookies()]

    tap_out(page, wrong)
    expect(page.locator("#verdict-title")).to_have_text("Not this time")
    expect(page.locator("#reasons")).to_contain_text("you are not sure to win")
    for _ in proof.findings[wrong].line[1:]:
        page.locator("#forward").tap()
    expect(page.locator("#forward")).to_have_attribute("aria-disabled", "true")
    expect(page.locator("#prompt")).to_contain_text("Blocked. Pips left:")
    laid = [move for move in ENDING.moves + proof.findings[wrong].line if "-" in move]
    expect(page.locator("[data-table] .tile")).to_have_count(len(laid))
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
    assert_accessible(page)

    page.get_by_role("button", name="Show the solution").tap()
    expect(page.locator("#verdict-title")).to_have_text("The solution")
    page.get_by_role("button", name="Try once more").tap()
    tap_out(page, ENDING.solution[0])
    expect(page.locator("#verdict-title")).to_have_text("Right!")
    expect(page.locator("#standing")).to_have_text("Only your first try at a puzzle counts.")
    expect(page.get_by_label("Link to send")).to_have_value(re.compile(f"/puzzles/{ENDING.id}$"))

    page.get_by_role("link", name="Next puzzle").tap()
    page.wait_for_url(lambda url: ENDING.id not in url)
    page.goto("/puzzles/next?theme=passes")
    proof = shipped()[urlsplit(page.url).path.rpartition("/")[2]].prove()
    expect(page.locator("#task")).to_contain_text(f"Who can hold a {proof.suit.number}?")
    expect(page.locator("#sitters")).to_contain_text("Passed on")
    expect(page.locator("#story")).to_contain_text(re.compile(rf"passed\. Open ends: (\d and )?{proof.suit.number}"))
    page.get_by_role("button", name="Done").tap()
    expect(page.locator("#prompt")).to_have_text("Choose at least one of the other players.")
    assert_accessible(page)
    for seat in proof.solution:
        page.get_by_label(seat_names(proof.view)[int(seat)], exact=True).tap()
    page.get_by_role("button", name="Done").tap()
    expect(page.locator("#reasons")).to_contain_text(f"passed on {proof.suit.number}, so has none")
    expect(page.locator("#standing")).to_have_text("You are at level 1. 1 puzzle solved.")


def test_a_puzzle_takes_the_keys_and_the_dragging_of_a_real_table(open_page):
    move, page = ENDING.solution[0], open_page(DESKTOP)
    page.goto(f"/puzzles/{ENDING.id}")
    hand, tile = page.locator("[data-hand-tile]"), tile_in_hand(page, move)
    first = hand.first.get_attribute("data-hand-tile")
    hand.first.press("Shift+ArrowRight")
    expect(hand.nth(1)).to_have_attribute("data-hand-tile", first)
    page.keyboard.press("ArrowLeft")
    expect(hand.first).to_be_focused()

    tile.press("Enter")
    expect(page.locator("#prompt")).to_contain_text("Now tap where")
    expect(page.locator("[data-place]").first).to_be_focused()
    page.keyboard.press("Escape")
    expect(tile).to_be_focused()
    expect(page.locator("[data-place]")).to_have_count(0)
    expect(page.locator("#prompt")).to_have_text("Tap a tile, then where it goes.")

    tile.hover()
    page.mouse.down()
    page.locator("[data-table]").hover(force=True)
    place_of(page, move).hover(force=True)
    page.mouse.up()
    expect(page.locator("#verdict-title")).to_have_text("Right!")


def test_a_train_is_laid_by_keyboard_with_undo(open_page):
    page = open_page(DESKTOP)
    page.goto(f"/puzzles/{TRAIN.id}")
    own_train = page.locator(f'[data-train="{TRAIN.solution[0].partition("@")[2]}"] .tile')

    def lay(chain):
        for count, move in enumerate(chain, 1):
            tile_in_hand(page, move).press("Enter")
            expect(own_train).to_have_count(count)

    expect(page.get_by_role("button", name="Done")).to_be_disabled()
    hasty = TRAIN.prove().hasty
    lay(hasty)
    expect(page.locator("#prompt")).to_contain_text("Nothing more fits.")
    expect(page.locator("#done")).to_be_focused()
    for _ in hasty:
        page.locator("#undo").press("Enter")
    expect(own_train).to_have_count(0)
    expect(page.locator("#hand .fits").first).to_be_focused()
    lay(TRAIN.solution)
    page.locator("#done").dblclick()
    expect(page.locator("#verdict-title")).to_have_text("Right!")
    expect(page.locator("#standing")).to_have_text("You are at level 1. 1 puzzle solved.")


def test_a_mistake_in_a_review_is_tried_again(open_page, server):
    use_seed(1)
    code = ask_for_a_review(server, rounds=1)
    choices = follow(server, code, lambda told: told["status"] == "done")["result"]["choices"]
    mistakes = [choice for choice in choices if choice["mistake"]]
    assert mistakes, "this seed's match has no mistake"
    mistake, page = mistakes[0], open_page(PHONE)
    page.goto(f"/r/{code}/replay")
    page.locator("#reviewed").select_option(index=mistake["seat"])
    expect(page.locator("#costliest").get_by_role("link", name="Try again").first).to_be_visible()
    expect(page.locator("#costliest li:has(.retry)").first).not_to_contain_text("Best:")
    page.set_viewport_size({"width": 390, "height": 560})
    page.get_by_text("Every choice").tap()
    page.locator("#choices").get_by_role("link", name="Try again").first.tap()
    expect(tile_in_hand(page, mistake["played"])).to_be_in_viewport(ratio=1)
    expect(page.locator("[data-table]")).to_be_in_viewport(ratio=0.99)

    tap_out(page, mistake["played"])
    expect(page.locator("#verdict-title")).to_have_text("The same as the move played")
    page.get_by_role("button", name="Try once more").tap()
    tap_out(page, mistake["best"])
    expect(page.locator("#verdict-title")).to_have_text("You found the best move")
    # The page rounds a half up, and a rough estimate to fives.
    step = 5 if mistake["error"] >= 5 and mistake["cost"] >= 10 else 1
    cost = step * int(mistake["cost"] / step + 0.5)
    expect(page.locator("#reasons")).to_contain_text(f"That cost about {cost} point")
    page.get_by_role("button", name="As played").tap()
    expect(page.locator("[data-table] .last")).to_have_attribute("data-tile", mistake["played"].partition("@")[0])
    page.get_by_role("link", name="Back to the review").tap()
    expect(page.locator("#board")).to_have_attribute("data-moment", f"1.{mistake['move'] + 1}")


def test_a_practice_table_has_room_for_nine_trains_so_that_mine_is_never_cut_off(open_page):
    page = open_page(PHONE)
    page.goto(f"/puzzles/{TRAIN.id}")
    expect(page.locator(".train").first).to_be_visible()
    for size in ("small", "phone", "small-sideways"):
        resize(page, size)
        # Two columns hold the station and nine trains in five rows, each 46 px or more.
        assert page.locator(".train-table").evaluate("table => table.clientHeight") >= 5 * 46
        assert page.locator(".train-table").evaluate("table => table.scrollHeight <= table.clientHeight")
