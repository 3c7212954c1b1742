"""A couple who are never online at the same time, each with a browser of their own."""

import pytest
from playwright.sync_api import expect

from tests.support.browser.chromium import PHONE, assert_accessible
from tests.support.browser.table import Table, host, play_until
from tests.support.waiting import wait_until

pytestmark = pytest.mark.whole_chromium

ROUNDS = 3
MATCH = {"variant": "block", "options": {"rounds": ROUNDS, "hand": 3}}


class Partner:
    """Comes only when the table waits for them, and notes the verdict of each sheet that they are shown."""

    def __init__(self, table, code):
        self.table, self.page, self.code = table, table.page, code
        self.visits, self.idle_visits, self.verdicts = 0, 0, {}

    def state(self):
        return self.table.api(f"rooms/{self.code}")

    def is_awaited(self):
        state = self.state()
        return bool(state["legal"]) or (state["phase"] == "waiting" and not state["players"][state["seat"]]["ready"])

    def arrive(self):
        self.page.goto(f"/r/{self.code}")
        expect(self.page.locator("#room")).to_have_attribute("data-link", "online")

    def leave(self):
        wait_until(lambda: (state := self.state())["nonce_ahead"] or state["phase"] != "playing")
        self.page.goto("about:blank")

    def visit(self):
        before = self.state()
        self.arrive()
        if len(before["pad"]) > len(self.verdicts):
            self._read("#earlier", len(before["pad"]))
        while self.is_awaited():
            play_until([self.table], lambda: not self.state()["legal"])
            if (state := self.state())["sheet"]:
                self._read("#sheet", state["round"])
                wait_until(lambda: self.state()["phase"] != "waiting", what="the next deal")
        self.visits += 1
        self.idle_visits += self.state()["seq"] == before["seq"]
        self.leave()

    def _read(self, panel, number):
        self.verdicts[number] = self.page.locator(f"{panel} [data-verdict]").get_attribute("data-verdict")
        if self.state()["phase"] != "finished":
            self.table.press(f"{panel} .primary")


def sit_down(open_page, **room):
    first = host(open_page(PHONE), touch=True, **MATCH, **room)
    url, code = first.page.url, first.code
    wait_until(lambda: first.state()["nonce"])
    first.page.goto("about:blank")
    second = Table(open_page()).join(url, "Ben").wait_for_deal()
    ada, ben = Partner(first, code), Partner(second, code)
    ben.leave()
    return ada, ben


def take_turns(couple, until):
    while not until(couple[0].state()):
        next(partner for partner in couple if partner.is_awaited()).visit()


@pytest.mark.parametrize("turn_seconds", [None, 86400])
def test_every_visit_makes_a_move_and_every_sheet_is_shown_and_checks_out(open_page, turn_seconds):
    couple = sit_down(open_page, turn_seconds=turn_seconds)
    take_turns(couple, until=lambda state: state["winners"])
    print("visits:", [partner.visits for partner in couple])
    for partner in couple:
        assert partner.idle_visits == 0
        assert [partner.verdicts.get(number) for number in range(1, ROUNDS)] == ["fair"] * (ROUNDS - 1)


def test_a_browser_that_is_new_to_the_room_shows_the_missed_sheet_and_claims_no_check(open_page):
    couple = sit_down(open_page)
    take_turns(couple, until=lambda state: state["round"] == 2)
    [absent] = [partner for partner in couple if not partner.verdicts]
    elsewhere = Partner(Table(open_page(storage_state={"cookies": absent.page.context.cookies()})), absent.code)
    elsewhere.arrive()
    expect(elsewhere.page.locator("#earlier [data-verdict]")).to_have_attribute("data-verdict", "unchecked")
    expect(elsewhere.page.locator("#earlier-away")).to_be_hidden()


def test_someone_made_ready_while_away_finds_the_sheet_open(open_page):
    ada, ben = couple = sit_down(open_page)
    for partner in couple:
        partner.arrive()
    wait_until(lambda: ada.state()["nonce_ahead"])
    play_until([ada.table, ben.table], lambda: ada.state()["sheet"])
    ada.leave()
    wait_until(lambda: ada.state()["players"][0]["ready"])
    ada.page.goto("/rules")
    ada.page.evaluate("localStorage.clear()")
    ada.arrive()
    expect(ada.table.sheet).to_be_visible()
    ben.table.go_on()
    expect(ada.page.locator("#sheet-actions")).to_contain_text("The next round has begun")


def test_next_match_shows_once_i_have_moved_and_leads_to_the_table_that_waits(open_page, server):
    couple = sit_down(open_page)
    mover = next(partner for partner in couple if partner.is_awaited())
    other = mover.table.api("rooms", MATCH)["code"]
    server.api(f"rooms/{other}/join", {}, server.guest("Cy"))
    mover.arrive()
    next_match = mover.page.locator("#status .next-match")
    expect(next_match).to_have_count(1)
    expect(next_match).to_be_hidden()
    play_until([mover.table], lambda: not mover.state()["legal"])
    expect(next_match).to_be_visible()
    assert_accessible(mover.page)
    mover.table.press(next_match)
    expect(mover.page).to_have_url(f"{server.url}/r/{other}")
