"""The line games, whose table is a tree: Draw and Block here, Fives in its own module."""

from functools import cache
from typing import ClassVar, NamedTuple

from games.engine.options import OptionReader
from games.engine.rules import (
    ONLY_DRAW,
    ONLY_PASS,
    Position,
    RoundOutcome,
    Rules,
    Scores,
    ShownTable,
    add_scores,
    lot_winner,
    with_tile,
    without_tile,
)
from games.engine.tiles import DOUBLES, DRAW, HALVES, PASS, PIPS, SUITS, Hand, Move, Tile, full_set, weight


class End(NamedTuple):
    """A tile that still takes `number`, on `sides` long sides and then on `tips` tips."""

    tile: Tile
    number: int
    sides: int
    tips: int
    worth: int


class Tree(NamedTuple):
    """The open ends, and the sum of their `worth`."""

    ends: tuple[End, ...]
    has_double: bool
    last_player: int | None
    forced_lead: bool = False
    worth: int = 0

    @property
    def is_empty(self) -> bool:
        return self.last_player is None


class LineRules(Rules[Tree]):
    seat_counts = range(2, 5)
    surface = "tree"
    default_spinners: ClassVar[str] = "all"
    default_drawing: ClassVar[str] = "until_playable"
    default_blocked: ClassVar[str] = "lightest"
    default_length: ClassVar[tuple[str, int]] = ("rounds", 5)

    def _read_options(self, reader: OptionReader) -> None:
        self.highest = reader.take("set", (6, 9), 6)
        self._take_hand_size(reader, 10, self._default_hand_size(), len(full_set(self.highest)))
        self.spinners = reader.take("spinners", ("all", "first", "none"), self.default_spinners)
        self.drawing = reader.take("drawing", ("until_playable", "once", "never"), self.default_drawing)
        self.lead = reader.take("lead", ("highest_double", "lot"), "highest_double")
        self.winner_leads = reader.take("winner_leads", (False, True), False)
        self.blocked = reader.take("blocked", ("lightest", "last_player"), self.default_blocked)
        reader.take_one_of({"rounds": range(1, 51), "target": range(5, 1001)}, self.default_length)
        self.rounds, self.target = (int(reader.values[name] or 0) for name in ("rounds", "target"))
        if reader.take("teams", (False, True) if self.seats == 4 else (False,), False, f" with {self.seats} seats"):
            self.sides = ((0, 2), (1, 3))

    def _default_hand_size(self) -> int:
        return 5 if self.seats > 2 and self.highest == 6 else 7

    def tiles(self, round_number: int) -> Hand:
        return full_set(self.highest)

    def deal(
        self, round_number: int, order: Hand, lot: Hand, scores: Scores, previous: RoundOutcome | None
    ) -> Position[Tree]:
        hands, boneyard = self._split(order)
        forced = False
        if self.winner_leads and previous and previous.reason == "out" and previous.winner is not None:
            turn = previous.winner
        elif self.lead == "lot":
            turn = lot_winner(lot)
        else:
            turn = max(range(self.seats), key=lambda seat: max(map(lead_rank, hands[seat])))
            forced = True
        table = Tree((), False, None, forced)
        return Position(hands, boneyard, table, turn, False, scores, self.legal_moves(hands[turn], table, turn, False))

    def legal_moves(self, hand: Hand, table: Tree, turn: int, may_draw: bool) -> tuple[Move, ...]:
        if table.last_player is None:
            return (max(hand, key=lead_rank),) if table.forced_lead else hand
        plays = []
        for end in table.ends:
            suit = SUITS[end.number]
            for tile in hand:
                if tile in suit:
                    plays.append(f"{tile}@{end.tile}")
        return tuple(plays) or (ONLY_DRAW if may_draw else ONLY_PASS)

    def may_draw(self, boneyard: Hand, has_drawn: bool) -> bool:
        return bool(boneyard) and self.drawing != "never" and not (has_drawn and self.drawing == "once")

    def play(self, position: Position[Tree], move: Move) -> Position[Tree]:
        hands, boneyard, table, seat, _, scores, _, _ = position
        turn, has_drawn = (seat + 1) % self.seats, False
        if move == DRAW:
            hands, boneyard = with_tile(hands, seat, boneyard[0]), boneyard[1:]
            turn, has_drawn = seat, True
        elif move != PASS:
            tile, _, place = move.partition("@")
            hands = without_tile(hands, seat, tile)
            table = self._lay(table, tile, place, seat)
            if points := self._points_after(table.worth, not place):
                scores = add_scores(scores, self._paid_to(seat, points))
                if self.target and scores[seat] >= self.target:
                    outcome = RoundOutcome("target", seat, self.no_points)
                    return Position(hands, boneyard, table, seat, False, scores, (), outcome)
            if not hands[seat]:
                return self._settle(Position(hands, boneyard, table, seat, False, scores, ()), went_out=True)
        legal = self.legal_moves(hands[turn], table, turn, self.may_draw(boneyard, has_drawn))
        if legal is ONLY_PASS and self._is_blocked(hands, boneyard, table):
            return self._settle(Position(hands, boneyard, table, seat, False, scores, ()), went_out=False)
        return Position(hands, boneyard, table, turn, has_drawn, scores, legal)

    def is_match_over(self, rounds_played: int, scores: Scores) -> bool:
        return max(scores) >= self.target if self.target else rounds_played >= self.rounds

    def describe(self, table: Tree, turn: int) -> ShownTable:
        return {
            "ends": [{"tile": tile, "number": number, "worth": worth} for tile, number, _, _, worth in table.ends],
            "only": "lead" if table.forced_lead else None,
        }

    def _points_after(self, worth: int, is_lead: bool) -> int:
        return 0

    def _bonus_for(self, pips: int) -> int:
        return pips

    def _lay(self, table: Tree, tile: Tile, place: Tile, seat: int) -> Tree:
        ends, has_double, _, _, worth = table
        spins = self.spinners == "all" or (self.spinners == "first" and not has_double)
        end = end_for(ends, tile, place)
        left, added, gain = join(end, tile, spins)
        if end:
            index = ends.index(end)
            ends = ends[:index] + left + ends[index + 1 :]
        return Tree(ends + added, has_double or tile in DOUBLES, seat, False, worth + gain)

    def _is_blocked(self, hands: tuple[Hand, ...], boneyard: Hand, table: Tree) -> bool:
        if self.may_draw(boneyard, False):
            return False
        return all(SUITS[end.number].isdisjoint(hand) for end in table.ends for hand in hands)

    def _settle(self, position: Position[Tree], went_out: bool) -> Position[Tree]:
        pips = [self.side_pips(position.hands, side) for side in self.sides]
        if went_out or self.blocked == "last_player":
            winner = position.table.last_player
        else:
            winner = self.sides[pips.index(min(pips))][0] if pips.count(min(pips)) == 1 else None
        bonus = self.no_points
        if winner is not None:
            bonus = self._paid_to(winner, self._bonus_for(sum(pips) - pips[self.sides.index(self.side_of[winner])]))
        outcome = RoundOutcome("out" if went_out else "blocked", winner, bonus)
        return position._replace(scores=add_scores(position.scores, bonus), outcome=outcome)

    def _paid_to(self, earner: int, points: int) -> Scores:
        side = self.side_of[earner]
        return tuple([points if seat in side else 0 for seat in range(self.seats)])


