"""People who look away, arrive late and change their minds, each in a browser of their own."""

import re
import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from games.base import clock
from tests.support.browser.chromium import PHONE, assert_accessible
from tests.support.browser.table import Table, guest, host, play_round, set_hidden

SHORT = {"rounds": 2, "hand": 3}
SIDEWAYS = {**PHONE, "viewport": {"width": 740, "height": 360}}


def joined(open_page, table, name):
    return Table(open_page(PHONE), touch=True).join(table.page.url, name)


def notice(table):
    return table.page.locator("#notice")


def ask_for_seat(page, url, name):
    page.goto(url)
    late = Table(page, touch=True)
    late.press(notice(late).get_by_role("button", name="Ask for a seat"))
    page.locator("#ask-name").fill(name)
    assert_accessible(page)
    late.press("#ask-to-join button")
    expect(notice(late)).to_contain_text("You have asked for a seat. Waiting for Ada.")
    return late


def test_a_host_who_left_to_send_the_link_is_called_back_and_loses_nothing(open_page):
    ada = host(open_page(), turn_seconds=15, public=True)
    url = ada.page.url
    expect(ada.page.locator("#stakes")).to_have_text("Friendly", use_inner_text=True)
    ada.page.locator("#stakes summary").press("Enter")
    expect(ada.page.locator("#stakes").get_by_text("that needs an account for every player")).to_be_visible()
    ada.page.wait_for_selector("#room[data-link=online]")
    ada.page.goto("/rules")
    ben = Table(open_page(PHONE), touch=True)
    ben.page.goto("/")
    expect(ben.page.locator(f"#open-{url[-6:]}")).to_contain_text("host is away")
    ben.join(url, "Ben")
    expect(ben.page.locator("#next-step")).to_contain_text("Waiting for Ada to come to the table.")
    expect(ada.page.locator("#invitations")).to_contain_text("Your table is waiting for you")
    expect(ada.page).to_have_title(re.compile("^● Your table is waiting"))
    assert_accessible(ada.page)
    ada.page.get_by_role("link", name="Go to the table").click()
    for table in (ada, ben):
        table.wait_for_deal()
    assert [player["timeouts"] for player in ada.state()["players"]] == [0, 0]


def test_a_clock_does_not_start_behind_another_tab(open_page):
    ada = host(open_page(), turn_seconds=15)
    ada.page.wait_for_selector("#room[data-link=online]")
    set_hidden(ada.page, True)
    ben = joined(open_page, ada, "Ben")
    expect(ben.page.locator("#next-step")).to_contain_text("Waiting for Ada to come to the table.")
    expect(ada.page).to_have_title(re.compile("^● Your table is waiting"))
    set_hidden(ada.page, False)
    ben.wait_for_deal()


def skip_the_wait(server, code):
    """Bring the room's deadline, which must be at most half a minute off, forward to now."""
    now = clock.now()
    sooner = "UPDATE games_room SET deadline = ?, rev = rev + 1 WHERE code = ? AND deadline <= ?"
    with closing(sqlite3.connect(next(server.data_dir.glob("*.sqlite3")), timeout=30)) as database, database:
        assert database.execute(sooner, [now, code, now + 30 * clock.SECOND]).rowcount == 1


def test_whoever_is_stood_up_goes_back_to_the_queue_and_is_told_why(server, open_page):
    ada, ben = (guest(open_page(), name) for name in ("Ada", "Ben"))
    ben.page.route_web_socket("**/ws/v1/rooms/*", lambda socket: None)
    for table in (ada, ben):
        table.page.goto("/pairing/block")
    expect(ada.page.locator("#next-step")).to_contain_text("Waiting for Ben to come to the table.")
    expect(ada.button("Remove")).to_have_count(0)
    skip_the_wait(server, ada.code)
    expect(ada.page.locator("#stood-up")).to_be_visible()
    expect(ada.page).to_have_url(re.compile("/pairing/block$"))


def test_the_host_arranges_the_table_under_one_link_and_hands_it_over(open_page):
    ada = host(open_page(), seats=3)
    url = ada.page.url
    ben, cy = (joined(open_page, ada, name) for name in ("Ben", "Cy"))
    ben.page.locator('[data-panel="chat"]').tap()
    ben.page.locator("#chat-text").fill("half a thought")
    ada.page.get_by_role("link", name="Change the game").click()
    ada.page.locator("#field-preset").select_option("partners")
    expect(ada.page.locator(".stakes")).to_contain_text("Partners")
    ada.press(ada.button("Save the changes"))
    expect(ben.page.locator("#bar h1")).to_have_text("Partners")
    expect(ben.page.locator("#chat-text")).to_have_value("half a thought")
    ada.press(ada.button("Swap two seats"))
    for seat in (1, 2):
        ada.press(f'#chairs [data-seat="{seat}"] button')
    expect(cy.page.locator('#chairs [data-seat="2"]')).to_contain_text("Ben")
    ada.press(ada.button("Leave, and let Cy host"))
    ada.press("#confirm-yes")
    expect(ben.page.locator('#chairs [data-seat="1"]')).to_contain_text("Host")
    expect(cy.button("Add a bot").or_(cy.page.locator("#chairs summary")).first).to_be_visible()
    expect(ada.page.locator("#join")).to_contain_text("Cy invites you")
    assert {table.page.url for table in (ada, ben, cy)} == {url}


