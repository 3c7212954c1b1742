"""Finding puzzles: cheap bots play seeded rounds, and each position is offered to the provers."""

from collections import Counter
from collections.abc import Iterator
from random import Random

from dominoes_site.puzzles.pure.block_or_feed import BlockOrFeedProof
from dominoes_site.puzzles.pure.endings import EndingProof, NoSureWinError
from dominoes_site.puzzles.pure.holders import HoldersProof
from dominoes_site.puzzles.pure.proof import LEVELS, NoPuzzleError, Proof
from dominoes_site.puzzles.pure.puzzle import PROVERS, SETUPS, THEMES, Goal, Puzzle, dealt, id_for, view_on_turn
from dominoes_site.puzzles.pure.scoring import ScoringProof
from dominoes_site.puzzles.pure.trains import TrainProof
from games.bots.choice import choose_move
from games.engine.tiles import PASS
from games.engine.view import SeatView

_BOTS = ("easy", "medium")
_LARGEST_ENDING_HAND = 5
_FEWEST_TILES_DOWN = 3
_FEWEST_TILES_TO_READ = 5
# Each of these gets half of every level, so that neither is a good guess.
_OPPOSITE_ANSWERS = ("close", "feed")


class _Shelves:
    """Counts the puzzles of each theme and level, of which `each` are wanted."""

    def __init__(self, each: int, puzzles: list[Puzzle]) -> None:
        self.each, self.counts = each, Counter((puzzle.goal, puzzle.level) for puzzle in puzzles)

    def space(self, goal: Goal, level: int) -> int:
        if goal in _OPPOSITE_ANSWERS:
            return (self.each + 1) // 2 - self.counts[goal, level]
        return self.each - sum(self.counts[other, level] for other in THEMES if THEMES[other] == THEMES[goal])

    def wants(self, goal: Goal) -> bool:
        return any(self.space(goal, level) > 0 for level in LEVELS)


def find_puzzles(kept: list[Puzzle], seed: int, batches: int, each: int) -> Iterator[Puzzle]:
    """New puzzles for the levels that have fewer than `each`. The same arguments give the same puzzles.

    A round gives at most one, since a later position would give away the hidden tiles of an earlier one.
    """
    shelves = _Shelves(each, kept)
    used, ids = {(puzzle.setup, puzzle.deal) for puzzle in kept}, {puzzle.id for puzzle in kept}
    for setup, deal in _rounds(seed, batches):
        if (setup, deal) in used or not any(map(shelves.wants, SETUPS[setup].goals)):
            continue
        found = {one: shelves.space(one.goal, one.level) for one in _in_round(setup, deal) if one.id not in ids}
        if max(found.values(), default=0) > 0:
            puzzle = max(found, key=found.__getitem__)
            shelves.counts[puzzle.goal, puzzle.level] += 1
            ids.add(puzzle.id)
            yield puzzle


def _rounds(seed: int, batches: int) -> Iterator[tuple[str, str]]:
    for batch in range(batches):
        for name, setup in SETUPS.items():
            yield from ((name, f"{seed}.{batch * setup.share + number}") for number in range(setup.share))


def _in_round(setup: str, deal: str) -> Iterator[Puzzle]:
    for view in _views(setup, deal, Random(f"{setup} {deal}")):
        for goal in SETUPS[setup].goals:
            try:
                if _is_worth_proving(goal, view) and _is_interesting(proof := PROVERS[goal](view)):
                    yield Puzzle(id_for(goal, setup, view), goal, proof.level, setup, deal, view.moves, proof.solution)
            except NoSureWinError:
                break
            except NoPuzzleError:
                continue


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
    if goal == "holders":
        return len({seat for move, seat in zip(view.moves, view.movers, strict=True) if move == PASS} - {view.seat}) > 1
    # Feeding is hardly ever sure to win unless the partner has one tile, so any other hand would give the answer away.
    if goal in _OPPOSITE_ANSWERS and view.hand_sizes[(view.seat + 2) % 4] > 1:
        return False
    if goal in ("out", "block", *_OPPOSITE_ANSWERS):
        return 2 <= len(view.hand) <= _LARGEST_ENDING_HAND
    return len(view.moves) >= _FEWEST_TILES_DOWN and len(view.legal) >= 3


def _is_interesting(proof: Proof) -> bool:
    """Whether the puzzle has enough alternatives, or a tempting wrong move."""
    if isinstance(proof, HoldersProof):
        return len(proof.unseen) >= _FEWEST_TILES_TO_READ
    if isinstance(proof, BlockOrFeedProof):
        return True
    if isinstance(proof, TrainProof):
        return proof.has_trap
    if isinstance(proof, ScoringProof):
        return proof.has_trap and len(proof.choices) >= (3 if proof.counts_reply else 4)
    return isinstance(proof, EndingProof) and (proof.has_trap or len(proof.choices) >= 3)
