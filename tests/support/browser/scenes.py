"""Tables in mid-round, set up over sockets, for looking at in every size: by tests, and for screenshots."""

from typing import NamedTuple

from playwright.sync_api import expect

from tests.support.browser.table import Table, host
from tests.support.sockets import Client, on_turn

SIZES = {
    "small": (320, 568),
    "phone": (390, 844),
    "small-sideways": (568, 320),
    "sideways": (667, 375),
    "tablet": (820, 1180),
    "tablet-sideways": (1024, 768),
    "desktop": (1440, 900),
}
NAMES = ["Ada", "Abuela Carmen", "Maximiliano", "Ben", "Rosa", "Christopher", "Inés", "Luis"]
PARTNERS = {"teams": True, "winner_leads": True}
CUBAN = {"teams": True, "set": 9, "hand": 10, "lead": "lot", "later_lead": "round_winner", "blocked": "lightest_hand"}
CHAIN = {"opening": "chain", "public_trains": 1, "last_engine": 0}


class Scene(NamedTuple):
    room: dict
    people: int
    tiles: int


SCENES = {
    "draw": Scene({"variant": "draw", "bots": ["medium"]}, 1, 9),
    "fives": Scene({"variant": "fives", "seats": 3, "turn_seconds": 300, "bots": ["medium"]}, 2, 9),
    "block": Scene({"variant": "block", "seats": 4, "turn_seconds": 86400 * 3}, 4, 9),
    "partners": Scene({"variant": "block", "options": PARTNERS, "seats": 4, "turn_seconds": 300}, 4, 14),
    "fives-pairs": Scene({"variant": "fives", "options": {"teams": True}, "seats": 4}, 4, 9),
    "train": Scene({"variant": "mexican_train", "options": {"last_engine": 6}}, 2, 14),
    "train-4": Scene({"variant": "mexican_train", "seats": 4, "options": {"public_trains": 1}}, 4, 24),
    "train-8": Scene({"variant": "mexican_train", "seats": 8, "turn_seconds": 300, "bots": ["medium"]}, 7, 34),
    "feet": Scene({"variant": "chicken_foot", "seats": 4}, 4, 26),
    "feet-8": Scene(
        {"variant": "chicken_foot", "seats": 8, "options": {"set": 12, "toes": 6}, "bots": ["easy"]}, 7, 44
    ),
    "pegs": Scene({"variant": "fives_threes", "seats": 4, "options": {"teams": True, "target": 121}}, 4, 12),
    "pegs-3": Scene({"variant": "fives_threes", "seats": 3}, 3, 7),
    "six-love": Scene({"variant": "six_love", "seats": 4, "options": {"teams": True}}, 4, 12),
    "cut-throat": Scene({"variant": "six_love", "seats": 4}, 4, 9),
    "fourteen": Scene({"variant": "six_love"}, 2, 2),
    "cuban": Scene({"variant": "block", "seats": 4, "options": CUBAN}, 4, 14),
    "chain": Scene({"variant": "mexican_train", "seats": 4, "options": CHAIN}, 4, 3),
}


class Staged:
    """The page has seat 0. Everyone plays their first legal move."""

    def __init__(self, server, page, name, seed=1, touch=False):
        room, people, self.tiles = SCENES[name]
        self.page, self.table = page, host(page, touch=touch, seed=seed, **room)
        self.others = []
        for guest in NAMES[1:people]:
            token = server.guest(guest)
            server.api(f"rooms/{self.table.code}/join", {}, token)
            self.others.append(Client(server, self.table.code, token, social=True))
        for other in self.others:
            other.ready()
        if room.get("seats", 2) > 2 and people > 1:
            self.table.press("#next-step .primary")
        self.table.wait_for_deal()
        cookies = "; ".join(f"{cookie['name']}={cookie['value']}" for cookie in page.context.cookies())
        self.clients = [Client(server, self.table.code, headers={"Cookie": cookies}, origin=server.url), *self.others]

    def close(self):
        for client in self.clients:
            client.close()

    def play_until(self, is_there):
        """Play until `is_there(state)`, with the page away meanwhile because that is much quicker."""
        address, mine = self.page.url, self.clients[0]
        self.page.goto("about:blank")
        while (mover := on_turn(self.clients)) and not is_there(mine.state):
            mover.move()
        self.page.goto(address)
        expect(self.page.locator("#room")).to_have_attribute("data-link", "online")
        # This closes the recap of the moves that the page missed.
        self.page.locator("#bar").dispatch_event("pointerdown")
        return mine.state

    def to_my_first_turn(self):
        self.play_until(lambda state: state["legal"])
        return self

    def to_mid_round(self):
        def is_ripe(state):
            has_a_tile_to_play = bool(state["legal"]) and "-" in state["legal"][0]
            return has_a_tile_to_play and sum("-" in move for move in state["moves"]) >= self.tiles

        assert self.play_until(is_ripe)["phase"] == "playing", "the round ended too soon on this seed"
        return self

    def to_round_end(self):
        self.play_until(lambda state: False)
        expect(Table(self.page).sheet).to_be_visible()
        return self


def resize(page, size):
    page.set_viewport_size(dict(zip(("width", "height"), SIZES[size], strict=True)))
    page.evaluate("async () => { for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame); }")


def set_large_print(page, is_on):
    page.locator("#large-print").evaluate("(button, on) => button.ariaPressed === `${on}` || button.click()", is_on)
