"""The proof for "Go out" and "Block to win": one move is sure to win a round in which nobody can draw any more.

The search follows every possible deal at once. The solver makes the same move in all of them, so it cannot act on a
tile that it has not seen. Every other seat, even a partner, may make any move that some deal allows.
"""

from collections.abc import Callable
from itertools import islice
from typing import Any, NamedTuple

from dominoes_site.puzzles.pure.proof import Moves, NoPuzzleError, OneMoveProof, fitting_deals
from games.engine.match import plain_move
from games.engine.rules import Position, RoundEnding, RoundOutcome
from games.engine.tiles import Move
from games.engine.variants.line import LineRules
from games.engine.view import SeatView

# These limits keep a proof quick enough to be repeated for a page, and for every puzzle in a test.
MOST_UNSEEN_HELD = 9
MOST_DEALS = 120
MOST_STEPS = 1500


class NoSureWinError(NoPuzzleError):
    """No single move is proved to win the round, so there is no point in trying the other kind of ending."""


class World(NamedTuple):
    """One possible deal, at the puzzle's position and after the moves searched so far."""

    start: Position[Any]
    now: Position[Any]


class Finding(NamedTuple):
    """The result of a search. `line` is an example of play to the round's end in `world`.

    If the win `is_sure`, `endings` has every position in which the round can end when the solver plays correctly.
    Otherwise the example shows how the solver can fail.
    """

    is_sure: bool
    line: Moves
    world: World
    endings: tuple[Position[Any], ...] = ()


class EndingProof(OneMoveProof):
    """Proves that the solver's side can always win by `ending` after the best move, and cannot be sure of any win after
    another move.
    """

    def __init__(self, view: SeatView, ending: RoundEnding) -> None:
        super().__init__(view)
        self.rules = rules = self.knowledge.rules
        if not isinstance(rules, LineRules) or rules.count_multiples or rules.blocked != "lightest":
            raise NoPuzzleError("it needs a line game with no count, whose blocked rounds go to the lightest side")
        if not self.knowledge.is_drawing_over:
            raise NoSureWinError("tiles can still be drawn")
        if sum(view.hand_sizes) - len(view.hand) > MOST_UNSEEN_HELD:
            raise NoSureWinError("too many tiles are hidden")
        self.deals = list(islice(fitting_deals(self.knowledge), MOST_DEALS + 1))
        if len(self.deals) > MOST_DEALS:
            raise NoSureWinError("too many deals fit")
        self.ending, self.side = ending, rules.side_of[view.seat]
        self._steps = 0
        self._seen: set[Moves] = set()
        worlds = [World(deal, deal) for deal in self.deals]
        self.findings = {move: self._after(worlds, (move,), self._is_won) for move in view.legal}
        winning = [move for move, finding in self.findings.items() if finding.is_sure]
        if len({self.effects[move] for move in winning}) != 1:
            raise NoSureWinError("no move is sure to win" if not winning else "several moves are sure to win")
        self._settle(winning)
        for move in self.best:
            self.findings[move] = self._after(worlds, (move,), self._is_won_as_asked)
            if not self.findings[move].is_sure:
                raise NoPuzzleError("the round can be won, but not surely in this way")
        self.examined = sum(line[0] in self.choices for line in self._seen)
        self.has_trap = plain_move(view.legal) not in self.best

    def _is_won(self, outcome: RoundOutcome) -> bool:
        return outcome.winner in self.side

    def _is_won_as_asked(self, outcome: RoundOutcome) -> bool:
        return outcome.winner in self.side and outcome.reason == self.ending

    def _after(self, worlds: list[World], line: Moves, is_wanted: Callable[[RoundOutcome], bool]) -> Finding:
        """Play the last move of `line` in each world, and search on in those where the round goes on."""
        self._seen.add(line)
        going_on, findings = [], []
        for start, before in worlds:
            self._steps += 1
            world = World(start, self.rules.play(before, line[-1]))
            if world.now.outcome is None:
                going_on.append(world)
            elif is_wanted(world.now.outcome):
                findings.append(Finding(True, line, world, (world.now,)))
            else:
                return Finding(False, line, world)
        if self._steps > MOST_STEPS:
            raise NoSureWinError("the proof is too long")
        if going_on:
            search = self._own_turn if going_on[0].now.turn == self.view.seat else self._others_turn
            findings.append(search(going_on, line, is_wanted))
        return _all_of(findings) if findings[-1].is_sure else findings[-1]

    def _own_turn(self, worlds: list[World], line: Moves, is_wanted: Callable[[RoundOutcome], bool]) -> Finding:
        failures = []
        for move in worlds[0].now.legal:
            finding = self._after(worlds, (*line, move), is_wanted)
            if finding.is_sure:
                return finding
            failures.append(finding)
        return max(failures, key=lambda failure: len(failure.line))

    def _others_turn(self, worlds: list[World], line: Moves, is_wanted: Callable[[RoundOutcome], bool]) -> Finding:
        allowing: dict[Move, list[World]] = {}
        for world in worlds:
            for move in world.now.legal:
                allowing.setdefault(move, []).append(world)
        findings = []
        for move, narrowed in allowing.items():
            findings.append(self._after(narrowed, (*line, move), is_wanted))
            if not findings[-1].is_sure:
                return findings[-1]
        return _all_of(findings)


def _all_of(sure: list[Finding]) -> Finding:
    """Combine findings that are all sure, keeping the longest line as the example."""
    longest = max(sure, key=lambda finding: len(finding.line))
    return longest._replace(endings=tuple(ending for finding in sure for ending in finding.endings))
