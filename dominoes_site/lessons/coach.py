"""The one thing that the coach says on a turn: the lesson's next idea once it is true, and until then what to do."""

from collections.abc import Iterator
from typing import NamedTuple, TypedDict

from dominoes_site.lessons.catalog import LEARNER, Lesson
from dominoes_site.lessons.ideas import PLAIN, Turn, Values
from games.engine.match import Match
from games.engine.tiles import PASS
from games.engine.view import seat_view


class Cue(TypedDict):
    """`step` of the lesson's ideas have been reached. A value `seat` is a seat that the sentence names."""

    idea: str
    values: Values
    step: int


class Coach(NamedTuple):
    """What it remembers between turns. It follows from the moves alone, so nothing is stored."""

    lesson: Lesson
    step: int = 0
    passed_on: frozenset[int] = frozenset()

    def cue(self, match: Match) -> Cue:
        """On the learner's turn."""
        turn = Turn(match.rules, seat_view(match, LEARNER), self.passed_on)
        for idea in (*self.lesson.ideas[self.step : self.step + 1], *PLAIN):
            if (values := idea(turn)) is not None:
                return {"idea": idea.__name__, "values": values, "step": self.step + (idea not in PLAIN)}
        raise ValueError("it is not the learner's turn")

    def after(self, match: Match, move: str) -> "Coach":
        """Once `move` has been made in `match`."""
        passed_on = self.passed_on if match.rounds[-1].moves else frozenset()
        if match.turn == LEARNER:
            return Coach(self.lesson, self.cue(match)["step"], passed_on)
        if move == PASS and match.turn == LEARNER + 1 and match.rules.surface == "tree":
            passed_on |= {end.number for end in match.rounds[-1].position.table.ends}
        return Coach(self.lesson, self.step, passed_on)


def cue_for(lesson: Lesson, match: Match) -> Cue | None:
    if match.turn != LEARNER:
        return None
    coach = Coach(lesson)
    for before, move in _moments(match):
        coach = coach.after(before, move)
    return coach.cue(match)


def _moments(match: Match) -> Iterator[tuple[Match, str]]:
    replayed = Match(match.rules)
    for played in match.rounds:
        replayed = replayed.deal(played.deal)
        for move in played.moves:
            yield replayed, move
            replayed = replayed.play(move)