class Draw(LineRules):
    variant = "draw"


class Block(LineRules):
    variant = "block"
    default_spinners = "none"
    default_drawing = "never"
    default_length = ("target", 100)

    @property
    def board(self) -> str:
        return "partners" if self.has_teams else self.variant

    def _default_hand_size(self) -> int:
        return 7


def end_for(ends: tuple[End, ...], tile: Tile, place: Tile) -> End | None:
    """The end of `place` that takes a tile; None for the lead."""
    for end in ends:
        if end.tile == place and tile in SUITS[end.number]:
            return end
    return None


@cache
def join(end: End | None, tile: Tile, spins: bool) -> tuple[tuple[End, ...], tuple[End, ...], int]:
    """What is left of an end once a tile is on it, the tile's own ends, and the worth that the table gains.

    Bots lay millions of tiles, and there are only a few thousand ways to do it: hence the cache.
    """
    free_numbers = (PIPS[tile] - end.number,) if end else HALVES[tile]
    left: tuple[End, ...] = ()
    if end and end.sides + end.tips > 1:
        if end.sides:
            left = (end._replace(sides=end.sides - 1, worth=end.worth if end.sides > 1 else 0),)
        else:
            left = (end._replace(tips=end.tips - 1),)
    if tile in DOUBLES:
        added = [End(tile, free_numbers[0], len(free_numbers), 2 if spins else 0, PIPS[tile])]
    else:
        added = [End(tile, number, 1, 0, number) for number in free_numbers]
    return left, tuple(added), sum(each.worth for each in (*left, *added)) - (end.worth if end else 0)


def lead_rank(tile: Tile) -> tuple[bool, tuple[int, int]]:
    """Sort key for a forced lead: any double outranks every plain tile."""
    return tile in DOUBLES, weight(tile)
