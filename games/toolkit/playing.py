"""Matches that deal their own rounds, and the bots, behind arguments that are checked."""

from collections.abc import Mapping
from hashlib import sha256
from numbers import Integral, Real
from random import Random
from typing import Any

from games.bots import knowledge
from games.bots.arena.players import PLAYERS, named_move
from games.engine.catalog import preset_rules
from games.engine.dealing import dealt_on
from games.engine.errors import DominoesError, OptionError
from games.engine.match import Match, set_deal
from games.engine.options import quote, require
from games.engine.rules import Rules, ShownTable
from games.engine.shuffle import new_secret
from games.engine.tiles import Move, parse_move
from games.engine.view import SeatView


def new_match(
    game: str = "draw",
    seats: int | None = None,
    *,
    seed: int | None = None,
    options: Mapping[str, object] | None = None,
) -> Match:
    """A match of a preset, with its first round dealt. The same seed gives the same deals, whatever is played."""
    return seeded_match(preset_rules(game, seats, options), seed)


def seeded_match(rules: Rules[Any], seed: int | None) -> Match:
    secret = new_secret() if seed is None else sha256(f"seed {_whole(seed)}".encode()).hexdigest()
    match = Match(rules)
    return match.deal(set_deal(match, secret))


def play(match: Match, move: Move) -> Match:
    """The match after a move, with the next round dealt if the move ended one. The match given does not change."""
    if not isinstance(match, Match):
        raise DominoesError(f"play takes a match, as new_match gives, not a {type(match).__name__}")
    if match.phase == "finished":
        raise DominoesError("the match is over")
    try:
        return dealt_on(match.play(parse_move(move)))
    except DominoesError as error:
        legal = " ".join(match.legal) or "nothing"
        raise DominoesError(f"{quote(move)} cannot be played: {error}. Legal now: {legal}") from None


def bot_move(view: SeatView, level: str = "expert", *, seed: int = 0, effort: float = 1.0) -> Move:
    """What a bot would play. The same arguments give the same move, however busy the machine is."""
    _movable(view)
    if not isinstance(effort, Real) or not 0 <= effort <= 1:
        raise OptionError("effort", f"must be from 0 to 1, not {quote(effort)}")
    # The position is mixed in, or one seed for a whole match would make `easy` throw the same dice at every move.
    mixed = Random(f"{_whole(seed)} {view.round} {view.hand} {view.moves}").getrandbits(64)
    return named_move(view, require("level", level, PLAYERS), mixed, effort)


def points_now(view: SeatView, move: Move) -> int:
    """What a legal move scores at once for the table's count."""
    return knowledge.points_now(view, require("move", parse_move(move), _movable(view).legal))


def describe_table(view: SeatView) -> ShownTable:
    """The open ends or the trains, as JSON values."""
    return knowledge.rules_of(_checked(view)).describe(view.table, view.turn)


def _checked(view: object) -> SeatView:
    if not isinstance(view, SeatView):
        raise DominoesError(f"a view is needed, as seat_view(match, seat) gives, not a {type(view).__name__}")
    return view


def _movable(view: SeatView) -> SeatView:
    if not _checked(view).legal:
        raise DominoesError(f"seat {view.seat} has no move to make")
    return view


def _whole(seed: object) -> int:
    if not isinstance(seed, Integral):
        raise OptionError("seed", f"must be a whole number, not {quote(seed)}")
    return int(seed)
