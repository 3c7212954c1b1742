"""What a seat can work out about the tiles that it cannot see, and random deals that agree with it."""

from collections.abc import Iterable
from functools import cached_property
from random import Random
from typing import Any, NamedTuple

from games.engine.catalog import shared_rules
from games.engine.match import points_of_move
from games.engine.rules import Position, Rules
from games.engine.tiles import DONE, DRAW, Hand, Move, Tile, tile_of
from games.engine.variants.line import LineRules, lead_rank
from games.engine.view import SeatView

Tiles = frozenset[Tile]


class HeldTile(NamedTuple):
    """A tile that someone holds: its index in the deal's order, and the tiles that it cannot be."""

    place: int
    ruled_out: frozenset[Tile]


class HandHistory(NamedTuple):
    """What the public moves show about each tile that has been dealt or drawn.

    `hands` has each seat's tiles, oldest first. `played` and `owners` go by index in the deal's order, and give the
    tiles that were played and the seat that received each tile.
    """

    hands: list[list[HeldTile]]
    played: dict[int, Tile]
    owners: list[int]


def rules_of(view: SeatView) -> Rules[Any]:
    return shared_rules(view.variant, len(view.hand_sizes), view.options)


def points_now(view: SeatView, move: Move) -> int:
    """The points that the viewer would score for the table's count after this move."""
    rules = rules_of(view)
    return rules.allowed(rules.points_for(view.table, move), view.scores[view.seat])


class Knowledge:
    """One seat's knowledge of the hidden tiles.

    `slots[seat]` has a set for each tile in that seat's hand, oldest first, of the tiles that it could be. A draw or a
    pass rules out whatever would have fitted, but only for the tiles held at the time, so each set contains the one
    before it. Without `use_history` the draws and passes are ignored, which is quicker.
    """

    def __init__(self, view: SeatView, use_history: bool = True) -> None:
        self.view = view
        self.rules = rules_of(view)
        seen = {*view.hand, *map(tile_of, view.moves)}
        self.unseen: Hand = tuple([tile for tile in self.rules.tiles(view.round) if tile not in seen])
        anything = frozenset(self.unseen)
        self.slots: list[list[Tiles]] = [[anything] * size for size in view.hand_sizes]
        if use_history:
            self.slots = [[anything - held.ruled_out for held in hand] for hand in self.history.hands]
        self.slots[view.seat] = []
        self._tightest_first = sorted(
            ((seat, allowed) for seat, hand in enumerate(self.slots) for allowed in hand), key=lambda slot: len(slot[1])
        )
        # The engine needs a whole position in order to play one of our moves, so the other hands are filled with
        # arbitrary tiles. They have no effect on the table that results.
        self.placeholder = self.position_with([self.unseen[: min(1, size)] for size in view.hand_sizes], self.unseen)

    @cached_property
    def history(self) -> HandHistory:
        return _replay_round(self.rules, self.view)

    @property
    def is_drawing_over(self) -> bool:
        """Whether nobody can draw again in this round."""
        return not self.rules.may_draw(self.unseen[: self.view.boneyard], False)

    def position_with(self, hands: Iterable[Hand], boneyard: Hand) -> Position[Any]:
        """The viewer's position, supposing that the other seats hold these hands. Its own entry is ignored."""
        view = self.view
        supposed = tuple([view.hand if seat == view.seat else hand for seat, hand in enumerate(hands)])
        return Position(supposed, boneyard, view.table, view.turn, view.has_drawn, view.scores, view.legal)

    def after(self, move: Move) -> Position[Any]:
        """The position after one of our moves. Only the table, the scores and our own hand mean anything."""
        return self.rules.play(self.placeholder, move)

    def points_for(self, move: Move) -> int:
        """The points that one of our moves earns at once. Unlike `points_now`, this includes a pass bonus."""
        return points_of_move(self.placeholder, self.after(move))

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
        # Tiles that no hand could take have gathered at the front, so the boneyard is shuffled again.
        free.sort(key=lambda _: random.random())
        return self.position_with(map(tuple, hands), tuple(free))

    def _fill(self, slot: int, free: list[Tile], holders: dict[Tile, int], tried: set[Tile]) -> bool:
        """Give a slot a free tile or, failing that, a tile whose holder can take another instead.

        This is bipartite matching by augmenting paths. It always succeeds, since the real deal is such a matching.
        """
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


def _replay_round(rules: Rules[Any], view: SeatView) -> HandHistory:
    """Replay the public moves on the engine, noting what each draw or pass rules out."""
    tiles = rules.tiles(view.round)
    table = rules.deal(view.round, tiles, tiles[: rules.seats], rules.no_points, None).table
    unplayed, too_high = list(tiles), _above_a_forced_lead(rules, view)
    owners = [seat for seat in range(rules.seats) for _ in range(rules.hand_size)]
    hands = [
        [HeldTile(place, too_high) for place, owner in enumerate(owners) if owner == seat]
        for seat in range(rules.seats)
    ]
    played = {}
    for move, seat in zip(view.moves, view.movers, strict=True):
        hand, tile = hands[seat], tile_of(move)
        if tile:
            unplayed.remove(tile)
            # The tile is taken from the oldest slot that allows it, since that assumes the least about the others.
            played[hand.pop(next(index for index, held in enumerate(hand) if tile not in held.ruled_out)).place] = tile
        elif seat != view.seat and move != DONE:
            plays = rules.legal_moves(tuple(unplayed), table, seat, False)
            fitting = frozenset(filter(None, map(tile_of, plays)))
            hand[:] = [HeldTile(place, ruled_out | fitting) for place, ruled_out in hand]
        if move == DRAW:
            hand.append(HeldTile(len(owners), frozenset()))
            owners.append(seat)
        else:
            # A mover who holds more tiles is given a spare one, or the engine would think that they had gone out.
            own = (*([tile] if tile else ()), *unplayed[: min(1, len(hand))])
            holdings = tuple([own if each == seat else () for each in range(rules.seats)])
            table = rules.play(Position(holdings, tuple(unplayed), table, seat, False, rules.no_points, ()), move).table
    return HandHistory(hands, played, owners)


def _above_a_forced_lead(rules: Rules[Any], view: SeatView) -> frozenset[Tile]:
    """The tiles that nobody was dealt, when the highest one had to be led."""
    if not isinstance(rules, LineRules) or not view.moves or not rules.always_forces_lead(view.round):
        return frozenset()
    led = lead_rank(view.moves[0])
    return frozenset(tile for tile in rules.tiles(view.round) if lead_rank(tile) > led)
