"""What may be seen of a match. Views are built up from permitted facts, never blanked from a full copy."""

from typing import Any, NamedTuple

from games.engine.match import Match, Round
from games.engine.options import Options
from games.engine.rules import Scores
from games.engine.tiles import Hand, Move, pips_in


class SeatView(NamedTuple):
    """All that one seat knows of the round in play. `table` is the variant's own, and wholly public."""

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


def seat_view(match: Match, seat: int) -> SeatView:
    current = match.rounds[-1]
    position = current.position
    return SeatView(
        variant=match.rules.variant,
        options=match.rules.options,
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
    )


def public_view(match: Match) -> dict[str, Any]:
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
        "events": [event._asdict() for event in current.events] if current else (),
        "lot": current.deal.lot if current else (),
        "hand_sizes": list(map(len, current.position.hands)) if current else rules.no_points,
        "boneyard": len(current.position.boneyard) if current else 0,
        "table": rules.describe(current.position.table, current.position.turn) if current else None,
        "sheet": sheet(current) if current and phase != "playing" else None,
    }


def own_view(match: Match, seat: int | None) -> dict[str, Any]:
    """What a seat sees beyond the public view."""
    if seat is None or not match.rounds:
        return {"seat": seat, "hand": (), "legal": ()}
    position = match.rounds[-1].position
    return {"seat": seat, "hand": position.hands[seat], "legal": position.legal if position.turn == seat else ()}


def early_end(match: Match) -> dict[str, Any] | None:
    return {"reason": match.end.reason, "seat": match.end.seat, "winners": match.winners} if match.end else None


def sheet(finished: Round) -> dict[str, Any]:
    """A finished round laid open: leftover hands, itemised points, and the deal with its secret."""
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
        "totals": position.scores,
        "deal": finished.deal._asdict(),
    }
