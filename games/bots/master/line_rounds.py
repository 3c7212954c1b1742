"""Draw, Block and Fives, in batches."""

import numpy as np

from games.bots.master import suits
from games.bots.master.rounds import Rounds
from games.bots.master.suits import NONE, Array
from games.engine.tiles import DOUBLES, HALVES, Move
from games.engine.variants.line import Block, LineRules


class LineRounds(Rounds):
    """A place below `suit_count` is a plain end that shows that number; `suit_count + n` is the double of n.

    In a game where no count scores the two are equivalent, and the plain end is used first. The place of a round's
    first tile is its higher number.
    """

    rules: LineRules

    def __init__(self, rules: LineRules, orders: Array, leaders: Array, stake: int) -> None:
        super().__init__(rules, orders, leaders)
        self.stake = stake
        # For each number, these count the plain ends that show it, and the free long sides and tips of its double.
        self.plain, self.sides, self.tips = np.zeros((3, *self.unplayed.shape), np.int8)
        self.last_player = np.full(len(self), NONE, np.int8)
        self.has_double = np.zeros(len(self), bool)
        self.for_going_out = np.zeros(len(self), np.int16)

    @property
    def count(self) -> Array:
        worth = (self.plain + 2 * (self.sides > 0).view(np.int8)) * suits.numbers(self.suit_count)
        count: Array = worth.sum(axis=0, dtype=np.int16)
        return count

    def open_numbers(self) -> Array:
        return suits.as_set(self.plain + self.sides + self.tips > 0)

    def fits(self) -> Array:
        hand, on_plain, on_double = self.hands[0], self.plain > 0, self.sides + self.tips > 0
        if not self.rules.count_multiples:
            on_double &= ~on_plain
        return np.concatenate((hand * on_plain | suits.each_once(hand) * (self.last_player == NONE), hand * on_double))

    def may_draw(self) -> Array:
        drawing = self.rules.drawing
        may: Array = (self.boneyard > 0) & (drawing != "never") & ~(self.has_drawn & (drawing == "once"))
        return may

    def locate(self, move: Move) -> tuple[int, int]:
        tile, _, place = move.partition("@")
        high, low = HALVES[tile]
        if not place:
            return high, low
        number = high if high in HALVES[place] else low
        is_on_double = place in DOUBLES if self.rules.count_multiples else not self.plain[number, 0]
        return number + self.suit_count * is_on_double, high + low - number

    def lay(self, places: Array, showing: Array) -> Array:
        numbers = suits.numbers(self.suit_count)
        lays, is_on_double = places != NONE, places >= self.suit_count
        covered = places - is_on_double * np.int8(self.suit_count)
        is_lead, is_double = lays & (self.last_player == NONE), lays & (covered == showing)
        self._note_bonus(covered, showing)
        self._take_from_hand(covered, showing)

        at_double, at_new_end = (numbers == covered) & is_on_double, numbers == showing
        self.tips -= at_double & (self.sides == 0)
        self.sides -= at_double & (self.sides > 0)
        self.plain -= (numbers == covered) & ~(is_on_double | is_lead)
        self.plain += (at_new_end | (numbers == covered) & is_lead) & ~is_double
        new_double = at_new_end & is_double
        self.sides += new_double * (1 + is_lead.view(np.int8))
        if self.rules.spinners != "none":
            self.tips += 2 * (new_double & ~(self.has_double & (self.rules.spinners == "first"))).view(np.int8)
        self.has_double |= is_double

        self._score(lays, is_lead)
        self.last_player = np.where(lays, self.turn, self.last_player)
        return np.zeros(len(self), bool)

    def is_over(self) -> Array:
        held = np.bitwise_or.reduce(self.hands, axis=(0, 1))
        has_no_stock = (self.boneyard == 0) | (self.rules.drawing == "never")
        is_blocked = has_no_stock & (held & self.open_numbers() == 0) & (self.last_player != NONE)
        over: Array = is_blocked | self._has_gone_out() | self._has_reached_target()
        return over

    def totals(self) -> Array:
        rules, sides = self.rules, len(self.scores)
        by_seat = self._unturned(np.stack([suits.pips(hand) for hand in self.hands]))
        by_side = by_seat.reshape(-1, sides, len(self)).sum(axis=0)
        wins = np.arange(sides)[:, None] == self.last_player % sides
        if rules.blocked != "last_player":
            compared = by_side if rules.blocked == "lightest" else by_seat.reshape(-1, sides, len(self)).min(axis=0)
            is_lightest = compared == compared.min(axis=0)
            wins = np.where(self._has_gone_out(), wins, is_lightest & (is_lightest.sum(axis=0) == 1))
        pips = by_side.sum(axis=0) - by_side * (rules.leftovers == "opponents")
        step = rules.pips_rounded_to
        bonus = self._allowed((pips + step // 2) // step * step) + self.for_going_out * self._has_gone_out()
        totals: Array = self.scores + bonus * (wins & ~self._has_reached_target())
        return totals

    def _has_gone_out(self) -> Array:
        has: Array = self.sizes.min(axis=0) == 0
        return has

    def _has_reached_target(self) -> Array:
        has: Array = (self.scores.max(axis=0) >= self.rules.target) & bool(self.rules.target)
        return has

    def _allowed(self, points: Array) -> Array:
        """For each side, what it would be given of these points."""
        allowed: Array = points * ((self.scores > 0) | (points >= self.rules.get_in))
        return allowed

    def _score(self, lays: Array, is_lead: Array) -> None:
        rules = self.rules
        if rules.count_multiples:
            count = self.count
            points = count * (lays & (count % 5 == 0) & (~is_lead | bool(rules.options["lead_scores"])))
        elif rules.pass_bonus:
            points = np.int16(rules.pass_bonus) * (lays & (self.last_player == self.turn))
        else:
            return
        self.scores += self._allowed(points) * (np.arange(len(self.scores))[:, None] == self.side)

    def _note_bonus(self, covered: Array, showing: Array) -> None:
        """Record the bonus that this tile would earn if it were a hand's last."""
        rules = self.rules
        if isinstance(rules, Block) and (rules.capicua or rules.chuchazo or self.stake):
            fits_both_ways = (covered != showing) & (self.open_numbers() & suits.BIT[showing] > 0)
            self.for_going_out = rules.capicua * fits_both_ways + rules.chuchazo * (covered + showing == 0) + self.stake
