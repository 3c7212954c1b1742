"""Mexican Train: a train for each seat and some public ones, all growing from one engine."""

from typing import Literal, NamedTuple

from games.engine.countdown import CountdownRules, double_of, is_used_up
from games.engine.options import OptionReader
from games.engine.rules import (
    ONLY_DRAW,
    ONLY_PASS,
    Position,
    RoundOutcome,
    Scores,
    ShownTable,
    lot_winner,
    with_tile,
    without_tile,
)
from games.engine.tiles import DONE, DOUBLES, DRAW, PASS, PIPS, SUITS, Hand, Move, Tile, full_set

_DEFAULT_HANDS = {
    12: {2: 16, 3: 16, 4: 15, 5: 12, 6: 12, 7: 10, 8: 10},
    9: {2: 12, 3: 10, 4: 10},
    6: {2: 7, 3: 5, 4: 5},
}


class Yard(NamedTuple):
    """Trains go by index: the seats' own first, then the public ones that have been started.

    `waiting` are the trains that end in a double which binds nobody yet. `in_chain` is true once the seat on turn has
    laid a tile of its opening chain, and `went_out` is the first seat that laid its whole hand in one.
    """

    engine: int
    ends: tuple[int, ...]
    marked: frozenset[int]
    dead: frozenset[int]
    open_double: int | None
    first_turns_left: int
    waiting: tuple[int, ...] = ()
    in_chain: bool = False
    went_out: int | None = None


