"""The room form says what it changed, and never describes choices that are no longer on it."""

import pytest
from playwright.sync_api import expect

from tests.support.browsers import PHONE, assert_accessible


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
