"""How far a player has got, and which puzzle comes next. It all follows from their first attempts, in order."""

from typing import NamedTuple

from dominoes_site.puzzles.models import Attempt
from dominoes_site.puzzles.pure.proof import LEVELS
from dominoes_site.puzzles.pure.puzzle import Puzzle, shipped
from games.base import clock
from games.models import Player

# Solving this many puzzles raises the player by a level. Missing one lowers them by a level.
STEPS_A_LEVEL = 3


class Progress(NamedTuple):
    """`results` maps each puzzle that was tried, oldest first, to whether it was solved."""

    results: dict[str, bool]

    @property
    def solved(self) -> int:
        return sum(self.results.values())

    @property
    def level(self) -> int:
        step, top = 0, len(LEVELS) * STEPS_A_LEVEL - 1
        for is_right in self.results.values():
            step = min(step + 1, top) if is_right else max(step - STEPS_A_LEVEL, 0)
        return LEVELS[step // STEPS_A_LEVEL]

    def untried(self, theme: str) -> list[Puzzle]:
        return [puzzle for puzzle in of_theme(theme) if puzzle.id not in self.results]

    def next_puzzle(self, theme: str, after: str) -> Puzzle | None:
        """An untried puzzle, as near the player's level as possible. `after` is the id of the one to move on from."""
        untried, level = self.untried(theme), self.level
        others = [puzzle for puzzle in untried if puzzle.id != after] or untried
        return min(others, key=lambda puzzle: (abs(puzzle.level - level), *_turn_after(after, puzzle)), default=None)


def of_theme(theme: str) -> list[Puzzle]:
    """The puzzles of a theme, or all of them if the theme is empty."""
    return [puzzle for puzzle in shipped().values() if theme in ("", puzzle.theme)]


def next_for_practice(theme: str, after: str) -> Puzzle:
    return min(of_theme(theme), key=lambda puzzle: _turn_after(after, puzzle))


def progress_of(player_id: int | None) -> Progress:
    """This takes one query, which returns at most one row for each puzzle."""
    if player_id is None:
        return Progress({})
    attempts = Attempt.objects.filter(player=player_id).order_by("at", "pk").values_list("puzzle", "is_right")
    return Progress({name: is_right for name, is_right in attempts if name in shipped()})


def record(player: Player, puzzle: Puzzle, is_right: bool) -> bool:
    """Store an attempt if it is the player's first at this puzzle, and return whether it was."""
    first = {"is_right": is_right, "at": clock.now()}
    return Attempt.objects.get_or_create(player=player, puzzle=puzzle.id, defaults=first)[1]


def _turn_after(after: str, puzzle: Puzzle) -> tuple[bool, str]:
    """A sort key that goes through the ids in a circle from `after`, so that skipping reaches each puzzle in turn."""
    return puzzle.id <= after, puzzle.id