class MexicanTrain(CountdownRules[Yard]):
    variant = "mexican_train"
    surface = "trains"

    def _read_options(self, reader: OptionReader) -> None:
        with_seats = f" with {self.seats} seats"
        sets = sorted(highest for highest, hands in _DEFAULT_HANDS.items() if self.seats in hands)
        self.highest = reader.take("set", sets, 12, with_seats)
        self._take_hand_size(reader, 20, _DEFAULT_HANDS[self.highest][self.seats], len(full_set(self.highest)) - 1)
        self._take_engines(reader, 1)
        most = max(1, 8 - self.seats)
        public = reader.take("public_trains", range(1, most + 1), most, with_seats)
        self.train_names = (*(f"s{seat}" for seat in range(self.seats)), *(f"p{index}" for index in range(public)))
        self.train_index = {name: index for index, name in enumerate(self.train_names)}
        self.opening = reader.take("opening", ("one_tile", "free", "chain"), "one_tile")
        self.after_double = reader.take("after_double", ("cover", "anywhere"), "cover")
        self._take_double_blank(reader, 0)

    def deal(
        self, round_number: int, order: Hand, lot: Hand, scores: Scores, previous: RoundOutcome | None
    ) -> Position[Yard]:
        hands, boneyard = self._split(order)
        engine, turn = self.engine(round_number), lot_winner(lot)
        first_turns = 0 if self.opening == "free" else self.seats
        yard = Yard(engine, (engine,) * self.seats, frozenset(), frozenset(), None, first_turns)
        legal = self.legal_moves(hands[turn], yard, turn, bool(boneyard))
        return Position(hands, boneyard, yard, turn, False, scores, legal)

    def is_laying_chains(self, yard: Yard) -> bool:
        return yard.first_turns_left > 0 and self.opening == "chain"

    def open_trains(self, yard: Yard, seat: int) -> list[tuple[int, int]]:
        """The index and end number of each train on which a seat may play now."""
        if yard.open_double is not None:
            return [(yard.open_double, yard.ends[yard.open_double])]
        if yard.first_turns_left:
            return [(seat, yard.ends[seat])]
        return [
            (train, end)
            for train, end in enumerate(self._ends_with_next_public(yard))
            if train == seat or train >= self.seats or train in yard.marked
        ]

    def legal_moves(self, hand: Hand, table: Yard, turn: int, may_draw: bool) -> tuple[Move, ...]:
        names = self.train_names
        plays = [
            f"{tile}@{names[train]}"
            for train, end in self.open_trains(table, turn)
            for tile in hand
            if tile in SUITS[end]
        ]
        if table.in_chain:
            return (*plays, DONE)
        return tuple(plays) or (ONLY_DRAW if may_draw else ONLY_PASS)

    def play(self, position: Position[Yard], move: Move) -> Position[Yard]:
        hands, boneyard, yard, seat, _, scores, _, _ = position
        has_drawn = goes_on = move == DRAW
        if has_drawn:
            hands, boneyard = with_tile(hands, seat, boneyard[0]), boneyard[1:]
        elif move == PASS:
            yard = yard._replace(marked=yard.marked | {seat})
        elif move != DONE:
            tile, _, place = move.partition("@")
            hands = without_tile(hands, seat, tile)
            yard = self._lay(yard, tile, self.train_index[place], seat)
            if not hands[seat]:
                yard = yard if yard.went_out is not None else yard._replace(went_out=seat)
            elif yard.in_chain or (tile in DOUBLES and self.after_double == "anywhere"):
                goes_on = True
            elif tile in DOUBLES:
                yard = _open_a_double(yard, (*hands, boneyard))
                goes_on = yard.open_double is not None
        if not goes_on:
            yard = self._end_turn(yard, (*hands, boneyard))
        is_opening = self.is_laying_chains(yard)
        if yard.went_out is not None and not is_opening:
            return self._end_round(Position(hands, boneyard, yard, seat, False, scores, ()))
        turn = seat if goes_on else (seat + 1) % self.seats
        legal = self.legal_moves(hands[turn], yard, turn, self.may_draw(boneyard, has_drawn))
        if legal is ONLY_PASS and not boneyard and not is_opening and self._nothing_fits(hands, yard):
            return self._end_round(Position(hands, boneyard, yard, seat, False, scores, ()))
        return Position(hands, boneyard, yard, turn, has_drawn, scores, legal)

    def describe(self, table: Yard, turn: int) -> ShownTable:
        names, is_open = self.train_names, dict(self.open_trains(table, turn))
        shown: ShownTable = {
            "engine": double_of(table.engine),
            "trains": [
                {
                    "id": names[train],
                    "end": end,
                    "marked": train in table.marked,
                    "dead": train in table.dead,
                    "open": train in is_open,
                }
                for train, end in enumerate(self._ends_with_next_public(table))
            ],
            "open_double": None if table.open_double is None else names[table.open_double],
            "only": _restriction(table),
        }
        if self.opening == "chain" or self.after_double == "anywhere":
            shown["waiting"] = [names[train] for train in table.waiting]
        return shown

    def _ends_with_next_public(self, yard: Yard) -> tuple[int, ...]:
        return (*yard.ends, yard.engine) if len(yard.ends) < len(self.train_names) else yard.ends

    def _lay(self, yard: Yard, tile: Tile, train: int, seat: int) -> Yard:
        engine, ends, marked, dead, _, first_turns_left, waiting, _, went_out = yard
        end = PIPS[tile] - (ends[train] if train < len(ends) else engine)
        if tile in DOUBLES:
            waiting = (*waiting, train)
        elif train in waiting:
            waiting = tuple([other for other in waiting if other != train])
        if train == seat and seat in marked:
            marked -= {seat}
        ends = (*ends[:train], end, *ends[train + 1 :])
        return Yard(engine, ends, marked, dead, None, first_turns_left, waiting, self.is_laying_chains(yard), went_out)

    def _end_turn(self, yard: Yard, unplayed: tuple[Hand, ...]) -> Yard:
        if yard.first_turns_left:
            yard = yard._replace(first_turns_left=yard.first_turns_left - 1, in_chain=False)
        return _open_a_double(yard, unplayed) if yard.waiting and not self.is_laying_chains(yard) else yard

    def _end_round(self, position: Position[Yard]) -> Position[Yard]:
        yard = position.table._replace(open_double=None, waiting=())
        return self._settle(position._replace(table=yard), yard.went_out)

    def _nothing_fits(self, hands: tuple[Hand, ...], yard: Yard) -> bool:
        return all(is_used_up(end, hands) for end in self._ends_with_next_public(yard))


def _open_a_double(yard: Yard, unplayed: tuple[Hand, ...]) -> Yard:
    """Unless one is open, open the first that waits and can be covered. Those before it are dead."""
    while yard.waiting and yard.open_double is None:
        train, rest = yard.waiting[0], yard.waiting[1:]
        if is_used_up(yard.ends[train], unplayed):
            yard = yard._replace(waiting=rest, dead=yard.dead | {train})
        else:
            yard = yard._replace(waiting=rest, open_double=train)
    return yard


def _restriction(yard: Yard) -> Literal["cover", "chain", "own_train"] | None:
    if yard.open_double is not None:
        return "cover"
    if yard.in_chain:
        return "chain"
    return "own_train" if yard.first_turns_left else None
