"""Nobody loses on a clock that they could not see."""

import re
import signal
import sys

from playwright.sync_api import expect

from games.storage.downtime import LONGEST_GAP
from tests.support.browser.cable import Cable
from tests.support.browser.chromium import PHONE
from tests.support.browser.duel import Duel
from tests.support.browser.table import host, set_hidden
from tests.support.sockets import Client
from tests.support.stand_ins.tunnels import StandIns
from tests.support.waiting import wait_until

WAKE_LOCKS = """
    window.locks = 0;
    navigator.wakeLock.request = async () => (locks++, { release: async () => locks-- });
"""
SET_BACK = """
import signal, time
from dominoes_site.cli import main
from games.base import clock
signal.signal(signal.SIGUSR1, lambda *_: setattr(clock, "now", lambda: time.time_ns() // 10**6 - 3_600_000))
main()
"""


def friend_at(server, table):
    token = server.guest("Ben")
    server.api(f"rooms/{table.code}/join", {}, token)
    friend = Client(server, table.code, token, social=True)
    wait_until(lambda: table.state()["players"][0]["ready"])
    return friend


def online(client):
    return [message["online"] for message in client.received if message["type"] == "presence"][-1:]


def until_only_the_friend_is_there(page, friend):
    def is_alone():
        page.evaluate("0")  # A routed socket carries nothing unless Playwright is called.
        friend.send("ping")
        friend.next("pong")
        return online(friend) == [[1]]

    wait_until(is_alone)


def drop_while_hidden(page, friend, meanwhile):
    set_hidden(page, True)
    until_only_the_friend_is_there(page, friend)
    meanwhile()
    friend.next("state")
    page.evaluate("dispatchEvent(new Event('offline'))")
    while online(friend) != [[0, 1]]:
        friend.next("presence")
    until_only_the_friend_is_there(page, friend)


def test_a_hidden_page_that_reconnects_starts_no_clock_and_a_live_table_keeps_the_screen_on(server, open_page):
    page = open_page(PHONE)
    page.add_init_script(WAKE_LOCKS)
    table = host(page, turn_seconds=50)
    friend = friend_at(server, table)
    drop_while_hidden(page, friend, friend.ready)
    assert (friend.state["round"], page.evaluate("locks")) == (0, 0)
    set_hidden(page, False)
    table.wait_for_deal()
    page.wait_for_function("() => locks === 1")
    set_hidden(page, True)
    page.wait_for_function("() => locks === 0")
    set_hidden(page, False)
    page.wait_for_function("() => locks === 1")

    friend.send("adjourn")
    table.button("Agree").click()
    friend.until(lambda state: state["adjourned"])
    page.wait_for_function("() => locks === 0")
    table.button("Resume").click()
    friend.until(lambda state: state["players"][0]["vote"] == "resume")
    drop_while_hidden(page, friend, lambda: friend.send("resume"))
    assert friend.state["adjourned"]
    set_hidden(page, False)
    assert friend.until(lambda state: not state["adjourned"])["deadline"] > friend.state["now"]


def test_a_page_whose_link_has_died_silently_starts_no_clock(server, open_page):
    page = open_page()
    cable = Cable(page)
    table = host(page, turn_seconds=50)
    friend = friend_at(server, table)
    cable.die(for_good=True)
    friend.ready()
    until_only_the_friend_is_there(page, friend)
    assert [friend.state["round"], *(player["ready"] for player in friend.state["players"])] == [0, True, True]
    cable.mend()
    page.reload()
    table.wait_for_deal()


def test_a_clock_set_back_and_a_dead_tunnel_change_nobodys_time(start_server, open_page, tmp_path):
    programs = StandIns(tmp_path, "cloudflared")
    site = start_server("--share", PATH=programs.path, command=[sys.executable, "-c", SET_BACK])
    duel = Duel(site, open_page(base_url=site.url), lambda match: match.turn == 1, turn_seconds=50).advance()
    page, friend = duel.page, duel.rival
    before = friend.state["now"]
    site.process.send_signal(signal.SIGUSR1)
    friend.until(lambda state: state["now"] < before and state["held_until"] is None)
    # The jump is measured from the last heartbeat, so the moment since then is given back too.
    assert 0 < friend.state["deadline"] - friend.state["now"] <= 50_000 + LONGEST_GAP

    friend.close()
    programs.crash()
    expect(page.locator("#new-address")).to_contain_text("Their clocks wait for up to half an hour.")
    expect(page.locator("#notice")).to_contain_text("The clock waits for players to return")
    expect(page.locator("#status [data-clock]")).to_have_text(re.compile(r"^0:[1-5]\d$"))
    wait_until(lambda: (state := duel.table.state())["held_until"] - state["now"] > 29 * 60_000)
    with Client(site, friend.code, friend.token) as back:
        assert (back.state["events"], back.state["held_until"]) == ([], None)
        expect(page.locator("#notice")).not_to_contain_text("The clock waits")
