"""The one thing that the coach says on a turn: the lesson's next idea once it is true, and until then what to do."""

from collections.abc import Iterator
from typing import NamedTuple, TypedDict

from dominoes_site.lessons.catalog import LEARNER, Lesson
from dominoes_site.lessons.ideas import PLAIN, Idea, Turn, Values
from dominoes_site.lessons.questions import Remark, remark_on
from games.engine.match import Match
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
    # This is about the learner's latest move.
    remark: Remark | None = None

    def cue(self, match: Match) -> Cue:
        """On the learner's turn."""
        idea, values = self._idea(_turn(match))
        return {"idea": idea.__name__, "values": values, "step": self.step + (idea not in PLAIN)}

    def after(self, match: Match, move: str) -> "Coach":
        """Once `move` has been made in `match`."""
        if match.turn != LEARNER:
            return self
        idea, _ = self._idea(turn := _turn(match))
        return Coach(self.lesson, self.step + (idea not in PLAIN), remark_on(turn, idea, move))

    def _idea(self, turn: Turn) -> tuple[Idea, Values]:
        for idea in (*self.lesson.ideas[self.step : self.step + 1], *PLAIN):
            if (values := idea(turn)) is not None:
                return idea, values
        raise ValueError("it is not the learner's turn")


def coach_of(lesson: Lesson, match: Match) -> Coach:
    coach = Coach(lesson)
    for before, move in _moments(match):
        coach = coach.after(before, move)
    return coach


def _turn(match: Match) -> Turn:
    return Turn(match.rules, seat_view(match, LEARNER))


def _moments(match: Match) -> Iterator[tuple[Match, str]]:
    replayed = Match(match.rules)
    for played in match.rounds:
        replayed = replayed.deal(played.deal)
        for move in played.moves:
            yield replayed, move
            replayed = replayed.play(move)