def test_a_double_tap_removes_nobody_and_removing_bars_only_on_saying_so(open_page):
    ada = host(open_page(), seats=3)
    ben = joined(open_page, ada, "Ben")
    ada.button("Remove").dblclick()
    expect(ada.page.locator("#confirm")).to_be_visible()
    assert ada.state()["players"][1]["name"] == "Ben"
    ada.press(ada.page.locator("#confirm-yes"))
    expect(notice(ben)).to_contain_text("You no longer have a seat at this table.")
    ben.press("#join button")
    expect(ada.page.locator('#chairs [data-seat="1"]')).to_contain_text("Ben")
    ada.press(ada.button("Remove"))
    ada.press(ada.button("Remove, and keep them out"))
    expect(notice(ben)).to_contain_text("but you may watch")
    expect(ben.page.locator("#join")).to_be_hidden()


def test_a_phone_on_its_side_has_room_for_a_notice_and_a_menu_that_opens(open_page):
    ada = host(open_page(SIDEWAYS), "mexican_train", touch=True)
    ben = joined(open_page, ada, "Ben").wait_for_deal()
    hand = ada.wait_for_deal().page.locator("#hand").bounding_box()
    ben.vote("Ask to pause the match")
    expect(notice(ada)).to_contain_text("Ben asks to pause")
    assert ada.page.locator("#hand").bounding_box() == hand
    ada.menu("Resign")
    ada.press("#confirm-yes")
    expect(ada.result).to_be_visible()


def test_a_notice_keeps_clear_of_the_sheet_of_a_phone_on_its_side(open_page):
    ada = host(open_page(SIDEWAYS), "draw", touch=True, options=SHORT)
    ben = joined(open_page, ada, "Ben").wait_for_deal()
    play_round([ada, ben])
    ben.vote("Ask to pause the match")
    expect(notice(ada)).to_contain_text("Ben asks to pause")
    asked, body = (ada.page.locator(part).bounding_box() for part in ("#notice", "#sheet-body"))
    assert asked["y"] + asked["height"] <= body["y"] + 1 or asked["x"] + asked["width"] <= body["x"]


def test_a_third_relative_gets_a_seat_at_a_train_for_two(open_page):
    ada = host(open_page(), "mexican_train")
    url = ada.page.url
    ben = joined(open_page, ada, "Ben").wait_for_deal()
    cy = ask_for_seat(open_page(PHONE), url, "Cy")
    expect(notice(ada)).to_contain_text("Cy wants to play too.")
    expect(notice(ben)).to_be_empty()
    ada.press(ada.button("Start again"))
    ada.press("#confirm-yes")
    ada.press(ada.button("Start"))
    for table in (ada, ben, cy):
        expect(table.wait_for_deal().page.locator(".seat")).to_have_count(3)
    fourth = open_page()
    fourth.goto(url)
    assert fourth.url == ada.page.url


def test_a_latecomer_takes_a_bots_seat_between_rounds(open_page):
    ada = host(open_page(), "draw", bots=["medium"], options=SHORT).wait_for_deal()
    ben = ask_for_seat(open_page(PHONE), ada.page.url, "Ben")
    ada.press(ada.button("Give them a seat"))
    expect(notice(ben)).to_contain_text("you will sit down when this round ends")
    play_round([ada])
    for table in (ada, ben):
        table.go_on()
    expect(ben.wait_for_deal().page.locator("#seats [data-mine]")).to_contain_text("Ben")
    expect(ada.page.locator("#progress")).to_contain_text("Round 2")


