"""Tactics for Chicken Foot: shed what would cost most, and get the doubles out while there is a place for them."""

from collections.abc import Hashable
from functools import cache

from games.bots.expert.tactics.base import Features, Tactics, hand_shape, tiles_with
from games.engine.rules import Position
from games.engine.tiles import DOUBLES, HALVES, SUITS, Move, Tile, tile_of
from games.engine.variants.chicken_foot import ChickenFoot, FootLayout
from games.engine.variants.countdown import double_of

_SEARCH_STEPS = 4000

# These are the heuristic's preferences, in pips.
_FOR_A_DOUBLE = 4
_PER_TOE_HELD = 6
_FOR_A_FOLLOWER = 6
_SHARE_OF_A_DOUBLE_LET_IN = 0.8


class FootTactics(Tactics):
    rules_class = ChickenFoot
    rules: ChickenFoot
    game = "chicken_foot"

    def heuristic_move(self, position: Position[FootLayout]) -> Move:
        hand, charges = position.hands[position.turn], self.rules.charges

        def worth(move: Move) -> float:
            tile, number = _tile_and_free_number(move)
            followers = len(SUITS[number].intersection(hand)) - 1
            charge = charges[tile]
            if tile in DOUBLES:
                return charge + _FOR_A_DOUBLE + _PER_TOE_HELD * min(2, followers)
            let_in = charges[double_of(number)] if double_of(number) in hand else 0
            return charge + _FOR_A_FOLLOWER * bool(followers) + _SHARE_OF_A_DOUBLE_LET_IN * let_in

        return max(position.legal, key=worth)

    def effect(self, move: Move) -> Hashable:
        return _tile_and_free_number(move)

    def search_steps(self) -> int:
        return _SEARCH_STEPS

    def features(self, move: Move) -> Features:
        after = self.knowledge.after(move)
        layout: FootLayout = after.table
        hand, unseen = after.hands[self.view.seat], self.knowledge.unseen
        numbers, next_numbers = ({end.number for end in ends} for ends in (layout.ends, layout.places))
        fitting = tiles_with(next_numbers)
        playable = tiles_with(numbers | next_numbers).intersection(hand)
        stuck = self.knowledge.chance_of_none(self.next_seat, fitting)
        shed = self.rules.charge_for(self.view.hand) - self.rules.charge_for(hand)
        doubles = DOUBLES.intersection(hand)
        opens_foot = tile_of(move) in DOUBLES and layout.foot is not None
        return {
            **hand_shape(hand, numbers | next_numbers),
            "pips": shed,
            "pips_late": shed / self.shortest_rival,
            "double": tile_of(move) in DOUBLES,
            "toes_held": min(2, len(fitting.intersection(hand))) if opens_foot else 0,
            "bare_double": opens_foot and fitting.isdisjoint(hand),
            "playable": len(playable),
            "playable_share": len(playable) / max(1, len(hand)),
            "no_opening": bool(hand) and not playable,
            "shut_out_doubles": self.rules.charge_for(tuple(doubles - playable)),
            "doubles_let_in": sum(double_of(number) in unseen for number in numbers),
            "blank_let_in": self.rules.double_blank * (0 in numbers and "0-0" in unseen),
            "open_numbers": len(numbers),
            "answers": len(tiles_with(numbers).intersection(unseen)),
            "rival_stuck": stuck,
            "rival_stuck_late": stuck / self.view.hand_sizes[self.next_seat],
        }


@cache
def _tile_and_free_number(move: Move) -> tuple[Tile, int]:
    tile, _, place = move.partition("@")
    (number,) = set(HALVES[tile]).difference(HALVES[place]) or set(HALVES[tile])
    return tile, number
