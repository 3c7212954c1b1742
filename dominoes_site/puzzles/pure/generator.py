"""Finding puzzles: cheap bots play seeded rounds, and each position is offered to the provers."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from random import Random

from dominoes_site.puzzles.pure.endings import EndingProof, NoSureWinError
from dominoes_site.puzzles.pure.proof import NoPuzzleError, Proof
from dominoes_site.puzzles.pure.puzzle import PROVERS, SETUPS, THEMES, Goal, Puzzle, dealt, id_for, view_on_turn
from dominoes_site.puzzles.pure.scoring import ScoringProof
from dominoes_site.puzzles.pure.trains import TrainProof
from games.bots.choice import choose_move
from games.engine.view import SeatView

_BOTS = ("easy", "medium")
_LARGEST_ENDING_HAND = 5
_FEWEST_TILES_DOWN = 3


def find_puzzles(seed: int, batches: int, each: int) -> list[Puzzle]:
    """At most `each` puzzles of a theme, from this many batches. The same arguments give the same puzzles."""
    found = [
        puzzle
        for name, setup in SETUPS.items()
        for number in range(batches * setup.share)
        for puzzle in _in_round(name, f"{seed}.{number}")
    ]
    themes = dict.fromkeys(THEMES.values())
    return [puzzle for theme in themes for puzzle in _spread([one for one in found if one.theme == theme])[:each]]


def _in_round(setup: str, deal: str) -> list[Puzzle]:
    """At most one puzzle from a round, since a later position would give away the hidden tiles of an earlier one."""
    random, goals = Random(f"{setup} {deal}"), SETUPS[setup].goals
    found = []
    for view in _views(setup, deal, random):
        for goal in goals:
            try:
                if _is_worth_proving(goal, view) and _is_interesting(proof := PROVERS[goal](view)):
                    name = id_for(goal, setup, view)
                    found.append(Puzzle(name, goal, proof.level, setup, deal, view.moves, proof.solution))
            except NoSureWinError:
                break
            except NoPuzzleError:
                continue
    return [random.choice(found)] if found else []


def _views(setup: str, deal: str, random: Random) -> Iterator[SeatView]:
    """The positions of a round that offer a choice. Mexican Train stops once every seat has had its opening."""
    match = dealt(setup, deal)
    bots = [random.choice(_BOTS) for _ in range(match.rules.seats)]
    while match.phase == "playing":
        view = view_on_turn(match)
        if len(view.legal) > 1:
            yield view
        if "train" in SETUPS[setup].goals and len({*view.movers, view.seat}) == match.rules.seats:
            return
        match = match.play(choose_move(view, bots[view.seat], random.getrandbits(32)))


def _is_worth_proving(goal: Goal, view: SeatView) -> bool:
    if goal == "train":
        return view.seat not in view.movers
    if goal in ("out", "block"):
        return 2 <= len(view.hand) <= _LARGEST_ENDING_HAND
    return len(view.moves) >= _FEWEST_TILES_DOWN and len(view.legal) >= 3


def _is_interesting(proof: Proof) -> bool:
    """Whether the puzzle has enough alternatives, or a tempting wrong move."""
    if isinstance(proof, TrainProof):
        return proof.has_trap
    if isinstance(proof, ScoringProof):
        return proof.has_trap and len(proof.choices) >= (3 if proof.counts_reply else 4)
    return isinstance(proof, EndingProof) and (proof.has_trap or len(proof.choices) >= 3)


def _spread(puzzles: list[Puzzle]) -> list[Puzzle]:
    """Order the puzzles so that any prefix is spread evenly over the levels, and then over the setups."""
    levels: dict[int, dict[str, list[Puzzle]]] = defaultdict(lambda: defaultdict(list))
    for puzzle in puzzles:
        levels[puzzle.level][puzzle.setup].append(puzzle)
    return _in_turn(_in_turn(levels[level].values()) for level in sorted(levels))


def _in_turn(piles: Iterable[list[Puzzle]]) -> list[Puzzle]:
    return [puzzle for layer in zip_longest(*piles) for puzzle in layer if puzzle]