def test_the_table_vouches_for_a_seat_and_its_own_cookie_takes_it_back(start_server, open_page):
    site = start_server()
    ada = host(open_page(base_url=site.url), "draw", options={"rounds": 3, "hand": 3})
    ben, url = joined(open_page, ada, "Ben").wait_for_deal(), ada.page.url
    ben.page.goto(f"{site.url}/rules")
    window = Table(open_page(PHONE, base_url=site.url), touch=True)
    window.page.goto(url)

    def ask(has_owner):
        window.press(window.button("Been here before?"))
        window.press(window.page.get_by_role("button", name="Ben"))
        if has_owner:
            window.press(window.button("Ask the table instead"))
        expect(notice(window)).to_contain_text("Tell the table your number")
        number = re.search(r"\d{4}", notice(window).inner_text())[0]
        expect(notice(ada)).to_contain_text(f"says they are Ben. Their number is {number}.")

    ask(has_owner=False)
    ada.press(ada.button("No"))
    expect(ada.page.locator("#confirm-title")).to_contain_text("They can ask again later.")
    ada.press("#confirm-yes")
    expect(notice(window)).to_contain_text("The table said no.")
    owner = open_page()
    owner.goto(re.search(r"http\S+/owner/\S+", site.log)[0])
    owner.get_by_label("Your name").fill("Olive")
    owner.get_by_role("button", name="Make me an owner").click()
    expect(owner.get_by_text("You are now an owner of this site.")).to_be_visible()
    ask(has_owner=True)
    ada.press(notice(ada).get_by_role("button", name="Yes, it’s them"))
    ada.press("#confirm-yes")
    expect(notice(window)).to_contain_text("you will sit down when this round ends")
    expect(window.hand).to_have_count(0)
    play_round([ada])
    for table in (ada, window):
        table.go_on()
    assert window.wait_for_deal().state()["uncounted"] == "vouched"

    expect(ben.page.locator("#invitations")).to_contain_text("The table gave your seat to someone")
    ben.press(ben.page.get_by_role("link", name="Go to the table"))
    expect(notice(ben)).to_contain_text("The table gave your seat to someone")
    ben.press(ben.button("Take my seat back"))
    ben.wait_for_deal()
    expect(notice(window)).to_contain_text("You no longer have a seat at this table.")
    expect(window.hand).to_have_count(0)


def test_a_family_says_no_adjourns_resumes_and_finishes(open_page):
    ada = host(open_page(), "draw", seed=1, options={"rounds": 5, "hand": 3}, turn_seconds=600)
    ben = joined(open_page, ada, "Ben").wait_for_deal()
    ada.vote("Ask to call off the match")
    ben.press(ben.button("No"))
    expect(notice(ada)).to_contain_text("Ben said no to calling off the match.")
    play_round([ada, ben])
    assert len(set(ada.state()["scores"])) == 2, "finishing early needs someone ahead"
    ada.vote("Ask to pause the match")
    ben.press(ben.button("Agree"))
    expect(notice(ada)).to_contain_text("The match is paused")
    assert_accessible(ada.page)
    url = ben.page.url
    ben.page.goto("/")
    expect(ben.page.locator(".mine")).to_contain_text("Paused")
    ada.press(ada.button("Resume"))
    ben.press(ben.page.get_by_role("link", name="Go to the table"))
    ben.press(ben.button("Agree"))
    expect(notice(ada)).to_be_empty()
    assert (ben.page.url, ben.state()["adjourned"]) == (url, False)
    ben.vote("Ask to finish on these scores")
    ada.press(ada.button("Agree"))
    ada.press("#confirm-yes")
    expect(ben.result).to_contain_text("The table agreed to finish on these scores.")
    expect(ben.result).to_contain_text("It is not rated, because it has house rules.")
    ben.press(ben.result.get_by_role("link", name="Leaderboard"))
    expect(ben.page.locator(".me")).to_contain_text("Ben")


def test_a_rematch_is_declined_and_then_offered_with_other_rules(open_page):
    ada = host(open_page())
    url = ada.page.url
    ben = joined(open_page, ada, "Ben").wait_for_deal()
    ben.menu("Resign")
    ben.press("#confirm-yes")
    ada.press(ada.button("Rematch"))
    expect(ada.page.locator("#chairs")).to_contain_text("Kept for Ben")
    ben.press(ben.button("Decline"))
    expect(ada.result).to_contain_text("Ben did not accept the invitation.")
    expect(ben.page.locator("#sheet-actions")).not_to_contain_text("wants a rematch")
    ada.page.get_by_role("link", name="Back to the last match").click()
    expect(ada.page).to_have_url(url)
    expect(ada.page.locator("#sheet-actions")).to_contain_text("Ben declined the rematch.")
    ada.page.get_by_role("link", name="Change the rules").click()
    ada.page.locator("#field-preset").select_option("draw")
    expect(ada.page.locator(".stakes")).to_contain_text("Draw")
    ada.press(ada.button("Offer the rematch"))
    expect(ada.page.locator("#series")).to_contain_text("In this series: 1 win for Ada.")
    ben.press(ben.page.get_by_role("link", name="See the rules"))
    ben.press("#join button")
    expect(ben.wait_for_deal().page.locator("#bar h1")).to_have_text("Draw")


def test_a_challenge_offers_block(open_page):
    ada, pest = (guest(open_page(), name) for name in ("Ada", "Pest"))
    ada.page.goto("/rules")
    public_id = ada.page.locator('meta[name="player"]').get_attribute("content")
    pest.page.goto(f"/players/{public_id}/challenge")
    pest.press(pest.button("Send the challenge"))
    ada.press(ada.button("Decline, and block this player"))
    expect(pest.result).to_contain_text("This table is closed")
    ada.page.goto("/account")
    expect(ada.page.locator("main")).to_contain_text("Pest")
