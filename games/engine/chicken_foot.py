"""Chicken Foot: a tree that grows from the engine, where each double must be given three toes."""

from typing import NamedTuple

from games.engine.countdown import CountdownRules, double_of, is_used_up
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

TOES = 3


class Toe(NamedTuple):
    """A tile that takes another on `number`."""

    tile: Tile
    number: int


class Coop(NamedTuple):
    """While `foot` still wants `missing` tiles, it is the only place, and `ends` wait."""

    engine: int
    ends: tuple[Toe, ...]
    foot: Toe | None
    missing: int

    @property
    def places(self) -> tuple[Toe, ...]:
        return (self.foot,) if self.foot else self.ends


class ChickenFoot(CountdownRules[Coop]):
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
    ) -> Position[Coop]:
        hands, boneyard = self._split(order)
        engine, turn = self.engine(round_number), lot_winner(lot)
        coop = Coop(engine, (), Toe(double_of(engine), engine), self.toes)
        legal = self.legal_moves(hands[turn], coop, turn, bool(boneyard))
        return Position(hands, boneyard, coop, turn, False, scores, legal)

    def legal_moves(self, hand: Hand, table: Coop, turn: int, may_draw: bool) -> tuple[Move, ...]:
        plays = [f"{tile}@{place}" for place, number in table.places for tile in hand if tile in SUITS[number]]
        return tuple(plays) or (ONLY_DRAW if may_draw else ONLY_PASS)

    def play(self, position: Position[Coop], move: Move) -> Position[Coop]:
        hands, boneyard, coop, seat, _, scores, _, _ = position
        turn, has_drawn = (seat + 1) % self.seats, move == DRAW
        if has_drawn:
            hands, boneyard, turn = with_tile(hands, seat, boneyard[0]), boneyard[1:], seat
        elif move != PASS:
            tile, _, place = move.partition("@")
            hands = without_tile(hands, seat, tile)
            coop = _lay(coop, tile, place, (*hands, boneyard))
            if not hands[seat]:
                return self._settle(Position(hands, boneyard, coop, seat, False, scores, ()), seat)
        legal = self.legal_moves(hands[turn], coop, turn, self.may_draw(boneyard, has_drawn))
        if legal is ONLY_PASS and not boneyard and all(is_used_up(number, hands) for _, number in coop.places):
            return self._settle(Position(hands, boneyard, coop, seat, False, scores, ()), None)
        return Position(hands, boneyard, coop, turn, has_drawn, scores, legal)

    def describe(self, table: Coop, turn: int) -> ShownTable:
        engine = double_of(table.engine)
        foot: ShownFoot | None = None
        if table.foot:
            size = self.toes if table.foot.tile == engine else TOES
            foot = {"tile": table.foot.tile, "number": table.foot.number, "filled": size - table.missing, "size": size}
        return {
            "engine": engine,
            "ends": [{"tile": tile, "number": number, "worth": 0} for tile, number in table.ends],
            "foot": foot,
            "only": "foot" if foot else None,
        }


def _lay(coop: Coop, tile: Tile, place: Tile, unplayed: tuple[Hand, ...]) -> Coop:
    engine, ends, foot, missing = coop
    if foot:
        ends, missing = (*ends, Toe(tile, PIPS[tile] - foot.number)), missing - 1
    else:
        index = [end.tile for end in ends].index(place)
        laid = Toe(tile, PIPS[tile] - ends[index].number)
        ends = ends[:index] + ends[index + 1 :]
        if tile not in DOUBLES:
            return Coop(engine, (*ends, laid), None, 0)
        foot, missing = laid, TOES
    if not missing or is_used_up(foot.number, unplayed):
        return Coop(engine, ends, None, 0)
    return Coop(engine, ends, foot, missing)
