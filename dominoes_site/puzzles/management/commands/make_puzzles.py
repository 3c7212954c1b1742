"""`dominoes make_puzzles`: find puzzles in seeded play, and add them to a file."""

from argparse import ArgumentParser
from collections import Counter
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from dominoes_site.puzzles.pure.generator import find_puzzles
from dominoes_site.puzzles.pure.proof import LEVELS
from dominoes_site.puzzles.pure.puzzle import SHIPPED_FILE, THEMES, Puzzle, from_text, to_text


class Command(BaseCommand):
    help = "Find puzzles in seeded play and add them to a file. Those that it has already stay, so their links last."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", nargs="?", type=Path, default=SHIPPED_FILE, help="(the one that the site serves)")
        parser.add_argument("--seed", type=int, default=1, help="the same seed gives the same puzzles (1)")
        parser.add_argument("--batches", type=int, default=100, help="how many batches of rounds to play (100)")
        parser.add_argument("--each", type=int, default=20, help="how many each level of a theme should have (20)")

    def handle(self, *args: Any, **options: Any) -> None:
        for name in ("batches", "each"):
            if options[name] < 1:
                raise CommandError(f"--{name} must be at least 1")
        file: Path = options["file"]
        kept = _already_in(file)
        found = find_puzzles(list(kept.values()), options["seed"], options["batches"], options["each"])
        puzzles = {puzzle.id: puzzle for puzzle in found} | kept
        try:
            file.write_text(to_text(puzzles.values()), encoding="utf-8", newline="\n")
        except OSError as error:
            raise CommandError(f"{file} cannot be written: {error.strerror}") from None
        self.stdout.write(f"{len(puzzles)} puzzles in {file}, {len(puzzles) - len(kept)} of them new; by level:")
        counts = Counter((puzzle.theme, puzzle.level) for puzzle in puzzles.values())
        for theme in dict.fromkeys(THEMES.values()):
            self.stdout.write(f"{theme:8}" + "".join(f"{counts[theme, level]:5}" for level in LEVELS))


def _already_in(file: Path) -> dict[str, Puzzle]:
    if not file.parent.is_dir():
        raise CommandError(f"there is no folder {file.parent}")
    try:
        return {puzzle.id: puzzle for puzzle in from_text(file.read_text(encoding="utf-8"))} if file.exists() else {}
    except OSError as error:
        raise CommandError(f"{file} cannot be read: {error.strerror}") from None
    except ValueError:
        raise CommandError(f"{file} is not a file of puzzles, so it was left alone") from None
