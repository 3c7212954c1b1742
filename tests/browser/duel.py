"""A page against a rival on a socket, with a deal chosen so that a wanted position comes up.

The test reads the server's secret from its database and tries the rival's nonces: the very help from the operator
that the deal's check says it cannot rule out. Both sides then play their first legal move.
"""

import sqlite3
from contextlib import closing

from games.engine.match import Match
from games.engine.shuffle import shuffled
from games.engine.variants import make_rules
from tests.browser.table import host
from tests.support.sockets import Client


def my_turn(match):
    return match.turn == 0


def round_over(match):
    return match.phase != "playing"


def places_for(match, tile):
    return [move.partition("@")[2] for move in match.legal if move.partition("@")[0] == tile]


def _comes_to(match, wanted):
    while not wanted(match):
        if round_over(match):
            return False
        match = match.play(match.legal[0])
    return True


class Duel:
    """`match` mirrors the server's first round. The page has seat 0."""

    def __init__(self, server, page, wanted=my_turn, variant="fives", rival="Ben", **room):
        self.page, self.wanted = page, wanted
        self.table = host(page, variant, **room)
        token = server.guest(rival)
        server.api(f"rooms/{self.table.code}/join", {}, token)
        self.rival = Client(server, self.table.code, token, social=True)
        while not self.rival.state["players"][0]["ready"]:
            page.wait_for_selector("#room[data-link=online]")
            self.rival.next("state")
        with closing(sqlite3.connect(server.data_dir / "dominoes.sqlite3")) as database:
            [(secret,)] = database.execute("SELECT next_secret FROM games_room WHERE code = ?", [self.table.code])
        fresh, mine = Match(make_rules(variant, 2, room.get("options"))), self.table.state()["nonce"]
        for number in range(200_000):
            self.match = fresh.deal(shuffled(fresh.next_tiles(), secret, [mine, f"{number:x}"]))
            if _comes_to(self.match, wanted):
                break
        self.rival.send("ready", commitment=self.rival.state["commitment"], nonce=f"{number:x}")
        self.rival.until(lambda state: state["round"])
        self.table.wait_for_deal()

    def play(self, move=None):
        move = move or self.match.legal[0]
        if my_turn(self.match):
            self.table.play(move)
        else:
            self.rival.move(move)
        self.expect_move(move)

    def expect_move(self, move):
        """Wait for the server to commit the next move, which must be this one."""
        self.match = self.match.play(move)
        self.rival.until(lambda state: state["seq"] >= self.match.seq)
        assert tuple(self.rival.state["moves"]) == self.match.rounds[-1].moves

    def advance(self, until=None):
        """Play on, by default to the wanted position, and wait for the page to show whose turn it is."""
        while not (until or self.wanted)(self.match):
            self.play()
        self.page.wait_for_selector(
            "#status.acting" if my_turn(self.match) else "#status:not(.acting)", state="attached"
        )
        return self
