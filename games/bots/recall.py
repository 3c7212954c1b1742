"""What the public moves of a round show about each tile that has been dealt or drawn."""

from typing import Any, NamedTuple

from games.engine.line import LineRules, lead_rank
from games.engine.rules import Position, Rules
from games.engine.tiles import DONE, DRAW, Tile, tile_of
from games.engine.view import SeatView


class Held(NamedTuple):
    """A tile in a hand: its place in the deal's order, and what it cannot be."""

    place: int
    ruled_out: frozenset[Tile]


class Recall(NamedTuple):
    """Each seat's tiles, oldest first. By place in the order: the tiles that were played, and the seat of each."""

    hands: list[list[Held]]
    played: dict[int, Tile]
    owners: list[int]


def recall_round(rules: Rules[Any], view: SeatView) -> Recall:
    """The public moves are replayed on the engine."""
    tiles = rules.tiles(view.round)
    table = rules.deal(view.round, tiles, tiles[: rules.seats], rules.no_points, None).table
    unplayed, too_high = list(tiles), _above_a_forced_lead(rules, view)
    owners = [seat for seat in range(rules.seats) for _ in range(rules.hand_size)]
    hands = [
        [Held(place, too_high) for place, owner in enumerate(owners) if owner == seat] for seat in range(rules.seats)
    ]
    played = {}
    for move, seat in zip(view.moves, view.movers, strict=True):
        hand, tile = hands[seat], tile_of(move)
        if tile:
            unplayed.remove(tile)
            # Taking it from the oldest slot that allows it assumes the least about the rest.
            played[hand.pop(next(index for index, held in enumerate(hand) if tile not in held.ruled_out)).place] = tile
        elif seat != view.seat and move != DONE:
            plays = rules.legal_moves(tuple(unplayed), table, seat, False)
            fitting = frozenset(filter(None, map(tile_of, plays)))
            hand[:] = [Held(place, ruled_out | fitting) for place, ruled_out in hand]
        if move == DRAW:
            hand.append(Held(len(owners), frozenset()))
            owners.append(seat)
        else:
            # A spare tile keeps a mover who has more from going out.
            own = (*([tile] if tile else ()), *unplayed[: min(1, len(hand))])
            holdings = tuple([own if each == seat else () for each in range(rules.seats)])
            table = rules.play(Position(holdings, tuple(unplayed), table, seat, False, rules.no_points, ()), move).table
    return Recall(hands, played, owners)


def _above_a_forced_lead(rules: Rules[Any], view: SeatView) -> frozenset[Tile]:
    """The tiles that nobody was dealt, when the highest one had to be led."""
    if not isinstance(rules, LineRules) or not view.moves or not rules.always_forces_lead(view.round):
        return frozenset()
    led = lead_rank(view.moves[0])
    return frozenset(tile for tile in rules.tiles(view.round) if lead_rank(tile) > led)
