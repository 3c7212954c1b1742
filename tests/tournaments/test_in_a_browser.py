"""A tournament of four, from its link to its podium."""

import re
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.support.browser.chromium import PHONE, assert_accessible
from tests.support.browser.table import Table, play_until
from tests.support.sockets import Client, deal

AT_A_TABLE = re.compile(r"/r/\w+$")


def set_up(page):
    page.goto("/")
    page.get_by_role("link", name="Set up a tournament").click()
    page.get_by_label("The tournament’s name").fill("Friday cup")
    page.locator("#house-rules summary").click()
    for field, value in (("preset", "block"), ("ends", "rounds"), ("hand", "3")):
        if page.locator(f"#field-{field} [value={value!r}]").count():
            page.locator(f"#field-{field}").select_option(value)
            expect(page.locator("form[data-source]")).not_to_have_attribute("aria-busy", "true")
    page.locator("#field-length").fill("1")
    tomorrow = datetime.now(UTC) + timedelta(days=2)
    page.locator("#more-choices summary").click()
    page.locator("#starts").fill(f"{tomorrow:%Y-%m-%d}T20:00")
    page.get_by_label("Break between rounds").select_option("900")
    page.get_by_label("I will play too").uncheck()
    page.get_by_label("Your name").fill("Olga")
    page.locator("#create").click()
    return page.locator("#tournament-url").input_value()


def test_from_the_link_to_the_podium(open_page):
    olga = open_page(timezone_id="America/Puerto_Rico", reduced_motion="reduce")
    link = set_up(olga)
    expect(olga.locator(".cup-status time")).to_contain_text("8:00")
    names = ["Ada", "Bo", "Cy", "Di"]
    pages = [open_page(PHONE, timezone_id="Asia/Tokyo", reduced_motion="reduce") for _ in names]
    for page, name in zip(pages, names, strict=True):
        page.goto(link)
        page.get_by_label("Your name").fill(name)
    for page in pages:
        page.get_by_role("button", name="Enter the tournament").tap()
        expect(page.locator(".cup-call")).to_contain_text("You are in")
    expect(pages[0].locator(".cup-status time")).to_contain_text("9:00")
    expect(olga.locator("#entrants li")).to_have_count(4)
    olga.get_by_role("link", name="Start now").click()
    olga.locator("#confirm").click()

    def play_round(earlier):
        for page in pages:
            page.wait_for_url(lambda url: AT_A_TABLE.search(url) and url not in earlier)
        tables = [Table(page, touch=True) for page in pages]
        play_until(tables, lambda: all(table.result.is_visible() for table in tables))
        return {page.url for page in pages}

    def go_back(page):
        expect(page.get_by_role("button", name="Rematch")).to_have_count(0)
        page.locator("#sheet-actions").get_by_role("link", name="Back to the tournament").tap()

    first = play_round(set())
    # The fourth stays on the result, and is fetched from there.
    for page in pages[:3]:
        go_back(page)
        expect(page.locator(".cup-status")).to_contain_text("Next round in")
    assert_accessible(olga)
    olga.get_by_role("button", name="Start the next round now").click()
    second = play_round(first)
    assert len(first | second) == 4

    go_back(pages[0])
    standings = Table(olga).api(f"tournaments/{link.rpartition('/')[2]}")["standings"]
    assert sum(row["points"] for row in standings) == 4
    for page in (olga, pages[0]):
        expect(page.locator("#podium bdi")).to_have_text([row["name"] for row in standings if row["place"] <= 3])
    assert_accessible(pages[0])


def test_whoever_takes_a_seat_back_from_the_bot_is_told_that_it_scores_nothing(server, open_page):
    tokens = [server.guest(name) for name in ("Ada", "Bo")]
    terms = {"name": "Threes", "format": "swiss", "variant": "block", "seats": 3}
    path = f"tournaments/{server.api('tournaments', terms, tokens[0])['code']}"
    page = open_page(PHONE)
    headers = {"X-CSRFToken": "x" * 32}
    page.context.add_cookies([{"name": "csrftoken", "value": headers["X-CSRFToken"], "url": server.url}])
    page.request.post(f"/t/{path.partition('/')[2]}/do/enter", form={"name": "Late"}, headers=headers)
    for token in tokens:
        server.api(f"{path}/join", {}, token)
    server.api(f"{path}/start", {}, tokens[0])
    room = server.api(path, token=tokens[0])["room"]
    # Giving up before the deal seats the bot as lateness does, without the wait.
    cookies = "; ".join(f"{cookie['name']}={cookie['value']}" for cookie in page.context.cookies())
    with Client(server, room, headers={"Cookie": cookies, "Origin": server.url}) as late:
        late.send("resign")
        late.until(lambda state: state["players"][state["seat"]]["replaced"])
    with Client(server, room, tokens[0]) as ada, Client(server, room, tokens[1]) as bo:
        deal([ada, bo])
        page.goto(f"/r/{room}")
        expect(page.locator("#notice")).to_contain_text("A bot is playing your seat")
        page.get_by_role("button", name="Take my seat back").tap()
        expect(page.locator("#notice")).not_to_contain_text("A bot is playing your seat")
        expect(page.locator("#notice")).to_contain_text("earns you no tournament points")
