"""Lost connections, refused moves, clocks, and the check of the deal."""

import json
import re
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.support.browser.chromium import PHONE, launch_for_tests
from tests.support.browser.duel import Duel, round_over
from tests.support.browser.table import Table, host, play_round, play_until
from tests.support.browser.wire import Wire
from tests.support.sockets import Client
from tests.support.waiting import wait_until

SHORT = {"rounds": 1, "hand": 3}


def test_a_move_shows_at_once_and_rolls_back_with_the_reason(open_page):
    page = open_page()
    wire = Wire(page)
    table = host(page, bots=["medium"], options={"hand": 10}).wait_for_deal()
    play_until([table], table.fitting.count)
    before, move = table.tiles(), table.state()["legal"][0]
    on_table = page.locator(f'[data-table] [data-tile="{move.partition("@")[0]}"]')
    wire.holding = True
    table.play(move)
    expect(on_table).to_be_visible()
    expect(table.fitting).to_have_count(0)
    wire.near.send(json.dumps({"type": "error", "code": "unavailable", "message": "Try again shortly."}))
    expect(page.locator("#remark")).to_have_text("Try again shortly.")
    expect(on_table).to_have_count(0)
    assert table.tiles() == before


def test_going_offline_and_back_loses_nothing_and_recaps(server, open_page):
    def rival_then_me(match):
        return match.turn == 1 and not match.seq and "@" in match.play(match.legal[0]).legal[0]

    duel = Duel(server, open_page(), rival_then_me, seed=3)
    page = duel.page
    page.context.set_offline(True)
    expect(page.locator("#link-state")).to_contain_text("Reconnecting")
    duel.play()
    page.context.set_offline(False)
    expect(page.locator("#recap")).to_contain_text(f"Ben led {duel.match.rounds[-1].moves[0]}")
    expect(page.locator("#link-state")).to_be_hidden()

    page.context.set_offline(True)
    expect(page.locator("#link-state")).to_be_visible()
    duel.table.play(duel.match.legal[0])
    page.context.set_offline(False)
    duel.expect_move(duel.match.legal[0])


def test_a_socket_that_has_gone_silent_is_replaced(open_page):
    page = open_page()
    page.clock.install()
    wire = Wire(page)
    host(page)
    expect(page.locator("#chairs [data-online]")).to_have_count(1)
    silent, wire.holding = wire.near, True

    def is_replaced():
        page.clock.run_for(1000)
        return wire.near is not silent

    wait_until(is_replaced)
    assert '{"type":"ping"}' in wire.held


def test_the_page_outlives_a_restart_of_the_server(start_server, open_page):
    server = start_server()
    table = host(open_page(base_url=server.url), bots=["medium"], options=SHORT).wait_for_deal()
    server.stop()
    expect(table.page.locator("#link-state")).to_be_visible()
    server.start()
    play_round([table])
    expect(table.page.locator("[data-verdict]")).to_have_attribute("data-verdict", "fair")


def test_after_a_restart_the_page_says_that_the_clock_waits_for_a_rival(start_server, open_page):
    server = start_server()
    duel = Duel(server, open_page(base_url=server.url), lambda match: match.turn == 1, turn_seconds=50).advance()
    page = duel.page
    server.kill()
    server.start()
    expect(page.locator("#notice")).to_contain_text("The clock waits for players to return")
    expect(page.locator("#status [data-clock]")).to_have_text(re.compile(r"0:[345]\d"))
    with Client(server, duel.table.code, duel.rival.token):
        expect(page.locator("#notice")).not_to_contain_text("The clock waits")


def test_the_clock_plays_a_turn_and_deals_under_an_open_sheet(server, open_page):
    def ends_quickly(match):
        return round_over(match) and match.seq == 5 and match.rounds[-1].movers[0] == 0

    duel = Duel(server, open_page(), ends_quickly, options={"rounds": 2, "hand": 3}, turn_seconds=8, seed=4)
    page = duel.page
    expect(page.locator("#status.acting [data-clock]")).to_contain_text("0:0")
    duel.expect_move(duel.match.legal[0])
    expect(page.locator("#notice")).to_contain_text("Miss 2 more in a row and you are out.")
    expect(page.locator("#move-list")).to_contain_text("Ada ran out of time.")
    duel.advance()
    expect(duel.table.sheet).to_contain_text("The next round has begun")
    page.reload()
    expect(duel.table.sheet).to_contain_text("You went out")
    expect(duel.table.sheet).to_contain_text("The deal was fair")
    duel.table.button("Go to the table").click()
    expect(duel.table.sheet).to_be_hidden()
    duel.rival.send("resign")
    expect(page.locator("[data-verdict]")).to_have_attribute("data-verdict", "unchecked")


