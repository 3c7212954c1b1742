"""A newcomer takes a lesson, and goes on to a real match."""

from playwright.sync_api import expect

from tests.support.browser.chromium import PHONE, assert_accessible
from tests.support.browser.table import Table


def test_a_newcomer_is_coached_through_fives_and_into_a_real_match(open_page):
    page = open_page(PHONE, reduced_motion="reduce")
    page.goto("/")
    page.get_by_role("link", name="Learn in two minutes").click()
    page.get_by_role("button", name="Fives").click()
    table, coach = Table(page).wait_for_deal(), page.locator("#coach")
    expect(coach).to_contain_text("Open with 6-6")
    assert_accessible(page)
    table.play("6-6")
    expect(coach).to_contain_text("The count is 13. Play 6-4 to make it 5")
    table.play("6-4@6-6")
    expect(coach).to_contain_text("6-6 has a tile on each side, so it no longer counts")
    table.play("2-0@4-2")
    expect(coach).to_contain_text("0-0 makes 5, and 5-5 makes 10")
    table.play("0-0@2-0")
    expect(coach).to_contain_text("Play your last tile")
    table.play("5-5@5-1")

    expect(table.result).to_contain_text("What you have learnt")
    expect(table.sheet).not_to_contain_text("tampered")
    table.button("Play a real match").click()
    expect(page.locator("#bar h1")).to_have_text("Fives")
    assert table.wait_for_deal().state()["kind"] == "friendly"


def test_a_learner_answers_the_coach_rightly_and_wrongly_and_is_told_why(open_page):
    page = open_page(PHONE, reduced_motion="reduce")
    page.goto("/rules/partners")
    page.get_by_role("button", name="Lesson 2: Counting and passes").click()
    table, coach = Table(page).wait_for_deal(), page.locator("#coach")
    height = coach.bounding_box()["height"]
    for said, move in [
        ("the others hold the other 5", "6-6"),
        ("Only 6-4 fits", "6-4@6-5"),
        ("press Pass", "pass"),
        ("has passed on 4 and 6. Which move forces another pass?", "4-0@6-0"),
        ("Right! You left 4 and 6", "3-0@5-0"),
        ("Your partner has passed on 3 and 6.", "4-1@6-1"),
        ("4-3 on the 3 would have left 1 and 4. Count the tiles", "4-3@4-4"),
        ("You held every 4 that was left", "pass"),
    ]:
        expect(coach).to_contain_text(said)
        assert coach.bounding_box()["height"] == height
        table.play(move)
    expect(table.result).to_contain_text("The other pair won this round.")
    expect(table.button("Try once more")).to_be_visible()
