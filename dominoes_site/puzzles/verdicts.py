"""What the page is sent once an answer has been given."""

from functools import lru_cache
from itertools import accumulate
from typing import TypedDict

from dominoes_site.puzzles.reasons import ending_of, reasons_for
from games.engine.match import Match
from games.pages.answers import cannot_be_played
from games.puzzles.endings import EndingProof
from games.puzzles.proof import Moves, Proof
from games.puzzles.puzzle import Puzzle, view_on_turn
from games.puzzles.scene import Frame, frame_for
from games.puzzles.trains import TrainProof


class Verdict(TypedDict):
    """`frames` begins with the answer on the table. It goes on with an example if there is an `ending` to tell."""

    is_right: bool
    reasons: list[str]
    frames: list[Frame]
    ending: str


@lru_cache(maxsize=32)
def _proof_of(puzzle: Puzzle) -> Proof:
    return puzzle.prove()


def verdict_on(puzzle: Puzzle, moves: Moves) -> Verdict:
    proof, match = _proof_of(puzzle), puzzle.match()
    view = view_on_turn(match)
    if isinstance(proof, TrainProof):
        frames = [train_so_far(puzzle, moves)]
    elif len(moves) > 1 or moves[0] not in view.legal:
        raise cannot_be_played()
    else:
        frames = [frame_for(each, view.seat) for each in _sequel(proof, match, moves)]
    return {
        "is_right": proof.accepts(moves),
        "reasons": reasons_for(proof, moves),
        "frames": frames,
        "ending": ending_of(proof, moves[0]) if isinstance(proof, EndingProof) else "",
    }


def train_so_far(puzzle: Puzzle, chain: Moves) -> Frame:
    """Only a chain of the solver's own is played, so asking tells nothing of the other hand."""
    proof, match = _proof_of(puzzle), puzzle.match()
    if not isinstance(proof, TrainProof) or chain not in proof.reach:
        raise cannot_be_played()
    return frame_for(match.play_on(chain), proof.view.seat)


def _sequel(proof: Proof, match: Match, moves: Moves) -> list[Match]:
    if isinstance(proof, EndingProof):
        # The example is played on one of the deals that fit, which need not be the one that was dealt.
        finding = proof.findings[moves[0]]
        match = match._replace(rounds=(match.rounds[-1]._replace(position=finding.world.start),))
        moves = finding.line
    return list(accumulate(moves, Match.play, initial=match))[1:]
