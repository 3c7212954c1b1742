"""Tactics for Mexican Train: keep a chain for one's own train, and first shed the loose tiles that are not in it."""

from collections.abc import Hashable
from typing import Any

from games.bots.expert.tactics.base import Features, Tactics, hand_shape, tiles_with
from games.bots.expert.tactics.chains import ChainPlan, longest_chain, opening_chain
from games.bots.knowledge import Knowledge
from games.engine.rules import Position
from games.engine.tiles import DONE, DOUBLES, HALVES, SUITS, Hand, Move, Tile, pips_in, tile_of
from games.engine.variants.mexican_train import MexicanTrain, TrainLayout
from games.engine.view import SeatView

_SEARCH_STEPS = 2000
# Until some hand is this small, playouts are too long and too noisy to improve on the planned chain.
_ENDGAME_HAND = 4

# These are the heuristic's preferences, in pips.
_FOR_A_LOOSE_TILE = 30
_FOR_CLEARING_THE_MARK = 50
_FOR_A_COVERED_DOUBLE = 25
_FOR_A_BARE_DOUBLE = -25
_PER_TILE_CUT_OFF = -20

# This is what a tile of an opening chain is worth, in points. Pips only break ties between chains of equal length.
_PER_OPENING_TILE = 6.0
_PER_OPENING_PIP = 0.02


class TrainTactics(Tactics):
    rules_class = MexicanTrain
    rules: MexicanTrain
    game = "mexican_train"

    def __init__(self, knowledge: Knowledge) -> None:
        super().__init__(knowledge)
        self._plans = [ChainPlan() for _ in range(self.rules.seats)]

    def heuristic_move(self, position: Position[TrainLayout]) -> Move:
        hands, _, table, seat, _, _, legal, _ = position
        hand, own_train = hands[seat], self.rules.train_names[seat]
        chain = self._plans[seat].chain(table.ends[seat], hand)

        def worth(move: Move) -> int:
            tile, _, train = move.partition("@")
            if train == own_train:
                bonus = 0 if tile == chain[0] else _PER_TILE_CUT_OFF * len(chain)
                bonus += _FOR_CLEARING_THE_MARK * (seat in table.marked)
            elif tile not in chain:
                bonus = _FOR_A_LOOSE_TILE
            else:
                bonus = _PER_TILE_CUT_OFF * (tile not in DOUBLES) * (len(chain) - 1 - chain.index(tile))
            if tile in DOUBLES:
                can_cover = len(SUITS[HALVES[tile][0]].intersection(hand)) > 1
                bonus += _FOR_A_COVERED_DOUBLE if can_cover else _FOR_A_BARE_DOUBLE
            return self.rules.charges[tile] + bonus

        return max(legal, key=worth)

    def effect(self, move: Move) -> Hashable:
        tile, _, name = move.partition("@")
        train, ends = self.rules.train_index[name], self.view.table.ends
        return (tile, ends[train]) if self.rules.seats <= train < len(ends) else move

    def search_steps(self) -> int:
        return _SEARCH_STEPS if min(self.view.hand_sizes) <= _ENDGAME_HAND else 0

    def tiles_cut_off(self, move: Move) -> int:
        """How much shorter a move leaves our chain, not counting its own tile."""
        seat, after = self.view.seat, self.knowledge.after(move)
        planned = longest_chain(self.view.table.ends[seat], self.view.hand)
        left = longest_chain(after.table.ends[seat], after.hands[seat])
        return len(set(planned).intersection(after.hands[seat])) - len(left)

    def features(self, move: Move) -> Features:
        """The features of the whole turn: a double that we can cover is judged with its cover."""
        seat, before = self.view.seat, self.view.table
        after = self._after_the_turn(move)
        layout, hand = after.table, after.hands[seat]
        covered = len(hand) < len(self.view.hand) - 1
        chain = self._plans[seat].chain(layout.ends[seat], hand)
        loose = tuple([tile for tile in hand if tile not in chain])
        settled = layout._replace(open_double=None, first_turns_left=0)
        shared = {end for train, end in self.rules.open_trains(settled, seat) if train != seat}
        placeable = len(tiles_with(shared).intersection(loose))
        rival_fits = tiles_with({end for _, end in self.rules.open_trains(settled, self.next_seat)})
        stuck = self.knowledge.chance_of_none(self.next_seat, rival_fits)
        pips = self.rules.charge_for(self.view.hand) - self.rules.charge_for(hand)
        return {
            **hand_shape(hand, {*shared, layout.ends[seat]}),
            "out": not hand,
            "pips": pips,
            "pips_late": pips / self.shortest_rival,
            "covered_double": covered,
            "bare_double": layout.open_double is not None or bool(layout.waiting),
            "doubles_held": len(DOUBLES.intersection(hand)),
            "loose": len(loose),
            "loose_pips": pips_in(loose),
            "loose_doubles": len(DOUBLES.intersection(loose)),
            "loose_run": max((len(longest_chain(end, loose)) for end in shared), default=0) if placeable else 0,
            "placeable": placeable,
            "turns_in_hand": min(3, len(chain) + placeable),
            "no_opening": bool(hand) and not chain and not placeable,
            "marked": seat in layout.marked,
            "shared_numbers": len(shared),
            "new_train": len(layout.ends) - len(before.ends),
            "on_rival_train": layout.ends[self.next_seat] != before.ends[self.next_seat],
            "answers": len(rival_fits.intersection(self.knowledge.unseen)),
            "rival_stuck": stuck,
            "rival_stuck_late": stuck / max(1, self.view.hand_sizes[self.next_seat]),
        }

    def _after_the_turn(self, move: Move) -> Position[TrainLayout]:
        """The position after this move and any further tiles that the heuristic would lay in the same turn."""
        after = self.knowledge.after(move)
        while after.turn == self.view.seat and after.legal and tile_of(after.legal[0]):
            after = self.rules.play(after, self.heuristic_move(after))
        return after


