"""What Mexican Train and Chicken Foot share.

Each round starts from a double, the engine, which is one lower than in the round before. The lowest total wins.
"""

from games.engine.options import OptionReader
from games.engine.rules import Item, ItemKind, Position, RoundOutcome, Rules, Scores, Table, add_scores
from games.engine.tiles import PIPS, SUITS, Hand, Tile, full_set


class CountdownRules(Rules[Table]):
    seat_counts = range(2, 9)
    is_for_a_crowd = True
    low_score_wins = True
    leftovers = "own"
    lead = "lot"

    def engine(self, round_number: int) -> int:
        return self.first_engine - round_number + 1

    def engine_tile(self, round_number: int) -> Tile:
        return double_of(self.engine(round_number))

    def tiles(self, round_number: int) -> Hand:
        engine = self.engine_tile(round_number)
        return tuple(tile for tile in full_set(self.highest) if tile != engine)

    def may_draw(self, boneyard: Hand, has_drawn: bool) -> bool:
        return bool(boneyard) and not has_drawn

    def is_match_over(self, rounds_played: int, scores: Scores) -> bool:
        return self.engine(rounds_played) <= self.last_engine

    def charge_for(self, tiles: Hand) -> int:
        return sum(map(self.charges.__getitem__, tiles))

    def bonuses(self, stake: int) -> dict[ItemKind, int]:
        return {"double_blank": self.double_blank}

    def _take_engines(self, reader: OptionReader, usual_last: int) -> None:
        self.first_engine = reader.take("first_engine", range(self.highest + 1), self.highest)
        self.last_engine = reader.take(
            "last_engine", range(self.first_engine + 1), usual_last, f" when first_engine is {self.first_engine}"
        )
        self.rounds = self.first_engine - self.last_engine + 1

    def _take_double_blank(self, reader: OptionReader, usual: int) -> None:
        self.double_blank = reader.take("double_blank", (0, 25, 50), usual)
        self.charges = PIPS | {"0-0": self.double_blank}

    def _settle(self, position: Position[Table], went_out: int | None) -> Position[Table]:
        charges = tuple(map(self.charge_for, position.hands))
        holders = [seat for seat, hand in enumerate(position.hands) if self.double_blank and "0-0" in hand]
        items = tuple([Item("double_blank", seat, self.double_blank) for seat in holders])
        outcome = RoundOutcome("blocked" if went_out is None else "out", went_out, charges, items)
        return position._replace(scores=add_scores(position.scores, charges), outcome=outcome)


def double_of(number: int) -> Tile:
    return f"{number}-{number}"


def is_used_up(number: int, unplayed: tuple[Hand, ...]) -> bool:
    """Whether every tile with this number has been played. The table shows that, so it reveals nothing."""
    return all(map(SUITS[number].isdisjoint, unplayed))
