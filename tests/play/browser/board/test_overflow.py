"""Nothing is cut off, covered or under 12 px, in either language, at any size, in any game or in large print."""

from itertools import product

import pytest
from playwright.sync_api import expect

from games.base.names import NAME_LENGTH
from tests.support.browser.overflow import covered, faults_in, overflows, small_print
from tests.support.browser.scenes import SIZES, Staged, resize, set_large_print
from tests.support.browser.wire import Wire

IN_BOTH_LANGUAGES = ["draw", "fives", "block", "partners", "train", "train-4", "train-8"]
# This test is slow, so the other tables stand for their kind in the longer language.
IN_SPANISH = ["feet-8", "pegs"]
SMALLER_SCORES = """() => {
    const sizeOf = (node) => parseFloat(getComputedStyle(node).fontSize);
    const mine = document.querySelector("#tally .score") ?? document.querySelector("[data-mine] .score");
    const all = document.querySelectorAll(mine.matches("#tally *") ? "#tally .score" : ".seat .score");
    return [...all].some((score) => sizeOf(score) > sizeOf(mine)) ? ["my score is smaller than another"] : [];
}"""


def late_in_the_match(message):
    if message["type"] == "state":
        lead = 180 if message["rules"]["scoreboard"] == "points" else 0
        message["scores"] = [score + lead for score in message["scores"]]


def at_every_size(page, moment, root="#room"):
    faults = []
    for is_large in (True, False):
        set_large_print(page, is_large)
        for size in SIZES:
            resize(page, size)
            found = faults_in(page, root) + page.evaluate(SMALLER_SCORES)
            faults += [f"{moment}, {size}{', large' * is_large}: {fault}" for fault in found]
    return faults


@pytest.fixture
def stage(server, open_page):
    staged = []

    def stage_one(scene, locale):
        page = open_page(locale=locale, reduced_motion="reduce")
        Wire(page, late_in_the_match)
        staged.append(Staged(server, page, scene))
        return staged[-1]

    yield stage_one
    for each in staged:
        each.close()


@pytest.mark.parametrize(("scene", "locale"), [*product(IN_BOTH_LANGUAGES, ["en", "es"]), *product(IN_SPANISH, ["es"])])
def test_a_round_fits_from_its_deal_to_its_sheet(stage, scene, locale):
    staged = stage(scene, locale)
    faults = at_every_size(staged.to_my_first_turn().page, "dealt")
    faults += at_every_size(staged.to_mid_round().page, "in play")
    faults += at_every_size(staged.to_round_end().page, "over")
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("locale", ["en", "es"])
def test_the_dialogs_the_chat_a_question_and_the_result_fit(stage, locale):
    staged = stage("partners", locale).to_mid_round()
    page, faults = staged.page, []
    for name in ("menu", "preferences", "votes", "pad", "rules"):
        page.locator(f'[data-open="{name}"]').first.dispatch_event("click")
        expect(page.locator(f"#{name}")).to_be_visible()
        faults += at_every_size(page, name, f"#{name}")
        page.keyboard.press("Escape")

    page.locator("#open-chat").dispatch_event("click")
    faults += at_every_size(page, "chat", "#side")
    page.locator("#chat header button").dispatch_event("click")

    page.locator('[name="confirmMoves"]').dispatch_event("click")
    page.locator('[name="showPasses"]').dispatch_event("click")
    while not page.locator("#confirm-move").is_visible():
        staged.table.step()
    faults += at_every_size(page, "asked to confirm")

    staged.others[0].send("finish")
    expect(page.locator("#notice")).to_be_visible()
    faults += at_every_size(page, "a vote")
    for client in (staged.clients[0], *staged.others[1:]):
        client.send("finish")
    expect(staged.table.result).to_be_visible()
    faults += at_every_size(page, "the result", "#sheet")
    assert not faults, "\n".join(faults)


def test_the_lit_pile_covers_nothing_and_a_long_title_is_not_broken_in_a_word(stage):
    staged = stage("fives-pairs", "es")
    page = staged.page
    assert staged.play_until(lambda state: state["legal"] == ["draw"])["phase"] == "playing"
    expect(page.locator("#boneyard.due")).to_be_visible()
    page.locator("#bar h1").evaluate("title => title.textContent = 'Dominó dominicano'")
    faults = at_every_size(page, "drawing")
    assert not faults, "\n".join(faults)

    for title in ("Las reglas de la abuela Carmen 2", "W" * NAME_LENGTH):
        page.locator("#bar h1").evaluate("(node, title) => node.textContent = title", title)
        for size in ("small", "small-sideways"):
            resize(page, size)
            assert not [fault for fault in overflows(page, "#bar") if "broken" in fault]
            assert not small_print(page) + covered(page)
            assert page.locator("#bar h1").bounding_box()["height"] < 30, "the title has more than two lines"
        assert page.locator("#bar").bounding_box()["height"] <= 44, "the title makes a sideways bar taller"


def test_each_kind_of_fault_is_found(open_page):
    page = open_page()
    page.set_content(
        """<div id="room">
        <p style="width: 40px; overflow: hidden; white-space: nowrap">cut off here</p>
        <p style="width: 30px; overflow-wrap: anywhere">Maximiliano</p>
        <p>under<span style="margin-left: -20px">over</span></p>
        <p>whole</p></div>"""
    )
    assert overflows(page) == ['"cut off here" leaves P', '"Maximiliano" is broken', '"over" lies on "under"']


def test_small_print_is_found_however_it_came_to_be_small(open_page):
    page = open_page()
    page.set_content(
        """<style>i::after { content: "added"; font-size: 10px }</style><div id="room">
        <p style="font-size: 11px">set</p><p style="transform: scale(0.5)"><b>scaled</b></p><i></i>
        <svg viewBox="0 0 200 50" width="100"><text y="20" font-size="18">drawn</text></svg>
        <p style="font-size: 12px">enough</p><p style="font-size: 9px; opacity: 0">unseen</p></div>"""
    )
    assert small_print(page) == ['"set" is 11.0 px', '"scaled" is 8.0 px', '"added" is 10.0 px', '"drawn" is 9.0 px']


def test_what_lies_under_something_else_is_found(open_page):
    page = open_page()
    page.set_content(
        """<style>p { position: relative; height: 60px } .tile, .face { display: block; width: 40px; height: 40px }
        b { position: absolute; inset: 0 auto auto 9px; padding: 10px; background: red; pointer-events: none }</style>
        <div id="room"><p><span class="tile" data-tile="6-3"></span><b class="badge"></b></p>
        <p>count<b class="caption"></b></p>
        <p><span class="face"></span><b style="top: 37px; left: 37px; border-radius: 50%"></b></p>
        <p>in front<b style="z-index: -1"></b></p></div>"""
    )
    assert covered(page) == ["badge covers 6-3", 'caption covers "count"']
