"""What a seat can work out about the tiles it cannot see, and deals that fit it."""

from random import Random
from typing import Any

from games.bots.recall import recall_round
from games.engine.catalog import shared_rules
from games.engine.match import points_of_move
from games.engine.rules import Position, Rules
from games.engine.tiles import Hand, Move, Tile, tile_of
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
            hands = recall_round(self.rules, view).hands
            self.slots = [[anything - held.ruled_out for held in hand] for hand in hands]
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
        return points_of_move(self._stand_in, self.after(move))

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
