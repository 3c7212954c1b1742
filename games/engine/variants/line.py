"""The rules that all line games share, whose table is a tree of tiles, and the two simplest: Draw and Block."""

from functools import cache
from typing import ClassVar, NamedTuple

from games.engine.options import OptionReader
from games.engine.rules import (
    ONLY_DRAW,
    ONLY_PASS,
    Item,
    ItemKind,
    LeadRule,
    Position,
    RoundEnding,
    RoundOutcome,
    Rules,
    Scores,
    ShownTable,
    add_scores,
    lot_winner,
    with_tile,
    without_tile,
)
from games.engine.tiles import DOUBLES, DRAW, HALVES, PASS, PIPS, SUITS, Hand, Move, Tile, full_set, pips_in, weight

# This caps the length of a match that could otherwise go on for ever.
MOST_ROUNDS = 200
LARGEST_HAND = 14
_EARLY_BONUSES = {1: 100, 2: 75, 3: 50, 4: 25}


class End(NamedTuple):
    """An open end: a tile that can still be joined on `number`, first on `sides` long sides and then on `tips` tips."""

    tile: Tile
    number: int
    sides: int
    tips: int
    worth: int


class Tree(NamedTuple):
    """The table of a line game.

    `worth` is the count, which is the sum of the ends' `worth`. `stake` is what the round's winner gets on top of any
    pips.
    """

    ends: tuple[End, ...]
    has_double: bool
    last_player: int | None
    forced_lead: bool = False
    worth: int = 0
    leader: int = 0
    stake: int = 0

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

    # These are the values in a game that has no options for them.
    spinners = "none"
    drawing = "never"
    lead: LeadRule = "highest_double"
    winner_leads = False
    later_lead = "as_first"
    blocked = "lightest"

    def _read_options(self, reader: OptionReader) -> None:
        self.highest = reader.take("set", (6, 9), 6)
        self._take_hand_size(reader, LARGEST_HAND, self._default_hand_size(), len(full_set(self.highest)))
        self.spinners = reader.take("spinners", ("all", "first", "none"), self.default_spinners)
        self.drawing = reader.take("drawing", ("until_playable", "once", "never"), self.default_drawing)
        by_lot = reader.take("lead", ("highest_double", "lot"), "highest_double") == "lot"
        self.lead = "lot" if by_lot else "highest_double"
        self.winner_leads = reader.take("winner_leads", (False, True), False)
        if self.winner_leads:
            reader.take("later_lead", ("as_first",), "as_first", " with winner_leads")
        else:
            self.later_lead = reader.take("later_lead", ("as_first", "next_seat", "round_winner"), "as_first")
        self.blocked = reader.take("blocked", ("lightest", "lightest_hand", "last_player"), self.default_blocked)
        reader.take_one_of({"rounds": range(1, 51), "target": range(5, 1001)}, self.default_length)
        self.rounds, self.target = (int(reader.values[name] or 0) for name in ("rounds", "target"))
        self._take_teams(reader)

    def _take_teams(self, reader: OptionReader) -> None:
        if reader.take("teams", (False, True) if self.seats == 4 else (False,), False, f" with {self.seats} seats"):
            self.sides = ((0, 2), (1, 3))

    def _take_pips_of(self, reader: OptionReader) -> None:
        if reader.take("pips_of", ("opponents", "everyone"), "opponents") == "everyone":
            self.leftovers = "everyone"

    def _default_hand_size(self) -> int:
        return 5 if self.seats > 2 and self.highest == 6 else 7

    def tiles(self, round_number: int) -> Hand:
        return full_set(self.highest)

    def deal(
        self, round_number: int, order: Hand, lot: Hand, scores: Scores, previous: RoundOutcome | None
    ) -> Position[Tree]:
        hands, boneyard = self._split(order)
        turn = self._free_leader(lot, previous, scores)
        forced = turn is None
        if turn is None:
            turn = max(range(self.seats), key=lambda seat: max(map(lead_rank, hands[seat])))
        table = Tree((), False, None, forced, 0, turn, self.stake(round_number, previous))
        return Position(hands, boneyard, table, turn, False, scores, self.legal_moves(hands[turn], table, turn, False))

    def always_forces_lead(self, round_number: int) -> bool:
        """Whether that round opens with the highest tile dealt, however the one before it ended."""
        follows_a_round = round_number > 1 and (self.winner_leads or self.later_lead != "as_first")
        return self.lead == "highest_double" and not follows_a_round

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
            before, table = table, self._lay(table, tile, place, seat)
            points = self.pass_bonus if before.last_player == seat else 0
            if (points := points + self._points_after(table.worth, not place)) and self.allowed(points, scores[seat]):
                scores = add_scores(scores, self._paid_to(seat, points))
                if self.reaches_target(scores[seat]):
                    outcome = RoundOutcome("target", seat, self.no_points)
                    return Position(hands, boneyard, table, seat, False, scores, (), outcome)
            if not hands[seat]:
                ended = Position(hands, boneyard, table, seat, False, scores, ())
                return self._settle(ended, "out", seat, self._for_going_out(before, tile, seat))
        legal = self.legal_moves(hands[turn], table, turn, self.may_draw(boneyard, has_drawn))
        if legal is ONLY_PASS and self._is_blocked(hands, boneyard, table):
            ended = Position(hands, boneyard, table, seat, False, scores, ())
            return self._settle(ended, "blocked", self._winner_of_block(hands, table))
        return Position(hands, boneyard, table, turn, has_drawn, scores, legal)

    def is_match_over(self, rounds_played: int, scores: Scores) -> bool:
        return max(scores) >= self.target if self.target else rounds_played >= self.rounds

    def count(self, table: Tree | None) -> int | None:
        if not self.count_multiples:
            return None
        return table.worth if table else 0

    def passed_on(self, moves: tuple[Move, ...], movers: tuple[int, ...]) -> list[set[int]]:
        """For each seat, the numbers that were open when it passed in a round with these moves."""
        table = Tree((), False, None)
        numbers: list[set[int]] = [set() for _ in range(self.seats)]
        for move, seat in zip(moves, movers, strict=True):
            if move == PASS:
                numbers[seat].update(end.number for end in table.ends)
            elif move != DRAW:
                tile, _, place = move.partition("@")
                table = self._lay(table, tile, place, seat)
        return numbers

    def describe(self, table: Tree, turn: int) -> ShownTable:
        shown: ShownTable = {
            "ends": [{"tile": tile, "number": number, "worth": worth} for tile, number, _, _, worth in table.ends],
            "only": "lead" if table.forced_lead else None,
        }
        if table.stake:
            shown["stake"] = table.stake
        return shown

    def next_lead(self, reason: RoundEnding, winner: int | None, scores: Scores) -> LeadRule:
        if self.later_lead == "next_seat":
            return "next_seat"
        if self.later_lead == "round_winner" and winner is not None:
            return "round_winner"
        return "went_out" if self.winner_leads and reason == "out" else self.lead

    def _free_leader(self, lot: Hand, previous: RoundOutcome | None, scores: Scores) -> int | None:
        """The seat that leads with a tile of its choice, or None if the highest double must be led."""
        if previous and previous.next_leader is not None:
            return previous.next_leader
        if previous and self.next_lead(previous.reason, previous.winner, scores) == "went_out":
            return previous.winner
        return lot_winner(lot) if self.lead == "lot" else None

    def _for_going_out(self, before: Tree, tile: Tile, seat: int) -> tuple[Item, ...]:
        return ()

    def _points_after(self, worth: int, is_lead: bool) -> int:
        return 0

    def _lay(self, table: Tree, tile: Tile, place: Tile, seat: int) -> Tree:
        ends, has_double, _, _, worth, leader, stake = table
        spins = self.spinners == "all" or (self.spinners == "first" and not has_double)
        end = end_for(ends, tile, place)
        left, added, gain = join(end, tile, spins)
        if end:
            index = ends.index(end)
            ends = ends[:index] + left + ends[index + 1 :]
        return Tree(ends + added, has_double or tile in DOUBLES, seat, False, worth + gain, leader, stake)

    def _is_blocked(self, hands: tuple[Hand, ...], boneyard: Hand, table: Tree) -> bool:
        if self.may_draw(boneyard, False):
            return False
        return all(SUITS[end.number].isdisjoint(hand) for end in table.ends for hand in hands)

    def _winner_of_block(self, hands: tuple[Hand, ...], table: Tree) -> int | None:
        if self.blocked == "last_player":
            return table.last_player
        compared = self.sides if self.blocked == "lightest" else [(seat,) for seat in range(self.seats)]
        pips = [self.side_pips(hands, seats) for seats in compared]
        lightest = [seats[0] for seats, held in zip(compared, pips, strict=True) if held == min(pips)]
        return lightest[0] if all(seat in self.side_of[lightest[0]] for seat in lightest) else None

    def _settle(
        self, position: Position[Tree], reason: RoundEnding, winner: int | None, items: tuple[Item, ...] = ()
    ) -> Position[Tree]:
        hands, bonus = position.hands, self.no_points
        if winner is not None:
            own = self.side_pips(hands, self.side_of[winner]) if self.leftovers == "opponents" else 0
            pips = self.allowed(self.points_for_pips(sum(map(pips_in, hands)) - own), position.scores[winner])
            bonus = self._paid_to(winner, pips + sum(item.points for item in items))
        outcome = RoundOutcome(reason, winner, bonus, items, self._next_leader(position, reason, winner))
        return position._replace(scores=add_scores(position.scores, bonus), outcome=outcome)

    def _next_leader(self, ended: Position[Tree], reason: RoundEnding, winner: int | None) -> int | None:
        rule = self.next_lead(reason, winner, ended.scores)
        if rule == "next_seat":
            return (ended.table.leader + 1) % self.seats
        if rule != "round_winner" or winner is None:
            return None
        if reason == "out" or self.blocked == "last_player":
            return winner
        return min(self.side_of[winner], key=lambda seat: pips_in(ended.hands[seat]))


