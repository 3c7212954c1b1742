"""Chicken Foot: a tree that grows from the engine, where each double must be given three toes."""

from typing import NamedTuple

from games.engine.options import OptionReader
from games.engine.rules import (
    ONLY_DRAW,
    ONLY_PASS,
    Position,
    RoundOutcome,
    Scores,
    ShownFoot,
    ShownTable,
    lot_winner,
    with_tile,
    without_tile,
)
from games.engine.tiles import DOUBLES, DRAW, PASS, PIPS, SUITS, Hand, Move, Tile, full_set
from games.engine.variants.countdown import CountdownRules, double_of, is_used_up

_TOES_PER_DOUBLE = 3


class FootEnd(NamedTuple):
    """A tile on the table that can be joined on `number`."""

    tile: Tile
    number: int


class FootLayout(NamedTuple):
    """The table. While the double `foot` still needs `missing` tiles, it is the only place to play and `ends` are
    closed.
    """

    engine: int
    ends: tuple[FootEnd, ...]
    foot: FootEnd | None
    missing: int

    @property
    def places(self) -> tuple[FootEnd, ...]:
        return (self.foot,) if self.foot else self.ends


class ChickenFoot(CountdownRules[FootLayout]):
    variant = "chicken_foot"
    surface = "feet"

    def _read_options(self, reader: OptionReader) -> None:
        self.highest = reader.take("set", (6, 9, 12) if self.seats <= 4 else (9, 12), 9, f" with {self.seats} seats")
        usual_hand = {(9, 8): 6, (6, 3): 5, (6, 4): 5}.get((self.highest, self.seats), 7)
        self._take_hand_size(reader, 21, usual_hand, len(full_set(self.highest)) - 1)
        self._take_engines(reader, 0)
        self.toes = reader.take("toes", (4, 6), 4)
        self._take_double_blank(reader, 50)

    def deal(
        self, round_number: int, order: Hand, lot: Hand, scores: Scores, previous: RoundOutcome | None
    ) -> Position[FootLayout]:
        hands, boneyard = self._split(order)
        engine, turn = self.engine(round_number), lot_winner(lot)
        layout = FootLayout(engine, (), FootEnd(double_of(engine), engine), self.toes)
        legal = self.legal_moves(hands[turn], layout, turn, bool(boneyard))
        return Position(hands, boneyard, layout, turn, False, scores, legal)

    def legal_moves(self, hand: Hand, table: FootLayout, turn: int, may_draw: bool) -> tuple[Move, ...]:
        plays = [f"{tile}@{place}" for place, number in table.places for tile in hand if tile in SUITS[number]]
        return tuple(plays) or (ONLY_DRAW if may_draw else ONLY_PASS)

    def play(self, position: Position[FootLayout], move: Move) -> Position[FootLayout]:
        hands, boneyard, layout, seat, _, scores, _, _ = position
        turn, has_drawn = (seat + 1) % self.seats, move == DRAW
        if has_drawn:
            hands, boneyard, turn = with_tile(hands, seat, boneyard[0]), boneyard[1:], seat
        elif move != PASS:
            tile, _, place = move.partition("@")
            hands = without_tile(hands, seat, tile)
            layout = _lay(layout, tile, place, (*hands, boneyard))
            if not hands[seat]:
                return self._settle(Position(hands, boneyard, layout, seat, False, scores, ()), seat)
        legal = self.legal_moves(hands[turn], layout, turn, self.may_draw(boneyard, has_drawn))
        if legal is ONLY_PASS and not boneyard and all(is_used_up(number, hands) for _, number in layout.places):
            return self._settle(Position(hands, boneyard, layout, seat, False, scores, ()), None)
        return Position(hands, boneyard, layout, turn, has_drawn, scores, legal)

    def describe(self, table: FootLayout, turn: int) -> ShownTable:
        engine = double_of(table.engine)
        foot: ShownFoot | None = None
        if table.foot:
            size = self.toes if table.foot.tile == engine else _TOES_PER_DOUBLE
            foot = {"tile": table.foot.tile, "number": table.foot.number, "filled": size - table.missing, "size": size}
        return {
            "engine": engine,
            "ends": [{"tile": tile, "number": number, "worth": 0} for tile, number in table.ends],
            "foot": foot,
            "only": "foot" if foot else None,
        }


def _lay(layout: FootLayout, tile: Tile, place: Tile, unplayed: tuple[Hand, ...]) -> FootLayout:
    engine, ends, foot, missing = layout
    if foot:
        ends, missing = (*ends, FootEnd(tile, PIPS[tile] - foot.number)), missing - 1
    else:
        index = [end.tile for end in ends].index(place)
        laid = FootEnd(tile, PIPS[tile] - ends[index].number)
        ends = ends[:index] + ends[index + 1 :]
        if tile not in DOUBLES:
            return FootLayout(engine, (*ends, laid), None, 0)
        foot, missing = laid, _TOES_PER_DOUBLE
    if not missing or is_used_up(foot.number, unplayed):
        return FootLayout(engine, ends, None, 0)
    return FootLayout(engine, ends, foot, missing)
