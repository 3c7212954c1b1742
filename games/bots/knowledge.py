"""What a seat can work out about the tiles it cannot see, and deals that fit it."""

from random import Random
from typing import Any

from games.engine.catalog import shared_rules
from games.engine.line import LineRules, lead_rank
from games.engine.rules import Position, Rules
from games.engine.tiles import DONE, DRAW, Hand, Move, Tile, tile_of
from games.engine.view import SeatView

Tiles = frozenset[Tile]


def rules_of(view: SeatView) -> Rules[Any]:
    return shared_rules(view.variant, len(view.hand_sizes), view.options)


def points_now(view: SeatView, move: Move) -> int:
    """What a move's count would give the viewer."""
    rules = rules_of(view)
    return rules.allowed(rules.points_for(view.table, move), view.scores[view.seat])


class Knowledge:
    """`slots[seat]` has a set for each tile in that seat's hand, oldest first: the tiles that it could be.

    A draw or a pass rules out whatever would have fitted, but only for the tiles held at the time. So each
    set contains the one before it. Without `recall` the draws and passes are ignored, which is quicker.
    """

    def __init__(self, view: SeatView, recall: bool = True) -> None:
        self.view = view
        self.rules = rules_of(view)
        seen = {*view.hand, *map(tile_of, view.moves)}
        self.unseen: Hand = tuple([tile for tile in self.rules.tiles(view.round) if tile not in seen])
        anything = frozenset(self.unseen)
        self.slots: list[list[Tiles]] = [[anything] * size for size in view.hand_sizes]
        if recall:
            self.slots = [[anything - ruled_out for ruled_out in hand] for hand in _ruled_out(self.rules, view)]
        self.slots[view.seat] = []
        self._tightest_first = sorted(
            ((seat, allowed) for seat, hand in enumerate(self.slots) for allowed in hand), key=lambda slot: len(slot[1])
        )
        # Somewhere for the unseen tiles to lie while the engine lays one of ours. The table does not depend on where.
        self._stand_in = self._position([self.unseen[: min(1, size)] for size in view.hand_sizes], self.unseen)

    def after(self, move: Move) -> Position[Any]:
        """The position after one of our moves. Only the table, the scores and our own hand mean anything."""
        return self.rules.play(self._stand_in, move)

    def points_for(self, move: Move) -> int:
        """What one of our moves is given at once, apart from the round's bonus."""
        seat, after = self.view.seat, self.after(move)
        return after.scores[seat] - self.view.scores[seat] - (after.outcome.bonus[seat] if after.outcome else 0)

    def chance_of_none(self, seat: int, tiles: Tiles) -> float:
        """Roughly, the chance that a seat holds none of these tiles."""
        chance = 1.0
        for taken, allowed in enumerate(self.slots[seat]):
            chance *= max(0, len(allowed) - len(allowed & tiles) - taken) / (len(allowed) - taken)
        return chance

    def sample(self, random: Random) -> Position[Any]:
        """The position with the unseen tiles dealt at random, in a way that fits everything seen."""
        free = sorted(self.unseen, key=lambda _: random.random())
        holders: dict[Tile, int] = {}
        for slot in range(len(self._tightest_first)):
            self._fill(slot, free, holders, set())
        hands: list[list[Tile]] = [[] for _ in self.slots]
        for tile, slot in holders.items():
            hands[self._tightest_first[slot][0]].append(tile)
        # Tiles that no hand could take have gathered at the front.
        free.sort(key=lambda _: random.random())
        return self._position(list(map(tuple, hands)), tuple(free))

    def _fill(self, slot: int, free: list[Tile], holders: dict[Tile, int], tried: set[Tile]) -> bool:
        """Give a slot a free tile, or else one whose holder can take another. The real deal shows that one exists."""
        allowed = self._tightest_first[slot][1]
        for tile in free:
            if tile in allowed:
                free.remove(tile)
                holders[tile] = slot
                return True
        for tile, holder in list(holders.items()):
            if tile in allowed and tile not in tried:
                tried.add(tile)
                if self._fill(holder, free, holders, tried):
                    holders[tile] = slot
                    return True
        return False

    def _position(self, hands: list[Hand], boneyard: Hand) -> Position[Any]:
        view = self.view
        hands[view.seat] = view.hand
        return Position(tuple(hands), boneyard, view.table, view.turn, view.has_drawn, view.scores, view.legal)


def _ruled_out(rules: Rules[Any], view: SeatView) -> list[list[Tiles]]:
    """For each tile in each hand, what it cannot be. The public moves are replayed on the engine to find out."""
    tiles = rules.tiles(view.round)
    table = rules.deal(view.round, tiles, tiles[: rules.seats], rules.no_points, None).table
    unplayed = list(tiles)
    hands = [[_above_a_forced_lead(rules, view)] * rules.hand_size for _ in range(rules.seats)]
    for move, seat in zip(view.moves, view.movers, strict=True):
        hand, tile = hands[seat], tile_of(move)
        if tile:
            unplayed.remove(tile)
            # Taking it from the oldest slot that allows it assumes the least about the rest.
            del hand[next(index for index, ruled_out in enumerate(hand) if tile not in ruled_out)]
        elif seat != view.seat and move != DONE:
            plays = rules.legal_moves(tuple(unplayed), table, seat, False)
            fitting = frozenset(filter(None, map(tile_of, plays)))
            hand[:] = [ruled_out | fitting for ruled_out in hand]
        if move == DRAW:
            hand.append(frozenset())
        else:
            # A spare tile keeps a mover who has more from going out.
            own = (*([tile] if tile else ()), *unplayed[: min(1, len(hand))])
            held = tuple([own if each == seat else () for each in range(rules.seats)])
            table = rules.play(Position(held, tuple(unplayed), table, seat, False, rules.no_points, ()), move).table
    return hands


def _above_a_forced_lead(rules: Rules[Any], view: SeatView) -> Tiles:
    """The tiles that nobody was dealt, when the highest one had to be led."""
    if not isinstance(rules, LineRules) or not view.moves or not rules.always_forces_lead(view.round):
        return frozenset()
    led = lead_rank(view.moves[0])
    return frozenset(tile for tile in rules.tiles(view.round) if lead_rank(tile) > led)
