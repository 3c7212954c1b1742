"""A page against a rival on a socket, on a seed whose deal leads to a wanted position.

Both sides play their first legal move. For a new test, leave `seed` out: if the position does not come up, the
failure names a seed with which it does.
"""

from games.engine.catalog import make_rules
from games.engine.match import Match
from games.engine.shuffle import commitment_to, shuffled
from tests.support.browser.table import host
from tests.support.seeds import nonce_for, room_secret
from tests.support.sockets import Client

SEEDS_TO_TRY = 200_000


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


def _dealt(rules, seed, page_nonce):
    match, secret = Match(rules), room_secret(seed)
    return match.deal(shuffled(match.next_tiles(), secret, [page_nonce, nonce_for(commitment_to(secret), 1)]))


def _advice(rules, page_nonce, wanted):
    fitting = (seed for seed in range(SEEDS_TO_TRY) if _comes_to(_dealt(rules, seed, page_nonce), wanted))
    return next((f"use seed={seed}" for seed in fitting), f"so does every seed below {SEEDS_TO_TRY}")


class Duel:
    """`match` mirrors the server's first round. The page has seat 0."""

    def __init__(self, server, page, wanted=my_turn, variant="fives", rival="Ben", seed=0, **room):
        self.page, self.wanted = page, wanted
        self.table = host(page, variant, seed=seed, **room)
        token = server.guest(rival)
        server.api(f"rooms/{self.table.code}/join", {}, token)
        self.rival = Client(server, self.table.code, token, social=True)
        while not self.rival.state["players"][0]["ready"]:
            page.wait_for_selector("#room[data-link=online]")
            self.rival.next("state")
        rules, nonce = make_rules(variant, 2, room.get("options")), self.table.state()["nonce"]
        self.match = _dealt(rules, seed, nonce)
        assert _comes_to(self.match, wanted), f"seed={seed} misses the position; {_advice(rules, nonce, wanted)}"
        assert self.rival.state["commitment"] == commitment_to(room_secret(seed))
        self.rival.ready()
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
