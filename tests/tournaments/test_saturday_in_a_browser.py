"""A club's Saturday at real tables, run from a phone."""

import re

from playwright.sync_api import expect

from tests.support.browser.chromium import PHONE, assert_accessible
from tests.support.browser.overflow import small_print

PASTED = """Saturday, who is coming:
1. Zoe Park
2. Álvaro Ruiz
3. Bo Neil
4. Cy Young
5. Di Ross
6. Ed Low
7. Flor Gil
8. Gus Orr
9. Hal Roe
10. Ida Sol
11. bo neil"""
NAMES = [
    "Álvaro Ruiz",
    "Bo Neil",
    "Cy Young",
    "Di Ross",
    "Ed Low",
    "Flor Gil",
    "Gus Orr",
    "Hal Roe",
    "Ida Sol",
    "Zoe Park",
]


def set_up(page, rounds="2"):
    page.goto("/tournaments/new")
    page.locator("#title").fill("Saturday")
    page.locator("label:has([name=where][value=person])").tap()
    page.locator("[name=format][value=mixer]").check()
    expect(page.locator("form[data-source]")).not_to_have_attribute("aria-busy", "true")
    page.locator("#house-rules summary").tap()
    page.locator("#field-length").fill("200")
    page.locator("[name=mixer_rounds]").select_option(rounds)
    page.locator("[name=minutes]").select_option("30")
    page.locator("#name").fill("Olga")
    page.locator("#create").tap()
    page.locator("#add-players").tap()


def tap_and_confirm(page, button):
    page.locator(button).tap()
    page.locator("#confirm").tap()


def write_round(page, side, points):
    page.locator("#write button").nth(side).tap()
    for digit in str(points):
        page.locator(f"#editor-keys [value='{digit}']").tap()
    page.locator("#editor-done").tap()


def at_table(open_page, card, side):
    page = open_page(PHONE, reduced_motion="reduce")
    page.goto(card)
    page.locator(".hall-sides button").nth(side).tap()
    return page


def test_a_saturday_for_ten_from_pasted_names_to_the_podium(open_page):
    olga, screen = open_page(PHONE), open_page()
    set_up(olga)
    olga.locator("#names").fill(PASTED)
    olga.locator("#add").tap()
    expect(olga.locator(".hall-findings")).to_contain_text(re.compile("10 names.*twice.*bo neil.*who is coming", re.S))
    olga.locator("#add").tap()
    expect(olga.locator("#entrants li")).to_have_count(10)
    home = olga.url

    olga.locator("#to-equipment").tap()
    screen.goto(olga.locator("#screen-link").get_attribute("href"))
    expect(screen.locator("#board li")).to_have_count(10)
    olga.locator("#print-cards").tap()
    card = olga.locator(".paper-card a").first.get_attribute("href")
    olga.goto(home)
    tap_and_confirm(olga, "#start")
    expect(screen.locator(".board-seating bdi")).to_have_text(NAMES)
    assert sorted(screen.locator(".board-seating li > b").all_inner_texts()) == list("11112222")
    olga.locator("#start-clock").tap()
    expect(screen.locator(".cup-bell [role=timer]")).to_have_text(re.compile(r"(30:00|29:\d\d)"))
    assert_accessible(screen)

    # What the secretary has begun to type outlasts the pushes from table 1's pad, and a reload.
    first, second = olga.locator("[data-table]").all()
    second.locator("input").first.fill("2120")
    writer = at_table(open_page, card, 0)
    write_round(writer, 1, 53)
    expect(first).to_contain_text("So far 0–53")
    expect(second.locator("input").first).to_be_focused()
    expect(screen.locator(".board-tables li").first).to_contain_text("53")
    for points in (110, 102):
        write_round(writer, 0, points)
    expect(writer.locator("#to-confirm")).to_be_visible()
    expect(first).to_contain_text("Confirm 212–53")
    at_table(open_page, card, 1).locator("#confirm-result").tap()
    expect(writer.locator("#table-result")).to_contain_text("confirmed")
    expect(first.locator("input").first).to_have_value("212")
    olga.reload()
    second.locator("input").last.fill("118")
    olga.locator("#save-scores").tap()
    expect(second.locator(".errorlist")).to_contain_text("from 0 to")
    expect(second.locator("input").first).to_have_value("2120")
    assert_accessible(olga)
    second.locator("input").first.fill("210")
    olga.locator("#save-scores").tap()
    expect(screen.locator(".board-ranking li")).to_have_count(10)
    tap_and_confirm(olga, "#next-round")

    # The same card now leads to the new round's pad. With one phone at the table, the secretary confirms.
    expect(screen.locator(".cup-status")).to_contain_text("Round 2 of 2")
    projector = screen.viewport_size
    screen.set_viewport_size(PHONE["viewport"])
    assert small_print(screen, "body") == []
    screen.set_viewport_size(projector)
    writer.goto(card)
    writer.locator(".hall-sides button").first.tap()
    for points in (120, 90):
        write_round(writer, 0, points)
    first.get_by_role("button", name="Confirm 210–0").tap()
    expect(olga.locator("#missing")).to_have_text("Waiting for table 2")
    second.locator("input").first.tap()
    olga.keyboard.type("148171")
    olga.locator("#save-scores").tap()
    tap_and_confirm(olga, "#next-round")

    state = olga.request.get(home.replace("/t/", "/api/v1/tournaments/")).json()
    assert [table["scores"] for table in state["tables"]] == [[212, 53], [210, 118], [210, 0], [148, 171]]
    best = [row["name"] for row in state["standings"] if row["place"] <= 3]
    for page in (olga, screen):
        expect(page.locator("#podium bdi")).to_have_text(best)
        expect(page.locator("#podium")).to_be_in_viewport()


def test_every_finished_pad_is_confirmed_with_one_tap(open_page):
    olga = open_page(PHONE)
    set_up(olga)
    olga.locator("#names").fill("\n".join(NAMES[:8]))
    olga.locator("#add").tap()
    tap_and_confirm(olga, "#start")
    expect(olga.locator("[data-table]")).to_have_count(2)
    sheet = olga.request.get(f"{olga.url}/print/cards").text()
    for side, card in enumerate(re.findall(r'href="(/table/[^"]+)"', sheet)):
        writer = at_table(open_page, card, side)
        for points in (120, 90):
            write_round(writer, side, points)
        expect(writer.locator("#to-confirm")).to_be_visible()
    olga.locator("#confirm-all").tap()
    expect(olga.locator("#next-round")).to_be_visible()
    assert [box.input_value() for box in olga.locator("#desk input").all()] == ["210", "0", "0", "210"]