class OpeningChainTactics(TrainTactics):
    """For the first turns under `opening: chain`, when the best that a seat can do is to lay its longest train."""

    @classmethod
    def applies_to(cls, rules: Any, table: Any) -> bool:
        return super().applies_to(rules, table) and rules.is_laying_chains(table)

    @classmethod
    def obvious_move(cls, view: SeatView) -> Move:
        return _next_in_chain(view.table.ends[view.seat], view.hand, view.legal)

    def heuristic_move(self, position: Position[TrainLayout]) -> Move:
        hands, _, table, seat, _, _, legal, _ = position
        # A playout that begins in the opening goes on beyond it.
        if not self.rules.is_laying_chains(table):
            return super().heuristic_move(position)
        return _next_in_chain(table.ends[seat], hands[seat], legal)

    def effect(self, move: Move) -> Hashable:
        return move

    def search_steps(self) -> int:
        return 0

    def judge(self, move: Move) -> float:
        laid = self._laid_after(move)
        return _PER_OPENING_TILE * len(laid) + _PER_OPENING_PIP * pips_in(laid)

    def tiles_cut_off(self, move: Move) -> int:
        return len(opening_chain(self.view.table.ends[self.view.seat], self.view.hand)) - len(self._laid_after(move))

    def features(self, move: Move) -> Features:
        return super().features(move) | {"bare_double": False}

    def _laid_after(self, move: Move) -> set[Tile]:
        """The tiles of the longest chain that begins with this move."""
        return set(self.view.hand).difference(self._after_the_turn(move).hands[self.view.seat])


def _next_in_chain(end: int, hand: Hand, legal: tuple[Move, ...]) -> Move:
    """In the opening only the seat's own train is open, so each tile has at most one legal move."""
    chain = opening_chain(end, hand)
    return next(move for move in legal if tile_of(move) == chain[0]) if chain else DONE
