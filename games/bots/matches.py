"""Whole matches between bots."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from games.bots.choice import exact_move, seed_for
from games.engine.catalog import make_rules
from games.engine.dealing import dealt_on, random_deal
from games.engine.match import Match, set_deal
from games.engine.options import Options
from games.engine.rules import Rules, Scores
from games.engine.tiles import Move
from games.engine.view import SeatView, seat_view


def play_match(rules: Rules[Any], choose: Callable[[SeatView], Move], deals: Random) -> Match:
    """`choose` is asked only when there is more than one legal move."""
    match = Match(rules)
    while match.phase != "finished":
        if match.turn is None:
            match = match.deal(random_deal(match, deals))
        else:
            match = match.play(match.legal[0] if len(match.legal) == 1 else choose(seat_view(match, match.turn)))
    return match


def play_set_match(variant: str, options: Options, secret: str, levels: Sequence[str]) -> Scores:
    """The totals of these bots, one in each seat, on the deals that follow from a secret."""
    match = Match(make_rules(variant, len(levels), options))
    match = match.deal(set_deal(match, secret))
    while (seat := match.turn) is not None:
        match = dealt_on(match.play(exact_move(seat_view(match, seat), levels[seat], seed_for(match))))
    return match.scores
