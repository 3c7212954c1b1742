"""Mexican Train: a train for each seat and some public ones, all growing from one engine."""

from typing import Literal, NamedTuple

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
from games.engine.tiles import DOUBLES, DRAW, PASS, PIPS, SUITS, Hand, Move, Tile, full_set, pips_in

_DEFAULT_HANDS = {
    12: {2: 16, 3: 16, 4: 15, 5: 12, 6: 12, 7: 10, 8: 10},
    9: {2: 12, 3: 10, 4: 10},
    6: {2: 7, 3: 5, 4: 5},
}


class Yard(NamedTuple):
    """Trains go by index: the seats' own first, then the public ones that have been started."""

    engine: int
    ends: tuple[int, ...]
    marked: frozenset[int]
    dead: frozenset[int]
    open_double: int | None
    first_turns_left: int


class MexicanTrain(Rules[Yard]):
    variant = "mexican_train"
    seat_counts = range(2, 9)
    surface = "trains"
    low_score_wins = True

    def _read_options(self, reader: OptionReader) -> None:
        with_seats = f" with {self.seats} seats"
        sets = sorted(highest for highest, hands in _DEFAULT_HANDS.items() if self.seats in hands)
        self.highest = reader.take("set", sets, 12, with_seats)
        self._take_hand_size(reader, 20, _DEFAULT_HANDS[self.highest][self.seats], len(full_set(self.highest)) - 1)
        self.first_engine = reader.take("first_engine", range(self.highest + 1), self.highest)
        self.last_engine = reader.take(
            "last_engine", range(self.first_engine + 1), 1, f" when first_engine is {self.first_engine}"
        )
        self.rounds = self.first_engine - self.last_engine + 1
        most = max(1, 8 - self.seats)
        public = reader.take("public_trains", range(1, most + 1), most, with_seats)
        self.train_names = (*(f"s{seat}" for seat in range(self.seats)), *(f"p{index}" for index in range(public)))
        self.train_index = {name: index for index, name in enumerate(self.train_names)}

    def engine(self, round_number: int) -> int:
        return self.first_engine - round_number + 1

    def tiles(self, round_number: int) -> Hand:
        engine = _double(self.engine(round_number))
        return tuple(tile for tile in full_set(self.highest) if tile != engine)

    def deal(
        self, round_number: int, order: Hand, lot: Hand, scores: Scores, previous: RoundOutcome | None
    ) -> Position[Yard]:
        hands, boneyard = self._split(order)
        engine, turn = self.engine(round_number), lot_winner(lot)
        yard = Yard(engine, (engine,) * self.seats, frozenset(), frozenset(), None, self.seats)
        legal = self.legal_moves(hands[turn], yard, turn, bool(boneyard))
        return Position(hands, boneyard, yard, turn, False, scores, legal)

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
        return tuple(plays) or (ONLY_DRAW if may_draw else ONLY_PASS)

    def may_draw(self, boneyard: Hand, has_drawn: bool) -> bool:
        return bool(boneyard) and not has_drawn

    def play(self, position: Position[Yard], move: Move) -> Position[Yard]:
        hands, boneyard, yard, seat, _, scores, _, _ = position
        turn = (seat + 1) % self.seats
        if move == DRAW:
            hands, boneyard, turn = with_tile(hands, seat, boneyard[0]), boneyard[1:], seat
        elif move == PASS:
            yard = yard._replace(marked=yard.marked | {seat}, first_turns_left=max(0, yard.first_turns_left - 1))
        else:
            tile, _, place = move.partition("@")
            hands = without_tile(hands, seat, tile)
            yard = self._lay(yard, tile, self.train_index[place], seat, (*hands, boneyard))
            if not hands[seat]:
                return _settle(
                    Position(hands, boneyard, yard._replace(open_double=None), seat, False, scores, ()), seat
                )
            if yard.open_double is not None:
                turn = seat
        has_drawn = move == DRAW
        legal = self.legal_moves(hands[turn], yard, turn, self.may_draw(boneyard, has_drawn))
        if legal is ONLY_PASS and not boneyard and self._nothing_fits(hands, yard):
            return _settle(Position(hands, boneyard, yard, seat, False, scores, ()), None)
        return Position(hands, boneyard, yard, turn, has_drawn, scores, legal)

    def is_match_over(self, rounds_played: int, scores: Scores) -> bool:
        return self.engine(rounds_played) <= self.last_engine

    def describe(self, table: Yard, turn: int) -> ShownTable:
        names, is_open = self.train_names, dict(self.open_trains(table, turn))
        return {
            "engine": _double(table.engine),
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

    def _ends_with_next_public(self, yard: Yard) -> tuple[int, ...]:
        return (*yard.ends, yard.engine) if len(yard.ends) < len(self.train_names) else yard.ends

    def _lay(self, yard: Yard, tile: Tile, train: int, seat: int, unplayed: tuple[Hand, ...]) -> Yard:
        engine, ends, marked, dead, _, first_turns_left = yard
        end = PIPS[tile] - (ends[train] if train < len(ends) else engine)
        open_double = None
        if tile in DOUBLES:
            if all(map(SUITS[end].isdisjoint, unplayed)):
                dead |= {train}
            else:
                open_double = train
        if train == seat and seat in marked:
            marked -= {seat}
        # A first tile carries the engine's number, so it is never a double and always ends that first turn.
        return Yard(
            engine, (*ends[:train], end, *ends[train + 1 :]), marked, dead, open_double, max(0, first_turns_left - 1)
        )

    def _nothing_fits(self, hands: tuple[Hand, ...], yard: Yard) -> bool:
        return all(SUITS[end].isdisjoint(hand) for end in self._ends_with_next_public(yard) for hand in hands)


def _restriction(yard: Yard) -> Literal["cover", "own_train"] | None:
    if yard.open_double is not None:
        return "cover"
    return "own_train" if yard.first_turns_left else None


def _double(number: int) -> Tile:
    return f"{number}-{number}"


def _settle(position: Position[Yard], went_out: int | None) -> Position[Yard]:
    pips = tuple(map(pips_in, position.hands))
    outcome = RoundOutcome("blocked" if went_out is None else "out", went_out, pips)
    return position._replace(scores=add_scores(position.scores, pips), outcome=outcome)
