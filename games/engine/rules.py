"""What every variant shares: a position, a round's outcome, and the interface of a rule set."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar, Generic, Literal, NamedTuple, NotRequired, TypedDict, TypeVar

from games.engine.options import OptionReader, require
from games.engine.tiles import DRAW, PASS, Hand, Move, Tile, full_set, pips_in, weight

Scores = tuple[int, ...]
Table = TypeVar("Table")
RoundEnding = Literal["out", "blocked", "target", "stopped"]
Surface = Literal["tree", "trains", "feet"]
Scoreboard = Literal["points", "pegs", "marks"]
# This says whose leftover pips a round's winner scores. With "own", each seat is charged for its own instead.
Leftovers = Literal["opponents", "everyone", "own", "none"]
ItemKind = Literal["capicua", "chuchazo", "early", "out", "round", "wipe", "double_blank"]
# This says who leads a round. The last three go by the round before it.
LeadRule = Literal["highest_double", "lot", "next_seat", "round_winner", "went_out"]
# This says what narrows the choice of the seat on turn.
Restriction = Literal["lead", "own_train", "chain", "cover", "foot"]

ONLY_DRAW = (DRAW,)
ONLY_PASS = (PASS,)


class Item(NamedTuple):
    """A part of a round's bonus that is not leftover pips. It goes to the side of `seat`."""

    kind: ItemKind
    seat: int
    points: int


class RoundOutcome(NamedTuple):
    """How a round ended. `bonus` is what the ending gave each seat: leftover pips and `items` together.

    Under rules where this round's result decides who leads the next, `next_leader` is that seat. It may lead any tile.
    """

    reason: RoundEnding
    winner: int | None
    bonus: Scores
    items: tuple[Item, ...] = ()
    next_leader: int | None = None


class Position(NamedTuple, Generic[Table]):
    """A round at one moment. Only `hands`, `boneyard` and `legal` are hidden from anyone."""

    hands: tuple[Hand, ...]
    boneyard: Hand
    table: Table
    turn: int
    has_drawn: bool
    scores: Scores
    legal: tuple[Move, ...]
    outcome: RoundOutcome | None = None


class Traits(TypedDict):
    """What a page must know of a game to draw and explain it, so that it need not know the game's name."""

    surface: Surface
    low_wins: bool
    rounds: int | None
    target: int | None
    count_multiples: tuple[int, ...]
    pips_rounded_to: int
    sides: tuple[tuple[int, ...], ...]
    set: int
    hand: int
    held_out: Hand
    scoreboard: Scoreboard
    count_divided: bool
    draws: bool
    leftovers: Leftovers
    get_in: int
    pass_bonus: int
    out_bonus: int
    double_blank: int


class ShownEnd(TypedDict):
    tile: Tile
    number: int
    worth: int


class ShownTrain(TypedDict):
    id: str
    end: int
    marked: bool
    dead: bool
    open: bool


class ShownFoot(TypedDict):
    tile: Tile
    number: int
    filled: int
    size: int


class ShownTable(TypedDict):
    """The table as it is sent to a page.

    The `tree` surface has `ends`. The `feet` surface has `ends`, `engine` and `foot`. The `trains` surface has
    `engine`, `trains` and `open_double`.
    """

    only: Restriction | None
    ends: NotRequired[list[ShownEnd]]
    stake: NotRequired[int]
    engine: NotRequired[Tile]
    foot: NotRequired[ShownFoot | None]
    trains: NotRequired[list[ShownTrain]]
    open_double: NotRequired[str | None]
    waiting: NotRequired[list[str]]


