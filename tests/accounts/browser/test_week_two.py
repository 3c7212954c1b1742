"""A family's second week: the site is at a new address, where no browser has a cookie."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser.chromium import DESKTOP, PHONE, assert_accessible
from tests.support.browser.table import Table

pytestmark = pytest.mark.whole_chromium

FAMILY = ("Ana", "Ben", "Gran")


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()


def test_everyone_is_back_with_one_approval_each_and_nothing_twice(start_server, open_page):
    site = start_server()
    laptop = open_page(DESKTOP, base_url=site.url)
    laptop.goto(re.search(r"http\S+/owner/\S+", site.log)[0])
    laptop.get_by_label("Your name").fill("Ana")
    press(laptop, "Make me an owner")
    expect(laptop.get_by_text("You are now an owner of this site.")).to_be_visible()
    ana = Table(laptop)
    club = ana.api("clubs", {"name": "Sunday Bones"})["code"]
    phones = {name: Table(open_page(PHONE, reduced_motion="reduce"), touch=True) for name in ("Ben", "Gran")}
    for name, phone in phones.items():
        phone.page.goto(f"http://week-one.localhost:{site.port}/c/{club}")
        phone.page.get_by_label("Your name").fill(name)
        press(phone.page, "Join the club")
        expect(phone.page.locator("#club-here")).to_contain_text(name)

    def call(table, path, body=None):
        """From the page, since only a browser finds the host by such a name."""
        script = """async ([path, body]) => {
            const headers = { "X-CSRFToken": /csrftoken=(\\w+)/.exec(document.cookie)[1] };
            const sent = body && { method: "POST", headers, body: JSON.stringify(body) };
            return (await fetch(`/api/v1/${path}`, sent ?? undefined)).json();
        }"""
        return table.page.evaluate(script, [path, body])

    ben, gran = phones.values()
    cup = {"name": "Family cup", "format": "round_robin", "variant": "block", "club": club, "wait_seconds": 3600}
    cup = ana.api("tournaments", cup)["code"]
    for table in (ana, ben, gran):
        call(table, f"tournaments/{cup}/join", {})
    match = call(ben, "rooms", {"variant": "fives", "club": club})["code"]
    call(gran, f"rooms/{match}/join", {})
    for phone in (ben, gran):
        phone.page.goto(f"http://week-one.localhost:{site.port}/r/{match}")
    before = {name: (sorted(phone.wait_for_deal().tiles()), call(phone, "me")) for name, phone in phones.items()}
    ana.api(f"tournaments/{cup}/start", {})
    for table in (ana, ben, gran):
        table.page.goto("about:blank")

    site.stop()
    site.start()
    assert site.log.count("/owner/") == 1
    new_address = f"http://week-two.localhost:{site.port}"
    laptop.goto(f"/c/{club}")
    for name, phone in phones.items():
        phone.page.goto(f"{new_address}/c/{club}")
        phone.press(phone.page.locator("#been-here").get_by_role("button", name=name))
        number = phone.page.locator("#request-number").inner_text()
        card = laptop.locator(".invitation", has_text=f"Is this {name}, on a new device?")
        expect(card).to_contain_text(number)
        if phone is gran:
            assert_accessible(phone.page)
            assert_accessible(laptop)
        card.get_by_role("button", name="Let them in").click()
        expect(phone.page.locator("#club-here")).to_contain_text(name)

    for name, phone in phones.items():
        phone.page.goto(f"{new_address}/r/{match}")
        assert (sorted(phone.wait_for_deal().tiles()), call(phone, "me")) == before[name]
    expect(ben.page.locator("#notice")).to_contain_text("The site’s owner let in new devices as Ben and Gran.")
    laptop.goto(f"/c/{club}/members")
    expect(laptop.locator("#members bdi")).to_have_text(list(FAMILY))
    state = call(gran, f"tournaments/{cup}")
    assert state["phase"] == "playing"
    assert sorted((row["name"], row["status"]) for row in state["standings"]) == [(name, "in") for name in FAMILY]
    assert site.shell("from games.models import Player; print(Player.objects.count())") == "3"
    assert "Traceback" not in site.log
