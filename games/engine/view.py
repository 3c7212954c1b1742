"""What each viewer may see of a match.

A view is built up from the permitted facts, and never by removing secrets from a full copy, so a new field cannot leak.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypedDict

from games.engine.errors import OptionError
from games.engine.match import EndReason, EventKind, Match, Phase, Round
from games.engine.options import Options
from games.engine.rules import ItemKind, RoundEnding, Scores, ShownTable
from games.engine.tiles import Hand, Move, pips_in


class SeatView(NamedTuple):
    """All that one seat knows of the round in play. `table` is the variant's own table type, which has no secrets."""

    variant: str
    options: Options
    round: int
    seat: int
    hand: Hand
    legal: tuple[Move, ...]
    table: Any
    turn: int
    has_drawn: bool
    hand_sizes: tuple[int, ...]
    boneyard: int
    scores: Scores
    moves: tuple[Move, ...]
    movers: tuple[int, ...]
    opening_scores: Scores


class ShownDeal(TypedDict):
    order: Hand
    lot: Hand
    secret: str | None
    nonces: tuple[str, ...]


class ShownItem(TypedDict):
    kind: ItemKind
    seat: int
    points: int


class Sheet(TypedDict):
    reason: RoundEnding
    winner: int | None
    hands: tuple[Hand, ...]
    pips: list[int]
    play: list[int]
    bonus: Scores
    items: list[ShownItem]
    totals: Scores
    deal: ShownDeal


class RoundEvent(TypedDict):
    type: EventKind
    seat: int
    move: int


class ShownEarlyEnd(TypedDict):
    reason: EndReason
    seat: int | None
    winners: tuple[int, ...]


class PublicView(TypedDict):
    seq: int
    phase: Phase
    round: int
    turn: int | None
    scores: Scores
    count: int | None
    winners: tuple[int, ...] | None
    pad: tuple[Scores, ...]
    end: ShownEarlyEnd | None
    moves: tuple[Move, ...]
    movers: tuple[int, ...]
    points: tuple[int, ...]
    events: list[RoundEvent]
    lot: Hand
    hand_sizes: Sequence[int]
    boneyard: int
    table: ShownTable | None
    sheet: Sheet | None


class OwnView(TypedDict):
    seat: int | None
    hand: Hand
    legal: tuple[Move, ...]


def seat_view(match: Match, seat: int) -> SeatView:
    """Nothing in the view can be used to change the match: `options` is a copy, and the rest is immutable."""
    if seat not in range(match.rules.seats):
        raise OptionError("seat", f"must be from 0 to {match.rules.seats - 1}, not {seat!r}")
    current = match.rounds[-1]
    position = current.position
    return SeatView(
        variant=match.rules.variant,
        options=dict(match.rules.options),
        round=len(match.rounds),
        seat=seat,
        hand=position.hands[seat],
        legal=position.legal if position.turn == seat else (),
        table=position.table,
        turn=position.turn,
        has_drawn=position.has_drawn,
        hand_sizes=tuple(map(len, position.hands)),
        boneyard=len(position.boneyard),
        scores=position.scores,
        moves=current.moves,
        movers=current.movers,
        opening_scores=current.opening_scores,
    )


def public_view(match: Match, is_sealed: bool = False) -> PublicView:
    """What a spectator sees, as JSON values."""
    rules, phase = match.rules, match.phase
    current = match.rounds[-1] if match.rounds else None
    return {
        "seq": match.seq,
        "phase": phase,
        "round": len(match.rounds),
        "turn": match.turn,
        "scores": match.scores,
        "count": match.table_count,
        "winners": match.winners,
        "pad": match.pad,
        "end": early_end(match),
        "moves": current.moves if current else (),
        "movers": current.movers if current else (),
        "points": current.points if current else (),
        "events": events_of(current) if current else [],
        "lot": current.deal.lot if current else (),
        "hand_sizes": list(map(len, current.position.hands)) if current else rules.no_points,
        "boneyard": len(current.position.boneyard) if current else 0,
        "table": rules.describe(current.position.table, current.position.turn) if current else None,
        "sheet": sheet(current, is_sealed) if current and phase != "playing" else None,
    }


def own_view(match: Match, seat: int | None) -> OwnView:
    """What a seat sees beyond the public view."""
    if seat is None or not match.rounds:
        return {"seat": seat, "hand": (), "legal": ()}
    position = match.rounds[-1].position
    return {"seat": seat, "hand": position.hands[seat], "legal": position.legal if position.turn == seat else ()}


def events_of(played: Round) -> list[RoundEvent]:
    return [{"type": kind, "seat": seat, "move": move} for kind, seat, move in played.events]


def early_end(match: Match) -> ShownEarlyEnd | None:
    return {"reason": match.end.reason, "seat": match.end.seat, "winners": match.winners or ()} if match.end else None


def sheet(finished: Round, is_sealed: bool = False) -> Sheet:
    """A finished round's score sheet: the leftover hands, the itemised points, and the deal with its secret."""
    position, outcome = finished.position, finished.position.outcome
    if outcome is None:
        raise ValueError("a round in play has no sheet")
    return {
        "reason": outcome.reason,
        "winner": outcome.winner,
        "hands": position.hands,
        "pips": list(map(pips_in, position.hands)),
        "play": list(map(int.__sub__, finished.earned, outcome.bonus)),
        "bonus": outcome.bonus,
        "items": [{"kind": kind, "seat": seat, "points": points} for kind, seat, points in outcome.items],
        "totals": position.scores,
        "deal": _shown_deal(finished, is_sealed),
    }


def _shown_deal(finished: Round, is_sealed: bool) -> ShownDeal:
    """A sealed deal is one that others may still play, so its order and secret are left out."""
    deal = finished.deal
    if is_sealed:
        return {"order": (), "lot": deal.lot, "secret": None, "nonces": deal.nonces}
    return {"order": deal.order, "lot": deal.lot, "secret": deal.secret, "nonces": deal.nonces}
