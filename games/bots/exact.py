"""Bots whose effort is counted and never timed, so that they make the same moves on any machine under any load."""

import math
from collections.abc import Sequence
from hashlib import sha256

from games.bots.choice import choose_move
from games.engine.catalog import make_rules
from games.engine.match import Match
from games.engine.options import Options
from games.engine.rules import Scores
from games.engine.set_deals import chained_secret, set_deal
from games.engine.tiles import Move
from games.engine.view import SeatView, seat_view


def seed_for(match: Match) -> int:
    """The same deal and moves get the same reply. It is hashed apart from the commitment, which is public."""
    return int.from_bytes(sha256(f"{match.rounds[-1].deal.secret}|bot|{match.seq}".encode()).digest()[:8])


def exact_move(view: SeatView, level: str, seed: int) -> Move:
    return choose_move(view, level, seed, 1.0, time_cap=math.inf)


def play_set_match(variant: str, options: Options, secret: str, levels: Sequence[str]) -> Scores:
    """The totals of these bots, one a seat, on the deals that follow from a secret."""
    match = Match(make_rules(variant, len(levels), options))
    while match.phase != "finished":
        match, secret = match.deal(set_deal(match, secret)), chained_secret(secret)
        while (seat := match.turn) is not None:
            match = match.play(exact_move(seat_view(match, seat), levels[seat], seed_for(match)))
    return match.scores
