"""The file of puzzles: a line each, with tabs between the fields."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import cast

from games.puzzles.puzzle import Goal, Puzzle

SHIPPED_FILE = Path(__file__).with_name("puzzles.tsv")
HEADING = "\t".join(Puzzle._fields)


@cache
def shipped() -> dict[str, Puzzle]:
    """By id, and in the order of their ids."""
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