class Rules(ABC, Generic[Table]):
    """A variant's rules, for a particular number of seats and set of options."""

    variant: ClassVar[str]
    seat_counts: ClassVar[range]
    # Played by however many have come, and not by a number that is settled beforehand.
    is_for_a_crowd: ClassVar[bool] = False
    surface: ClassVar[Surface]
    low_score_wins: ClassVar[bool] = False
    # A count scores when it is a multiple of one of these.
    count_multiples: ClassVar[tuple[int, ...]] = ()
    # If true, a count scores the number of times that each multiple divides it. Otherwise it scores its own value.
    count_divided: ClassVar[bool] = False
    # Counts above this one are rare or impossible.
    usual_count: ClassVar[int] = 0
    pips_rounded_to: ClassVar[int] = 1
    scoreboard: ClassVar[Scoreboard] = "points"

    # The options set these. A match lasts either a number of `rounds` or until a `target`, and the other one is 0.
    highest = 6
    rounds = 0
    target = 0
    leftovers: Leftovers = "opponents"
    get_in = 0
    pass_bonus = 0
    out_bonus = 0
    double_blank = 0
    lead: LeadRule | None = None

    def __init__(self, seats: object, options: Mapping[str, object]) -> None:
        self.seats = require("seats", seats, self.seat_counts, f" in {self.variant}")
        self.hand_size = 0
        self.sides: tuple[tuple[int, ...], ...] = tuple((seat,) for seat in range(self.seats))
        reader = OptionReader(options)
        self._read_options(reader)
        reader.refuse_the_rest(self.variant)
        self.options = reader.values
        self.allowed_options = reader.allowed
        self.side_of = tuple(next(side for side in self.sides if seat in side) for seat in range(self.seats))
        self.no_points: Scores = (0,) * self.seats

    @abstractmethod
    def _read_options(self, reader: OptionReader) -> None: ...

    @abstractmethod
    def tiles(self, round_number: int) -> Hand:
        """The tiles that are shuffled for a round, counted from 1."""

    @abstractmethod
    def deal(
        self, round_number: int, order: Hand, lot: Hand, scores: Scores, previous: RoundOutcome | None
    ) -> Position[Table]: ...

    @abstractmethod
    def legal_moves(self, hand: Hand, table: Table, turn: int, may_draw: bool) -> tuple[Move, ...]: ...

    @abstractmethod
    def may_draw(self, boneyard: Hand, has_drawn: bool) -> bool: ...

    @abstractmethod
    def play(self, position: Position[Table], move: Move) -> Position[Table]:
        """The position after a move, which must be one of `position.legal`."""

    @abstractmethod
    def is_match_over(self, rounds_played: int, scores: Scores) -> bool: ...

    @abstractmethod
    def describe(self, table: Table, turn: int) -> ShownTable:
        """What everyone can see of the table beyond the moves, as JSON values."""

    @property
    def board(self) -> str:
        """The leaderboard, rating and history under which a match is filed."""
        return self.variant

    @property
    def has_teams(self) -> bool:
        return len(self.sides) < self.seats

    def traits(self, round_number: int) -> Traits:
        """`held_out` has the tiles of the set that this round leaves out, and is empty before round 1."""
        shuffled = set(self.tiles(round_number) if round_number else full_set(self.highest))
        return {
            "surface": self.surface,
            "low_wins": self.low_score_wins,
            "rounds": self.rounds or None,
            "target": self.target or None,
            "count_multiples": self.count_multiples,
            "pips_rounded_to": self.pips_rounded_to,
            "sides": self.sides,
            "set": self.highest,
            "hand": self.hand_size,
            "held_out": tuple(tile for tile in full_set(self.highest) if tile not in shuffled),
            "scoreboard": self.scoreboard,
            "count_divided": self.count_divided,
            "draws": self.may_draw(full_set(self.highest), False),
            "leftovers": self.leftovers,
            "get_in": self.get_in,
            "pass_bonus": self.pass_bonus,
            "out_bonus": self.out_bonus,
            "double_blank": self.double_blank,
        }

    def places(self) -> tuple[str, ...]:
        """Everything that can follow the `@` of a move."""
        return full_set(self.highest)

    def count(self, table: Table | None) -> int | None:
        """The count of the table, in a variant that has one."""
        return None

    def points_for(self, table: Table, move: Move) -> int:
        """What a legal move scores at once, not counting leftover pips. `allowed` may still reduce it."""
        return 0

    def allowed(self, points: int, total: int) -> int:
        """How many of the points that a tile earns are actually given to a side with this total."""
        return points if total or points >= self.get_in else 0

    def points_for_count(self, count: int, goes_out: bool = False) -> int:
        """What a tile scores by making this count. `goes_out` says that it was its side's last."""
        return 0

    def points_for_pips(self, pips: int) -> int:
        """What leftover pips are worth at the end of a round."""
        return pips

    def charge_for(self, tiles: Hand) -> int:
        """The pips that these tiles count for when they are left in a hand."""
        return pips_in(tiles)

    def stake(self, round_number: int, previous: RoundOutcome | None) -> int:
        """What winning this round is worth on top of any pips."""
        return 0

    def bonuses(self, stake: int) -> dict[ItemKind, int]:
        """The fixed amounts that the end of a round with this stake can add."""
        return {}

    def points_won(self, points: Scores, stake: int) -> Scores:
        """What each seat won in a round that was written down as these points. Raises PadError."""
        return points

    def totals_after(self, scores: Scores, earner: int, points: int) -> Scores:
        return add_scores(scores, self._paid_to(earner, points))

    def reaches_target(self, total: int) -> bool:
        """Whether a tile that brings its side to this total ends the match at once."""
        return 0 < self.target <= total

    def engine_tile(self, round_number: int) -> Tile | None:
        """The double from which a round starts, in a variant that has one."""
        return None

    def next_lead(self, reason: RoundEnding, winner: int | None, scores: Scores) -> LeadRule | None:
        """Who leads after a round that ended in this way, with these totals. `lead` says who leads the first."""
        return self.lead

    def best_seats(self, scores: Scores, among: Sequence[int]) -> tuple[int, ...]:
        best = (min if self.low_score_wins else max)(scores[seat] for seat in among)
        return tuple(seat for seat in among if scores[seat] == best)

    def side_pips(self, hands: tuple[Hand, ...], side: tuple[int, ...]) -> int:
        return sum(pips_in(hands[seat]) for seat in side)

    def _paid_to(self, earner: int, points: int) -> Scores:
        side = self.side_of[earner]
        return tuple([points if seat in side else 0 for seat in range(self.seats)])

    def _split(self, order: Hand) -> tuple[tuple[Hand, ...], Hand]:
        size = self.hand_size
        return tuple(order[seat * size : (seat + 1) * size] for seat in range(self.seats)), order[self.seats * size :]

    def _take_hand_size(self, reader: OptionReader, largest: int, default: int, tile_count: int) -> None:
        sizes = range(3, min(largest, tile_count // self.seats) + 1)
        self.hand_size = reader.take("hand", sizes, default, f" for {self.seats} seats and {tile_count} tiles")


def lot_winner(lot: Hand) -> int:
    return lot.index(max(lot, key=weight))


def with_tile(hands: tuple[Hand, ...], seat: int, tile: Tile) -> tuple[Hand, ...]:
    return (*hands[:seat], (*hands[seat], tile), *hands[seat + 1 :])


def without_tile(hands: tuple[Hand, ...], seat: int, tile: Tile) -> tuple[Hand, ...]:
    changed = list(hands)
    hand = hands[seat]
    index = hand.index(tile)
    changed[seat] = hand[:index] + hand[index + 1 :]
    return tuple(changed)


def add_scores(scores: Scores, points: Scores) -> Scores:
    return tuple(map(int.__add__, scores, points))
