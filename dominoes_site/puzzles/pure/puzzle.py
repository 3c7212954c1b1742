"""A puzzle is a goal, and a position given as a seeded deal and the moves since. In a file, each has a line."""

from collections.abc import Callable, Iterable
from functools import cache, partial
from hashlib import sha256
from pathlib import Path
from typing import Any, Literal, NamedTuple, cast

from dominoes_site.puzzles.pure.block_or_feed import BlockOrFeedProof
from dominoes_site.puzzles.pure.endings import EndingProof
from dominoes_site.puzzles.pure.holders import HoldersProof
from dominoes_site.puzzles.pure.proof import Moves, Proof
from dominoes_site.puzzles.pure.scoring import ScoringProof
from dominoes_site.puzzles.pure.trains import TrainProof
from games.engine.catalog import PRESETS, shared_rules
from games.engine.match import Match, set_deal
from games.engine.options import Options
from games.engine.rules import Rules
from games.engine.view import SeatView, seat_view

Theme = Literal["score", "out", "block", "train", "passes", "partner"]
Goal = Literal["score", "outscore", "out", "block", "train", "holders", "close", "feed"]

THEMES: dict[Goal, Theme] = {
    "score": "score",
    "outscore": "score",
    "out": "out",
    "block": "block",
    "train": "train",
    "holders": "passes",
    "close": "partner",
    "feed": "partner",
}
PROVERS: dict[Goal, Callable[[SeatView], Proof]] = {
    "score": partial(ScoringProof, counts_reply=False),
    "outscore": partial(ScoringProof, counts_reply=True),
    "out": partial(EndingProof, ending="out"),
    "block": partial(EndingProof, ending="blocked"),
    "train": TrainProof,
    "holders": HoldersProof,
    "close": partial(BlockOrFeedProof, ending="blocked"),
    "feed": partial(BlockOrFeedProof, ending="out"),
}


class Setup(NamedTuple):
    """The rules under which puzzles with these `goals` are looked for: a preset, with `changes` to its options.

    `share` is how many of its rounds are played in each batch. Sure wins are the hardest to find, so they get the most.
    """

    preset: str
    seats: int
    goals: tuple[Goal, ...]
    share: int
    changes: Options = {}

    @property
    def rules(self) -> Rules[Any]:
        preset = PRESETS[self.preset]
        return shared_rules(preset.variant, self.seats, {**preset.options, **self.changes})


# Stored puzzles refer to these by name, so a setup that has been used must never change.
SETUPS = {
    "fives": Setup("fives", 2, ("score", "outscore"), 2),
    "all-fives": Setup("all_fives", 2, ("score", "outscore"), 1),
    "threes": Setup("fives_threes", 2, ("score", "outscore"), 1),
    "block-2": Setup("block", 2, ("out", "block"), 6),
    "block-4": Setup("block", 4, ("out", "block"), 6),
    "partners": Setup("partners", 4, ("out", "block"), 8),
    "draw-2": Setup("draw_one_line", 2, ("out", "block"), 24),
    "draw-3": Setup("draw_one_line", 3, ("out", "block"), 12),
    "passes": Setup("partners", 4, ("holders",), 20),
    "close-or-feed": Setup("partners", 4, ("close", "feed"), 300),
    "train-6": Setup("train_chain", 2, ("train",), 12, {"set": 9, "hand": 6}),
    "train-8": Setup("train_chain", 2, ("train",), 3, {"set": 9, "hand": 8}),
    "train-12": Setup("train_chain", 2, ("train",), 1, {"set": 9}),
    "train-16": Setup("train_chain", 2, ("train",), 1),
}


class Puzzle(NamedTuple):
    """`solution` has moves or, if the goal is "holders", seats."""

    id: str
    goal: Goal
    level: int
    setup: str
    deal: str
    moves: Moves
    solution: Moves

    @property
    def theme(self) -> Theme:
        return THEMES[self.goal]

    def match(self) -> Match:
        """The match at the puzzle's position, with the solver on turn."""
        return dealt(self.setup, self.deal).play_on(self.moves)

    def prove(self) -> Proof:
        return PROVERS[self.goal](view_on_turn(self.match()))


def dealt(setup: str, deal: str) -> Match:
    match = Match(SETUPS[setup].rules)
    return match.deal(set_deal(match, f"puzzle {setup} {deal}"))


def view_on_turn(match: Match) -> SeatView:
    return seat_view(match, match.rounds[-1].position.turn)


def id_for(goal: Goal, setup: str, view: SeatView) -> str:
    """An id made from what the solver sees, so that it reveals nothing and is the same whenever the puzzle is found."""
    return sha256(" ".join((goal, setup, *sorted(view.hand), "after", *view.moves)).encode()).hexdigest()[:8]


SHIPPED_FILE = Path(__file__).with_name("puzzles.tsv")
HEADING = "\t".join(Puzzle._fields)


@cache
def shipped() -> dict[str, Puzzle]:
    """The puzzles that come with the site, by id and in the order of their ids."""
    return {puzzle.id: puzzle for puzzle in from_text(SHIPPED_FILE.read_text(encoding="utf-8"))}


def from_text(text: str) -> list[Puzzle]:
    """Raises ValueError if it is not such a file."""
    heading, *lines = text.splitlines()
    if heading != HEADING:
        raise ValueError("the heading is missing")
    return [_from_line(line) for line in lines]


def to_text(puzzles: Iterable[Puzzle]) -> str:
    return "".join(f"{line}\n" for line in (HEADING, *map(_to_line, sorted(puzzles))))


def _from_line(line: str) -> Puzzle:
    name, goal, level, setup, deal, moves, solution = line.split("\t")
    return Puzzle(name, cast(Goal, goal), int(level), setup, deal, tuple(moves.split()), tuple(solution.split()))


def _to_line(puzzle: Puzzle) -> str:
    return "\t".join(" ".join(field) if isinstance(field, tuple) else str(field) for field in puzzle)
