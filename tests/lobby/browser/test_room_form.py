"""The room form says what it changed, and never describes choices that are no longer on it."""

import pytest
from playwright.sync_api import expect

from tests.lobby.browser.test_lobby import choose, press
from tests.support.browser.chromium import PHONE, assert_accessible
from tests.support.browser.table import Table


@pytest.fixture
def page(open_page):
    page = open_page(PHONE)
    page.goto("/new?game=fives")
    page.locator("#house-rules summary").click()
    return page


def test_choices_follow_to_another_game_or_are_named(page):
    page.get_by_label("Points to win").fill("40")
    page.get_by_label("Tiles in a hand").select_option("6")
    page.get_by_label("Game", exact=True).select_option("draw")
    expect(page.locator(".stakes strong")).to_have_text("Draw, house rules")
    expect(page.get_by_label("Points to win")).to_have_value("40")

    page.get_by_label("Game", exact=True).select_option("mexican_train")
    expect(page.get_by_text("“Points to win” does not apply")).to_be_in_viewport(ratio=1)
    expect(page.get_by_label("Tiles in a hand")).to_have_value("6")
    assert_accessible(page)


def test_the_summary_follows_a_length_while_it_is_typed(page):
    length = page.get_by_label("Points to win")
    length.press_sequentially("1")
    expect(page.locator("#length-error")).to_contain_text("from 5 to 1000")
    expect(page.locator(".stakes")).not_to_contain_text("Fives")
    page.keyboard.type("50")
    expect(page.locator(".stakes strong")).to_have_text("Fives, house rules")
    expect(length).to_have_value("150")
    expect(page.locator("#length-error")).to_be_hidden()


def test_the_summary_is_withdrawn_while_the_site_cannot_be_reached(page):
    page.context.set_offline(True)
    page.get_by_label("Game", exact=True).select_option("block")
    expect(page.locator(".stakes")).to_have_text("These choices could not be checked. Trying again…")
    page.context.set_offline(False)
    expect(page.locator(".stakes strong")).to_have_text("Block")


def test_saving_and_going_back_keep_every_choice(page):
    def expect_my_choices(game="block"):
        expect(page.get_by_label("Game", exact=True)).to_have_value(game)
        expect(page.get_by_label("Tiles in a hand")).to_have_value("6")
        expect(page.get_by_label("Bots")).to_have_value("1")
        expect(page.get_by_label("Their level")).to_have_value("expert")
        expect(page.get_by_label("Anyone")).to_be_checked()

    choose(page, "Game", "Block")
    choose(page, "Tiles in a hand", "6")
    choose(page, "Bots", "1")
    choose(page, "Their level", "Expert")
    page.get_by_label("Anyone").check()
    press(page, "Save or share these rules")
    expect(page.locator("form.card")).to_contain_text("Their levelExpertWho can joinAnyone")
    page.go_back()
    expect_my_choices()
    press(page, "Save or share these rules")
    press(page, "Back to the rules", "link")
    expect_my_choices()
    press(page, "Save or share these rules")
    page.get_by_label("A name for these rules").fill("Ours")
    page.keyboard.press("Enter")
    press(page, "Play or change", "link")
    expect_my_choices("named")


def test_a_shared_links_card_shows_only_while_the_form_has_its_rules(open_page):
    page = open_page(PHONE)
    page.goto("/new?preset=fives&hand=6&title=Ours")
    card = page.get_by_role("region", name="Ours")
    expect(card).to_be_visible()
    choose(page, "Clock", "60 seconds a turn")
    expect(card).to_be_hidden()
    choose(page, "Clock", "No clock")
    expect(card).to_be_visible()
    choose(page, "Game", "Draw")
    expect(card).to_be_hidden()


def test_the_home_page_offers_the_last_house_rules_beside_the_standard_ones(page):
    choose(page, "Tiles in a hand", "6")
    page.get_by_label("Your name").fill("Ada")
    press(page, "Open the table")
    expect(page.locator("#bar h1")).to_have_text("Fives, house rules")
    page.goto("/")
    expect(page.get_by_role("radio", name="Fives, house rules")).to_be_checked()
    expect(page.locator("#house-rules")).to_have_text("Tiles in a hand: 6 · 2 players · No clock")
    assert_accessible(page)
    press(page, "Invite a friend")
    expect(page.locator("#bar h1")).to_have_text("Fives, house rules")
    assert Table(page).state()["options"]["hand"] == 6

    page.goto("/")
    page.get_by_role("radio", name="Fives", exact=True).check()
    expect(page.locator("#house-rules")).to_be_hidden()
    press(page, "Invite a friend")
    expect(page.locator("#bar h1")).to_have_text("Fives")