def test_the_verdict_stands_after_going_on_and_reloading(server, open_page):
    duel = Duel(server, open_page(), round_over, options={"rounds": 2, "hand": 3}).advance()
    duel.page.set_viewport_size(PHONE["viewport"])
    verdict, buttons = duel.page.get_by_text("The deal was fair"), duel.page.locator("#sheet-actions button")
    expect(buttons).to_have_text(["Next round", "More"])
    expect(verdict).to_be_hidden()
    duel.table.button("More").click()
    expect(verdict).to_be_visible()
    duel.table.button("Less").click()
    duel.table.go_on()
    expect(duel.page.locator("#detail")).to_have_text("Waiting for Ben.")
    duel.page.reload()
    duel.table.button("Round sheet").click()
    expect(duel.table.sheet).to_contain_text("The deal was fair")
    expect(buttons).to_have_text(["Close", "More"])


def test_a_week_of_silence_lets_me_claim_the_win(server, open_page):
    duel = Duel(server, open_page(), lambda match: match.turn == 1 and not match.seq, seed=2)
    expect(duel.table.button("Claim the win")).to_have_count(0)
    # A request that Ben never answers must not hide the claim.
    duel.table.vote("Ask to pause the match")
    expect(duel.table.button("Withdraw")).to_be_visible()
    with closing(sqlite3.connect(server.data_dir / "dominoes.sqlite3")) as database, database:
        database.execute("UPDATE games_room SET active_at = 1, rev = rev + 1 WHERE code = ?", [duel.table.code])
    with duel.page.expect_response("**/votes.js"):
        duel.page.reload()
    expect(duel.page.locator("#room")).to_have_attribute("data-link", "online")
    duel.table.button("Claim the win").click()
    expect(duel.page.locator("#confirm")).to_be_visible()
    duel.table.press("#confirm-yes")
    expect(duel.table.result).to_contain_text("Ben did not come back.")


def swap_two_tiles(deal):
    deal["order"][-2:] = reversed(deal["order"][-2:])


def change_the_secret(deal):
    deal["secret"] = "0" * 64


@pytest.mark.parametrize("tamper", [swap_two_tiles, change_the_secret])
def test_a_tampered_deal_is_flagged(open_page, tamper):
    page = open_page()
    Wire(page, lambda message: message.get("sheet") and tamper(message["sheet"]["deal"]))
    table = host(page, bots=["medium"]).wait_for_deal()
    table.menu("Resign", "Resign")
    expect(table.sheet.get_by_text("The deal was tampered with")).to_be_in_viewport()


def test_a_spectator_sees_no_hand_and_cannot_vouch_for_the_deal(server, open_page):
    duel = Duel(server, open_page(), round_over, options=SHORT)
    watcher = Table(open_page())
    watcher.page.goto(duel.page.url)
    duel.play()
    expect(watcher.laid).to_have_count(1)
    expect(watcher.hand).to_have_count(0)
    expect(duel.page.get_by_role("img", name="1 watching")).to_be_visible()
    duel.advance()
    expect(watcher.sheet.locator('[data-verdict="unchecked"] summary')).to_have_text("About this deal")
    expect(duel.table.sheet).to_contain_text("The deal was fair")


def test_copying_and_checking_work_on_plain_http_and_across_a_reload(playwright, start_server, open_page):
    server = start_server("--public-url", "http://table.test")
    rule = f"--host-resolver-rules=MAP table.test 127.0.0.1:{server.port}"
    page = open_page(browser=launch_for_tests(playwright, [rule, "--no-proxy-server"]), base_url="http://table.test")
    page.goto("/")
    assert page.evaluate("[crypto.subtle, navigator.clipboard]") == [None, None]
    page.get_by_label("Your name").fill("Ada")
    table = Table(page)
    table.button("Invite a friend").click()
    expect(page.locator("#room")).to_have_attribute("data-link", "online")
    expect(page.locator("#local-only")).to_have_count(0)
    table.button("Copy link").click()
    page.locator("#stage").evaluate("(stage) => stage.insertAdjacentHTML('afterbegin', '<input id=pasted>')")
    page.locator("#pasted").press("ControlOrMeta+v")
    expect(page.locator("#pasted")).to_have_value(re.compile(rf"^http://table\.test/r/{table.code}\?k=\w{{8}}$"))
    page.locator("#pasted").evaluate("(field) => field.remove()")
    page.get_by_text("Add a bot").click()
    table.button("Medium bot").click()
    table.wait_for_deal().page.reload()
    table.wait_for_deal().menu("Resign", "Resign")
    expect(table.sheet).to_contain_text("The deal was fair")
