"""Tactics for Mexican Train: keep a chain for one's own train, and shed the loose tiles elsewhere first."""

from collections.abc import Hashable

from games.bots.chains import Plan, longest_chain, opening_chain
from games.bots.knowledge import Knowledge
from games.bots.shapes import shape, tiles_with
from games.bots.tactics import Features, Tactics
from games.engine.mexican_train import MexicanTrain, Yard
from games.engine.rules import Position
from games.engine.tiles import DONE, DOUBLES, HALVES, PIPS, SUITS, Hand, Move, pips_in, tile_of

SEARCH_STEPS = 2000
# Earlier than this, playouts are too long and too noisy to improve on the plan.
_ENDGAME_HAND = 4

# The habit's preferences, in pips.
_FOR_A_LOOSE_TILE = 30
_FOR_CLEARING_THE_MARK = 50
_FOR_A_COVERED_DOUBLE = 25
_FOR_A_BARE_DOUBLE = -25
_PER_TILE_CUT_OFF = -20

# What a tile of an opening chain is worth, in points; its pips only part chains of one length.
_PER_OPENING_TILE = 6.0
_PER_OPENING_PIP = 0.02


class TrainTactics(Tactics):
    game = "mexican_train"

    def __init__(self, knowledge: Knowledge, rules: MexicanTrain) -> None:
        super().__init__(knowledge)
        self.rules = rules
        self._plans = [Plan() for _ in range(rules.seats)]
        self._is_opening = rules.is_laying_chains(self.view.table)

    def habit(self, hand: Hand, table: Yard, seat: int, legal: tuple[Move, ...]) -> Move:
        own_train = self.rules.train_names[seat]
        if self._is_opening and self.rules.is_laying_chains(table):
            chain = opening_chain(table.ends[seat], hand)
            return f"{chain[0]}@{own_train}" if chain else DONE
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
            return (PIPS[tile] or self.rules.double_blank) + bonus

        return max(legal, key=worth)

    def evident_move(self) -> Move | None:
        return self.own_habit() if self._is_opening else None

    def effect(self, move: Move) -> Hashable:
        if self._is_opening:
            return move
        tile, _, name = move.partition("@")
        train, ends = self.rules.train_index[name], self.view.table.ends
        return (tile, ends[train]) if self.rules.seats <= train < len(ends) else move

    def search_steps(self) -> int:
        return SEARCH_STEPS if min(self.view.hand_sizes) <= _ENDGAME_HAND and not self._is_opening else 0

    def judge(self, move: Move) -> float:
        if not self._is_opening:
            return super().judge(move)
        laid = set(self.view.hand).difference(self._after_the_turn(move).hands[self.view.seat])
        return _PER_OPENING_TILE * len(laid) + _PER_OPENING_PIP * pips_in(laid)

    def tiles_cut_off(self, move: Move) -> int:
        """How much shorter a move leaves our chain, not counting its own tile."""
        seat, after = self.view.seat, self.knowledge.after(move)
        if self._is_opening:
            laid = len(self.view.hand) - len(self._after_the_turn(move).hands[seat])
            return len(opening_chain(self.view.table.ends[seat], self.view.hand)) - laid
        planned = longest_chain(self.view.table.ends[seat], self.view.hand)
        left = longest_chain(after.table.ends[seat], after.hands[seat])
        return len(set(planned).intersection(after.hands[seat])) - len(left)

    def features(self, move: Move) -> Features:
        """The features of the whole turn: a double that we can cover is judged with its cover."""
        seat, before = self.view.seat, self.view.table
        after = self._after_the_turn(move)
        yard, hand = after.table, after.hands[seat]
        covered = len(hand) < len(self.view.hand) - 1
        chain = self._plans[seat].chain(yard.ends[seat], hand)
        loose = tuple([tile for tile in hand if tile not in chain])
        settled = yard._replace(open_double=None, first_turns_left=0)
        shared = {end for train, end in self.rules.open_trains(settled, seat) if train != seat}
        placeable = len(tiles_with(shared).intersection(loose))
        rival_fits = tiles_with({end for _, end in self.rules.open_trains(settled, self.next_seat)})
        stuck = self.knowledge.chance_of_none(self.next_seat, rival_fits)
        pips = self.rules.charge_for(self.view.hand) - self.rules.charge_for(hand)
        return {
            **shape(hand, {*shared, yard.ends[seat]}),
            "out": not hand,
            "pips": pips,
            "pips_late": pips / self.shortest_rival,
            "covered_double": covered,
            "bare_double": not self._is_opening and (yard.open_double is not None or bool(yard.waiting)),
            "doubles_held": len(DOUBLES.intersection(hand)),
            "loose": len(loose),
            "loose_pips": pips_in(loose),
            "loose_doubles": len(DOUBLES.intersection(loose)),
            "loose_run": max((len(longest_chain(end, loose)) for end in shared), default=0) if placeable else 0,
            "placeable": placeable,
            "turns_in_hand": min(3, len(chain) + placeable),
            "no_opening": bool(hand) and not chain and not placeable,
            "marked": seat in yard.marked,
            "shared_numbers": len(shared),
            "new_train": len(yard.ends) - len(before.ends),
            "on_rival_train": yard.ends[self.next_seat] != before.ends[self.next_seat],
            "answers": len(rival_fits.intersection(self.knowledge.unseen)),
            "rival_stuck": stuck,
            "rival_stuck_late": stuck / max(1, self.view.hand_sizes[self.next_seat]),
        }

    def _after_the_turn(self, move: Move) -> Position[Yard]:
        """After the move, and whatever more of our tiles the habit would add to it."""
        after = self.knowledge.after(move)
        while after.turn == self.view.seat and after.legal and tile_of(after.legal[0]):
            after = self.rules.play(after, self.habit_at(after))
        return after
