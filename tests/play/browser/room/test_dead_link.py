"""Nothing that is sent on a link that died silently is lost, or happens twice."""

import pytest
from playwright.sync_api import expect

from tests.support.browser.cable import Cable
from tests.support.browser.duel import Duel, my_turn
from tests.support.browser.table import Table, host, play_round, play_until, stop_clock

# Well short of the 15 s of silence after which a link is probed anyway.
NOTICED_MS = 6000


class Pair:
    """Ada, whose link can die and whose page's clock can be stopped, and Ben in another browser."""

    def __init__(self, open_page):
        page = open_page()
        page.clock.install()
        self.cable = Cable(page)
        self.ada = host(page, "block", options={"hand": 3})
        self.ben = Table(open_page()).join(page.url, "Ben").wait_for_deal()
        self.ada.wait_for_deal()

    def cut(self, **how):
        stop_clock(self.ada.page)
        self.cable.die(**how)

    def let_ada_notice(self):
        self.ada.page.clock.run_for(NOTICED_MS)


@pytest.fixture
def pair(open_page):
    return Pair(open_page)


def say(table, text):
    table.page.get_by_label("Message").fill(text)
    table.page.keyboard.press("Enter")


def said(table):
    return table.page.locator("#chat-lines li:not(.unsent) > :last-child")


def test_a_move_is_sent_again_on_a_new_socket(pair):
    ada, ben = pair.ada, pair.ben
    play_until([ben, ada], ada.fitting.count)
    before = ada.state()
    pair.cut()
    ada.play(before["legal"][0])
    pair.let_ada_notice()
    expect(ben.page.locator(f'[data-table] [data-tile="{before["legal"][0][:3]}"]')).to_be_visible()
    assert ben.state()["moves"] == [*before["moves"], before["legal"][0]]


@pytest.mark.parametrize("arrives", [False, True], ids=["the line is lost", "its echo is lost"])
def test_a_chat_line_waits_in_sight_and_is_said_once(pair, arrives):
    ada, ben = pair.ada, pair.ben
    pair.cut(still_delivers=arrives)
    say(ada, "Are you there?")
    expect(ada.page.locator(".unsent")).to_have_text("Sending…Are you there?")
    expect(said(ben)).to_have_count(int(arrives))
    pair.let_ada_notice()
    expect(ada.page.locator(".unsent")).to_have_count(0)
    say(ada, "Good")
    for table in (ada, ben):
        expect(said(table)).to_have_text(["Are you there?", "Good"])


def test_chat_lines_outlast_a_reload_in_their_order(pair):
    ada, ben = pair.ada, pair.ben
    pair.cable.die(for_good=True)
    say(ada, "One")
    say(ada, "Two")
    ada.page.reload()
    expect(ada.page.locator(".unsent bdi")).to_have_text(["One", "Two"])
    pair.cable.mend()
    ada.page.reload()
    for table in (ada, ben):
        expect(said(table)).to_have_text(["One", "Two"])
    expect(ada.page.locator(".unsent")).to_have_count(0)


def test_being_ready_is_sent_again(pair):
    ada, ben = pair.ada, pair.ben
    play_round([ada, ben])
    ben.go_on()
    expect(ben.page.locator("#detail")).to_have_text("Waiting for Ada.")
    pair.cut()
    ada.go_on()
    pair.let_ada_notice()
    expect(ben.page.locator("#progress")).to_contain_text("Round 2")


def test_a_resignation_that_was_lost_is_owned_up_to_and_not_repeated(pair):
    ada = pair.ada
    pair.cut()
    ada.menu("Resign", "Resign")
    pair.let_ada_notice()
    expect(ada.page.locator("#remark")).to_contain_text("If nothing has changed, ask again.")
    assert ada.state()["phase"] == "playing"


def test_a_part_that_failed_to_load_is_made_up_for_once_the_site_answers(open_page):
    page = open_page()
    page.route("**/room/scores/sheet.js", lambda route: route.abort(), times=1)
    table = host(page, bots=["easy"]).wait_for_deal()
    table.menu("Resign", "Resign")
    expect(table.result).to_contain_text("Pip wins")


def test_a_first_move_made_with_no_connection_keeps_the_page(server, open_page):
    page = open_page()
    page.add_init_script(
        """window.sockets = [];
        WebSocket = class extends WebSocket { constructor(url) { super(url); sockets.push(this); } }"""
    )
    duel = Duel(server, page, lambda match: my_turn(match) and not match.seq)
    page.route("**/*", lambda route: route.abort())
    page.evaluate("window.isSamePage = true; sockets.at(-1).close()")
    expect(page.locator("#room")).to_have_attribute("data-link", "offline")
    duel.table.button("Menu").click()
    expect(page.locator("#remark")).to_contain_text("There is no connection")
    duel.table.play(duel.match.legal[0])
    page.unroute("**/*")
    duel.expect_move(duel.match.legal[0])
    duel.rival.send("resign")
    expect(duel.table.result).to_be_visible()
    assert page.evaluate("window.isSamePage")


def test_the_table_goes_on_without_its_effects(server, open_page):
    page = open_page()
    page.route("**/effects/*", lambda route: route.abort())
    duel = Duel(server, page).advance(lambda match: match.seq > 2)
    duel.rival.send("chat", text="Hello")
    expect(page.locator("#announcer")).to_contain_text("Hello")
    expect(page.locator("#load-failure")).to_be_hidden()
