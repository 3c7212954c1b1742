"""The ways into a match, by clicking."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser.chromium import PHONE, assert_accessible
from tests.support.browser.duel import Duel, my_turn
from tests.support.browser.table import Table, host

ROOM = re.compile(r"/r/\w{6}$")
SMALL = {**PHONE, "viewport": {"width": 320, "height": 568}}
COVERED = """(nodes) => {
    const card = document.querySelector(".invitation").getBoundingClientRect();
    return nodes.filter((node) => {
        const box = node.getBoundingClientRect();
        return box.left < card.right && card.left < box.right && box.top < card.bottom && card.top < box.bottom;
    }).map((node) => node.outerHTML);
}"""


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()


def start(page, name, button, game="Fives"):
    page.goto("/")
    press(page, game, "radio")
    page.get_by_label("Your name").fill(name)
    press(page, button)
    return page


def invite(page, name):
    expect(start(page, name, "Invite a friend")).to_have_url(ROOM)
    return page


def profile_of(page):
    return "/players/" + page.locator('meta[name="player"]').get_attribute("content")


def choose(page, label, option):
    page.get_by_label(label).select_option(label=option)
    expect(page.locator("form[aria-busy]")).to_have_count(0)


def challenge(page, rival, name="Ada"):
    page.goto(rival)
    press(page, "Challenge", "link")
    if name:
        page.get_by_label("Your name").fill(name)
    choose(page, "Clock", "60 seconds a turn")
    press(page, "Send the challenge")
    expect(page).to_have_url(ROOM)


def test_one_click_plays_the_computer(open_page):
    page = open_page(PHONE)
    page.goto("/")
    press(page, "Expert")
    assert [seat["bot"] for seat in Table(page).wait_for_deal().state()["players"]] == [None, "expert"]


@pytest.mark.parametrize(("size", "lowest"), [(PHONE, "Invite a friend"), (SMALL, "Master")], ids=["phone", "small"])
def test_a_newcomer_has_a_friends_table_from_the_first_screen(open_page, size, lowest):
    page = open_page(size)
    page.goto("/")
    buttons = [page.get_by_role("button", name=name, exact=True) for name in ("Go", "Easy", lowest)]
    for control in (page.get_by_label("Have a code?"), *buttons):
        expect(control).to_be_in_viewport(ratio=1)
    page.get_by_label("Your name").fill("Ada")
    page.keyboard.press("Enter")
    expect(page).to_have_url(ROOM)
    assert [seat["bot"] for seat in Table(page).state()["players"]] == [None, None]


def test_a_typed_code_leads_to_the_invitation(open_page):
    owner, friend = invite(open_page(), "Ada"), open_page(PHONE)
    friend.goto("/")
    friend.get_by_label("Have a code?").fill(" ".join(Table(owner).code.lower()))
    press(friend, "Go")
    expect(friend).to_have_url(owner.url)


def test_a_tab_from_before_becoming_a_guest_still_works(open_page):
    older = open_page()
    older.goto("/")
    invite(older.context.new_page(), "Ada")
    press(older, "Easy")
    expect(older).to_have_url(ROOM)


def test_two_strangers_are_paired_and_one_who_left_is_not(open_page):
    gone = start(open_page(SMALL), "Gone", "Find an opponent", "Draw")
    expect(gone.get_by_role("button", name="Master")).to_be_in_viewport(ratio=1)
    assert_accessible(gone)
    press(gone, "Stop looking", "link")
    expect(gone.get_by_role("button", name="Invite a friend")).to_be_visible()

    ada = start(open_page(PHONE), "Ada", "Find an opponent", "Draw")
    expect(ada.get_by_text("Nobody else is waiting")).to_be_visible()
    bob = start(open_page(), "Bob", "Find an opponent", "Draw")
    state = Table(ada).wait_for_deal().state()
    assert Table(bob).wait_for_deal().code == state["code"]
    assert ([seat["name"] for seat in state["players"]], state["turn_seconds"]) == (["Ada", "Bob"], 30)


@pytest.mark.parametrize("where", ["/rules/fives", "his own room"])
def test_a_challenge_arrives_on_any_page_and_is_accepted(open_page, where):
    bob, ada = invite(open_page(PHONE), "Bob"), open_page()
    if where.startswith("/"):
        bob.goto(where)
    challenge(ada, profile_of(bob), "<b>Ada</b>")
    expect(bob.locator("#invitations")).to_contain_text("<b>Ada</b> challenges you")
    expect(bob.locator("#invitations")).to_contain_text("60 seconds a turn")
    assert_accessible(bob)
    press(bob, "Accept")
    expect(bob).to_have_url(ada.url)
    assert Table(bob).wait_for_deal().state()["seat"] == 1


@pytest.mark.parametrize("size", [(390, 844), (844, 390), (1440, 900)])
def test_a_challenge_leaves_the_table_usable_and_the_challenger_informed(open_page, size):
    screen = {"viewport": dict(zip(("width", "height"), size, strict=True))}
    bob, ada = (
        host(open_page(screen, reduced_motion="reduce"), name="Bob", bots=["medium"]).wait_for_deal(),
        open_page(),
    )
    challenge(ada, profile_of(bob.page))
    expect(ada.locator("#next-step")).to_contain_text("Waiting for Bob.")
    expect(bob.page.locator(".invitation")).to_be_visible()
    assert bob.page.locator("#bar .tool:visible, .seat, #hand button").evaluate_all(COVERED) == []
    press(bob.page, "Decline")
    expect(ada.locator("#result")).to_contain_text("Bob did not accept the invitation.")


def test_a_challenge_comes_on_the_tables_one_socket_and_yields_to_a_running_clock(open_page, server):
    page, sockets, questions = open_page(PHONE), [], []
    page.on("websocket", lambda socket: sockets.append(socket.url))
    page.on("dialog", lambda dialog: (questions.append(dialog.message), dialog.dismiss()))
    duel = Duel(server, page, my_turn, turn_seconds=120).advance()
    challenge(open_page(), profile_of(page))
    expect(page.locator(".invitation")).to_be_attached()
    expect(page.locator(".invitation")).to_be_hidden()
    duel.wanted = lambda match: not my_turn(match)
    duel.advance()
    press(page, "Accept")
    assert questions == ["Leave this table? The match goes on, and your clock keeps running."]
    assert (page.url.endswith(duel.table.code), [url for url in sockets if duel.table.code not in url]) == (True, [])


def test_a_guest_signs_up_from_the_table_and_comes_back_to_it(open_page):
    table = host(open_page(PHONE), name="Signa", bots=["medium"]).wait_for_deal()
    page, room, tiles = table.page, table.page.url, table.tiles()
    table.menu("Preferences", "More options")
    press(page, "Sign up", "link")
    page.get_by_label("Password").fill("a long way round")
    press(page, "Create my account")
    expect(page).to_have_url(room)
    assert table.wait_for_deal().tiles() == tiles
    assert table.state()["players"][0]["guest"] is False
    table.menu("Preferences", "More options")
    expect(page.get_by_role("link", name="Sign up")).to_have_count(0)


def test_a_challenge_can_be_declined_withdrawn_or_put_off(open_page):
    bob, ada = invite(open_page(), "Bob"), open_page()
    bob.goto("/history")
    card = bob.locator(".invitation")

    challenge(ada, profile_of(bob))
    ada.goto("/")
    expect(ada.locator(".mine")).to_contain_text("Waiting for Bob")
    press(bob, "Decline")
    expect(ada.locator(".mine")).to_be_hidden()
    expect(bob).to_have_url(re.compile("/history$"))
    expect(ada.locator(".invitation")).to_contain_text("Bob said no to your invitation")
    ada.reload()
    expect(ada.locator(".invitation")).to_be_visible()
    assert ada.locator(".site-header a, main a, main button").evaluate_all(COVERED) == []
    challenge(open_page(), profile_of(ada), "Cy")
    expect(ada.locator(".invitation")).to_have_count(2)
    expect(ada.locator(".invitation:visible")).to_contain_text("Cy challenges you")
    press(ada, "Decline")
    with ada.expect_response(re.compile("/seen$")):
        press(ada, "OK")
    assert "declined" not in ada.request.get("/invitations").text()

    challenge(ada, profile_of(bob), name=None)
    expect(card).to_be_visible()
    ada.goto("/")
    press(ada, "Close")
    press(ada, "Close the table")
    expect(card).to_have_count(0)

    challenge(ada, profile_of(bob), name=None)
    press(bob, "Later")
    with bob.expect_response(re.compile("/invitations\\?")):
        bob.goto("/")
    expect(bob.locator(".mine")).to_contain_text("You are invited")
    expect(card).to_have_count(0)


def test_blocking_from_a_profile_stops_challenges_until_it_is_lifted(open_page):
    ada, eve = invite(open_page(), "Ada"), invite(open_page(), "Eve")
    ada.goto(profile_of(eve))
    press(ada, "Block this player")
    expect(ada.get_by_text("You have blocked this player.")).to_be_visible()
    eve.goto(f"{profile_of(ada)}/challenge")
    press(eve, "Send the challenge")
    expect(eve.get_by_role("alert")).to_have_text("That player is not available.")
    press(ada, "Unblock")
    expect(ada.get_by_role("link", name="Challenge")).to_be_visible()


def test_the_lobby_follows_a_public_room_and_outlives_a_restart(open_page, start_server):
    server = start_server()
    watcher, owner, friend = (open_page(base_url=server.url) for _ in range(3))
    watcher.goto("/")
    watcher.get_by_label("Your name").fill("Half typed")
    server.stop()
    server.start()

    owner.goto("/")
    press(owner, "More options", "link")
    owner.get_by_label("Anyone").check()
    owner.get_by_label("Your name").fill("Ada")
    press(owner, "Open the table")
    open_rooms, playing = (watcher.get_by_role("region", name=name) for name in ("Tables to join", "Being played"))
    expect(open_rooms).to_contain_text("Ada")

    Table(friend).join(owner.url, "Bob").wait_for_deal()
    expect(open_rooms).to_be_hidden()
    expect(playing).to_contain_text("Bob")
    expect(watcher.get_by_label("Your name")).to_be_focused()
    expect(watcher.get_by_label("Your name")).to_have_value("Half typed")
    playing.get_by_role("link").click()
    expect(watcher).to_have_url(owner.url)


def test_rooms_come_and_go_with_no_fetch_and_leave_the_focus_alone(open_page, start_server):
    server = start_server()
    page, fetched = open_page(PHONE, base_url=server.url, locale="es"), []
    page.on("request", lambda request: f"{server.url}/lobby" in request.url and fetched.append(request.url))
    page.goto("/")
    rows, card = page.locator("#open-rooms a"), page.locator("#open-card")
    expect(card).to_be_hidden()

    def open_room(name, seats):
        return server.api("rooms", {"variant": "draw", "seats": seats, "public": True}, server.guest(name))["code"]

    first = open_room("<i>Ada</i>", 3)
    expect(rows).to_contain_text(["<i>Ada</i>"])
    expect(card).to_be_visible()
    rows.focus()
    second = open_room("Bob", 2)
    server.api(f"rooms/{first}/join", {}, server.guest("Eve"))
    expect(rows).to_contain_text(["Bob", "Eve"])
    expect(rows.last).to_be_focused()
    for code in (first, second):
        server.api(f"rooms/{code}/join", {}, server.guest())
    expect(rows).to_have_count(0)
    expect(card).to_be_hidden()
    assert fetched == []


def test_the_home_page_follows_a_match_and_one_double_tap_opens_one_more(open_page):
    page, rival = open_page(PHONE), open_page()
    table = Table(invite(page, "Ada"))
    Table(rival).join(page.url, "Bob").wait_for_deal()
    code = table.wait_for_deal().code
    page.clock.install()
    page.goto("/")
    expect(page.locator(".match")).to_contain_text("0–0")
    expect(page.locator(".match time")).to_have_text("just now")
    page.clock.fast_forward("05:30")
    expect(page.locator(".match time")).to_have_text("5 minutes ago")
    assert_accessible(page)

    page.get_by_role("button", name="New match with Bob").dblclick()
    expect(page).to_have_url(ROOM)
    assert not page.url.endswith(code)
    page.goto("/")
    expect(page.locator(".match")).to_have_count(2)
    expect(page.locator("#my-people")).to_contain_text("Go to the table")
    press(rival, "Decline")
    expect(page.locator(".match")).to_have_count(1)
    expect(page.get_by_role("button", name="New match with Bob")).to_be_visible()


def test_a_long_list_unfolds_into_the_page_and_stays_so_as_it_changes(open_page):
    page = invite(open_page(PHONE), "Ada")
    other_tab = page.context.new_page()

    def open_another():
        other_tab.goto("/")
        press(other_tab, "Invite a friend")
        expect(other_tab).to_have_url(ROOM)

    page.goto("/")
    for count in (2, 3, 4):
        open_another()
        expect(page.locator(".match:visible")).to_have_count(count)
    expect(page.get_by_role("button", name="Show all")).to_have_count(0)
    open_another()
    expect(page.locator(".match")).to_have_count(5)
    expect(page.locator(".match:visible")).to_have_count(4)
    press(page, "Show all")
    expect(page.locator(".match a").last).to_be_focused()
    open_another()
    expect(page.locator(".match:visible")).to_have_count(6)
    assert page.locator("#my-matches .rooms").evaluate("(list) => list.scrollHeight === list.clientHeight")
    press(page, "Show fewer")
    expect(page.locator(".match:visible")).to_have_count(4)


def test_a_tab_from_before_becoming_a_guest_catches_up_when_it_is_shown(open_page):
    older = open_page()
    older.goto("/")
    invite(older.context.new_page(), "Ada")
    older.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(older.locator(".mine")).to_contain_text("Nobody has joined yet")
    expect(older.locator(".menu summary")).to_have_text("Ada")


def test_the_room_form_offers_only_what_fits_and_remembers(open_page):
    page = open_page(PHONE)
    page.goto("/")
    press(page, "Block", "radio")
    page.get_by_label("Your name").fill("Ada")
    press(page, "More options", "link")
    page.locator("#house-rules summary").click()
    hand = page.get_by_label("Tiles in a hand")
    choose(page, "Tiles in a hand", "10")
    expect(page.locator(".stakes")).to_contain_text("Block, house rules")

    press(page, "4", "radio")
    expect(hand.locator("option")).to_have_text(["3", "4", "5", "6", "7 (standard)"])
    expect(hand).to_have_value("")
    expect(page.get_by_role("radio", name="4")).to_be_focused()
    choose(page, "Play as partners", "Yes")
    choose(page, "Bots", "3")
    page.get_by_label("Points to win").fill("150")
    assert_accessible(page)
    press(page, "Open the table")
    state = Table(page).wait_for_deal().state()
    assert (state["options"]["teams"], state["options"]["target"], state["players"][0]["name"]) == (True, 150, "Ada")

    page.goto("/new")
    expect(page.get_by_label("Points to win")).to_have_value("150")
    press(page, "Back to the standard rules")
    expect(page.locator(".stakes strong")).to_have_text("Block")
    choose(page, "Game", "Mexican Train")
    expect(page.get_by_role("group", name="Seats").get_by_role("radio")).to_have_count(7)
    expect(page.get_by_label("First engine")).to_be_visible()


def test_a_list_too_long_for_the_home_page_unfolds_to_a_link_to_it_all(open_page):
    page = invite(open_page(PHONE), "Ada")
    for _ in range(11):
        Table(page).api("rooms", {"variant": "draw"})
    page.goto("/")
    expect(page.locator("#all-matches")).to_be_hidden()
    press(page, "Show more")
    expect(page.locator(".match:visible")).to_have_count(10)
    page.get_by_role("link", name="See all 12 matches").click()
    expect(page.locator(".match:visible")).to_have_count(12)
