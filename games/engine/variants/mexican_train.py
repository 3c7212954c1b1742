"""Mexican Train: a train for each seat and some public ones, all growing from one engine."""

from typing import Literal, NamedTuple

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
from games.engine.variants.countdown import CountdownRules, double_of, is_used_up

_DEFAULT_HANDS = {
    12: {2: 16, 3: 16, 4: 15, 5: 12, 6: 12, 7: 10, 8: 10},
    9: {2: 12, 3: 10, 4: 10},
    6: {2: 7, 3: 5, 4: 5},
}


class TrainLayout(NamedTuple):
    """The table. Trains are known by index: the seats' own come first, and then the public ones that have been started.

    `waiting` has the trains that end in a double which nobody has to cover yet, and `dead` those that end in one which
    no tile can cover. `in_chain` is true once the seat on turn has laid a tile of its opening chain. `went_out` is the
    first seat to have laid its last tile.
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


class MexicanTrain(CountdownRules[TrainLayout]):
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
    ) -> Position[TrainLayout]:
        hands, boneyard = self._split(order)
        engine, turn = self.engine(round_number), lot_winner(lot)
        first_turns = 0 if self.opening == "free" else self.seats
        layout = TrainLayout(engine, (engine,) * self.seats, frozenset(), frozenset(), None, first_turns)
        legal = self.legal_moves(hands[turn], layout, turn, bool(boneyard))
        return Position(hands, boneyard, layout, turn, False, scores, legal)

    def places(self) -> tuple[str, ...]:
        return self.train_names

    def is_laying_chains(self, layout: TrainLayout) -> bool:
        return layout.first_turns_left > 0 and self.opening == "chain"

    def open_trains(self, layout: TrainLayout, seat: int) -> list[tuple[int, int]]:
        """The index and end number of each train on which a seat may play now."""
        if layout.open_double is not None:
            return [(layout.open_double, layout.ends[layout.open_double])]
        if layout.first_turns_left:
            return [(seat, layout.ends[seat])]
        return [
            (train, end)
            for train, end in enumerate(self._ends_with_next_public(layout))
            if train == seat or train >= self.seats or train in layout.marked
        ]

    def legal_moves(self, hand: Hand, table: TrainLayout, turn: int, may_draw: bool) -> tuple[Move, ...]:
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

    def play(self, position: Position[TrainLayout], move: Move) -> Position[TrainLayout]:
        hands, boneyard, layout, seat, _, scores, _, _ = position
        has_drawn = goes_on = move == DRAW
        if has_drawn:
            hands, boneyard = with_tile(hands, seat, boneyard[0]), boneyard[1:]
        elif move == PASS:
            layout = layout._replace(marked=layout.marked | {seat})
        elif move != DONE:
            tile, _, place = move.partition("@")
            hands = without_tile(hands, seat, tile)
            layout = self._lay(layout, tile, self.train_index[place], seat)
            if not hands[seat]:
                layout = layout if layout.went_out is not None else layout._replace(went_out=seat)
            elif layout.in_chain or (tile in DOUBLES and self.after_double == "anywhere"):
                goes_on = True
            elif tile in DOUBLES:
                layout = _open_a_double(layout, (*hands, boneyard))
                goes_on = layout.open_double is not None
        if not goes_on:
            layout = self._end_turn(layout, (*hands, boneyard))
        is_opening = self.is_laying_chains(layout)
        if layout.went_out is not None and not is_opening:
            return self._end_round(Position(hands, boneyard, layout, seat, False, scores, ()))
        turn = seat if goes_on else (seat + 1) % self.seats
        legal = self.legal_moves(hands[turn], layout, turn, self.may_draw(boneyard, has_drawn))
        if legal is ONLY_PASS and not boneyard and not is_opening and self._nothing_fits(hands, layout):
            return self._end_round(Position(hands, boneyard, layout, seat, False, scores, ()))
        return Position(hands, boneyard, layout, turn, has_drawn, scores, legal)

    def describe(self, table: TrainLayout, turn: int) -> ShownTable:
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

    def _ends_with_next_public(self, layout: TrainLayout) -> tuple[int, ...]:
        return (*layout.ends, layout.engine) if len(layout.ends) < len(self.train_names) else layout.ends

    def _lay(self, layout: TrainLayout, tile: Tile, train: int, seat: int) -> TrainLayout:
        engine, ends, marked, dead, _, first_turns_left, waiting, _, went_out = layout
        end = PIPS[tile] - (ends[train] if train < len(ends) else engine)
        if tile in DOUBLES:
            waiting = (*waiting, train)
        elif train in waiting:
            waiting = tuple([other for other in waiting if other != train])
        if train == seat and seat in marked:
            marked -= {seat}
        ends = (*ends[:train], end, *ends[train + 1 :])
        return TrainLayout(
            engine, ends, marked, dead, None, first_turns_left, waiting, self.is_laying_chains(layout), went_out
        )

    def _end_turn(self, layout: TrainLayout, unplayed: tuple[Hand, ...]) -> TrainLayout:
        if layout.first_turns_left:
            layout = layout._replace(first_turns_left=layout.first_turns_left - 1, in_chain=False)
        return _open_a_double(layout, unplayed) if layout.waiting and not self.is_laying_chains(layout) else layout

    def _end_round(self, position: Position[TrainLayout]) -> Position[TrainLayout]:
        layout = position.table._replace(open_double=None, waiting=())
        return self._settle(position._replace(table=layout), layout.went_out)

    def _nothing_fits(self, hands: tuple[Hand, ...], layout: TrainLayout) -> bool:
        return all(is_used_up(end, hands) for end in self._ends_with_next_public(layout))


def _open_a_double(layout: TrainLayout, unplayed: tuple[Hand, ...]) -> TrainLayout:
    """If no double is open, open the first waiting one that can be covered. Those before it become dead."""
    while layout.waiting and layout.open_double is None:
        train, rest = layout.waiting[0], layout.waiting[1:]
        if is_used_up(layout.ends[train], unplayed):
            layout = layout._replace(waiting=rest, dead=layout.dead | {train})
        else:
            layout = layout._replace(waiting=rest, open_double=train)
    return layout


def _restriction(layout: TrainLayout) -> Literal["cover", "chain", "own_train"] | None:
    if layout.open_double is not None:
        return "cover"
    if layout.in_chain:
        return "chain"
    return "own_train" if layout.first_turns_left else None
