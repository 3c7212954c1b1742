"""Finding one's own game, keeping its rules, and looking for opponents with a friend, by clicking."""

import re

from playwright.sync_api import expect

from tests.lobby.browser.test_lobby import choose, press, start
from tests.support.browser.chromium import PHONE, assert_accessible
from tests.support.browser.table import Table
from tests.support.site_socket import ask, site_socket
from tests.support.waiting import wait_until


def test_the_questions_find_a_game_with_no_script_and_it_is_remembered(open_page):
    page = open_page(PHONE, java_script_enabled=False)
    page.goto("/")
    press(page, "All games", "link")
    for link in ("Which game do we play at home?", "Two against two", "add up the pips", "play to 200", "Yes"):
        page.get_by_role("link", name=link).click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Partners, Dominican")
    press(page, "Play this game", "link")
    press(page, "Easy")
    expect(page).to_have_title(re.compile("Partners, Dominican"))
    page.goto("/")
    expect(page.get_by_role("radio", name="Partners, Dominican")).to_be_checked()


def test_house_rules_are_saved_and_a_friend_opens_a_room_from_their_link(open_page):
    page, friend = open_page(PHONE), open_page()
    page.goto("/new?game=chicken_foot")
    page.locator("#house-rules summary").click()
    choose(page, "Tiles on the engine", "6")
    press(page, "Save or share these rules")
    page.get_by_label("A name for these rules").fill("Gran’s")
    page.keyboard.press("Enter")
    press(page, "Copy link")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert_accessible(page)

    friend.goto(page.get_by_label("Link to send").input_value())
    expect(friend.get_by_role("region", name="Gran’s")).to_contain_text("Tiles on the engine6")
    expect(friend.get_by_role("button", name="Open the table")).to_be_in_viewport(ratio=1)
    friend.get_by_label("Your name").fill("Bob")
    friend.keyboard.press("Enter")
    expect(friend.locator("#room")).to_be_attached()
    assert Table(friend).state()["options"]["toes"] == 6
    expect(friend).to_have_title(re.compile("Gran’s"))

    page.goto("/new")
    choose(page, "Game", "Gran’s")
    choose(page, "Clock", "60 seconds a turn")
    expect(page.locator(".stakes strong")).to_have_text("“Gran’s”")
    page.locator("#house-rules summary").click()
    choose(page, "The double blank counts", "25 points")
    expect(page.locator(".stakes strong")).to_have_text("Chicken Foot, house rules")

    page.goto("/clubs")
    page.get_by_label("Which game do you play?").select_option("mexican_train")
    page.get_by_role("combobox", name="Which kind").select_option("train_box")
    page.locator("[name=club]").fill("Sundays")
    page.get_by_label("Your name").fill("Ada")
    page.keyboard.press("Enter")
    expect(page.locator("#saved-rules")).to_contain_text("Mexican Train, as in the box")


def test_two_friends_pair_up_cancel_and_then_meet_two_strangers(open_page, server):
    ada, bob = start(open_page(PHONE), "Ada", "Find an opponent", "Partners"), open_page()
    press(ada, "A friend: give me a link to send")
    expect(ada.get_by_text("The search begins when")).to_be_visible()
    assert_accessible(ada)
    bob.goto(ada.get_by_label("Link to send").input_value())
    bob.get_by_label("Your name").fill("Bob")
    press(bob, "Play as their partner")
    expect(ada.get_by_text("Your partner is Bob")).to_be_visible()
    press(bob, "Stop looking, for both of us")

    press(ada, "Look for another partner")
    press(ada, "A friend: give me a link to send")
    bob.goto(ada.get_by_label("Link to send").input_value())
    press(bob, "Play as their partner")
    with site_socket(server, server.guest("Cy")) as cy, site_socket(server, server.guest("Di")) as di:
        code = wait_until(lambda: [ask(one, type="seek", game="partners").get("code") for one in (cy, di)][-1])
    for page in (ada, bob):
        expect(page).to_have_url(f"/r/{code}")
    names = [seat["name"] for seat in Table(ada).state()["players"]]
    assert {"Ada", "Bob"} in ({*names[0::2]}, {*names[1::2]})