class Draw(LineRules):
    variant = "draw"

    def _read_options(self, reader: OptionReader) -> None:
        super()._read_options(reader)
        self._take_pips_of(reader)


class Block(LineRules):
    variant = "block"
    default_spinners = "none"
    default_drawing = "never"
    default_length = ("target", 100)

    def _read_options(self, reader: OptionReader) -> None:
        super()._read_options(reader)
        self._take_pips_of(reader)
        self.capicua, self.chuchazo, self.pass_bonus = (
            reader.take(name, range(101), 0) for name in ("capicua", "chuchazo", "pass_bonus")
        )
        self.early_bonus = reader.take("early_bonus", (False, True), False)

    @property
    def board(self) -> str:
        if not self.has_teams:
            return self.variant
        return "cuban" if self.highest == 9 and self.blocked == "lightest_hand" else "partners"

    def stake(self, round_number: int, previous: RoundOutcome | None) -> int:
        return _EARLY_BONUSES.get(round_number, 0) if self.early_bonus else 0

    def bonuses(self, stake: int) -> dict[ItemKind, int]:
        return {"capicua": self.capicua, "chuchazo": self.chuchazo, "early": stake}

    def _for_going_out(self, before: Tree, tile: Tile, seat: int) -> tuple[Item, ...]:
        fitted_both_ways = tile not in DOUBLES and {end.number for end in before.ends}.issuperset(HALVES[tile])
        earned = {"capicua": fitted_both_ways, "chuchazo": tile == "0-0", "early": True}
        offered = self.bonuses(before.stake).items()
        return tuple([Item(kind, seat, points) for kind, points in offered if points and earned[kind]])

    def _default_hand_size(self) -> int:
        return 7


def worth_after(table: Tree, move: Move) -> int:
    """The count of the table once a legal tile is on it."""
    tile, _, place = move.partition("@")
    # Bare tips count nothing, so it does not matter here whether the tile spins.
    return table.worth + join(end_for(table.ends, tile, place), tile, False)[2]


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
