"""Improve one of a lesson's deals by annealing: `python -m scripts.lesson_deals LESSON [SECONDS] [ROUND]`.

A deal is good when every line of play reaches every idea, in few turns.
"""

import math
import sys
import time
from collections.abc import Iterator
from itertools import islice
from random import Random
from statistics import fmean
from typing import NamedTuple

from dominoes_site.lessons.catalog import BOT_LEVEL, LEARNER, LESSONS, Lesson, in_order
from dominoes_site.lessons.coach import Coach, Cue
from games.bots.choice import choose_move
from games.engine.match import Match
from games.engine.tiles import DRAW
from games.engine.view import seat_view

MOST_LINES = 20
CLEAR_WIN = 5
TOP_OF_THE_BONEYARD = 3
STEPS_A_CYCLE = 3000


class Line(NamedTuple):
    """A lesson played to its end, with each of the learner's turns and what was said at it."""

    match: Match
    turns: tuple[tuple[Match, Cue], ...]


def lines_of(lesson: Lesson) -> Iterator[Line]:
    """Every way in which a learner can play it."""
    open_lines = [(Line(Match(lesson.rules()), ()), Coach(lesson))]
    while open_lines:
        line, coach = open_lines.pop()
        match, turns = line
        if lesson.is_over(match):
            yield line
        elif match.turn is None:
            open_lines.append((Line(match.deal(lesson.next_deal(match)), turns), coach))
        else:
            if match.turn == LEARNER:
                moves, turns = match.legal, (*turns, (match, coach.cue(match)))
            else:
                moves = (choose_move(seat_view(match, match.turn), BOT_LEVEL, seed=0),)
            open_lines += [(Line(match.play(move), turns), coach.after(match, move)) for move in moves]


def _some_lines(lesson: Lesson) -> list[Line]:
    return list(islice(lines_of(lesson), MOST_LINES + 1))


def _faults(lesson: Lesson) -> float:
    lines = _some_lines(lesson)
    missed = [len(lesson.ideas) - max((cue["step"] for _, cue in line.turns), default=0) for line in lines]
    too_many = 3.0 * (len(lines) > MOST_LINES)
    return 3 * fmean(missed) + 2 * max(missed) + fmean(map(_dullness, lines)) + too_many


def _dullness(line: Line) -> float:
    """Turns that teach nothing, choices that multiply the lines, and a lone round that is not clearly won."""
    match = line.match
    is_won = LEARNER in (match.winners or ()) and max(match.scores) - min(match.scores) >= CLEAR_WIN
    choices = sum(len(before.legal) - 1 for before, _ in line.turns)
    return 0.3 * len(line.turns) + 0.05 * match.seq + 0.05 * choices + (len(match.rounds) == 1 and not is_won)


def _dealt(lesson: Lesson, orders: list[list[str]]) -> Lesson:
    return lesson._replace(deals=tuple(map(" ".join, orders)))


def search(lesson: Lesson, seconds: float, round_number: int) -> Lesson:
    rules, random = lesson.rules(), Random()
    tiles = rules.tiles(1)
    in_reach = min(len(tiles), rules.seats * rules.hand_size + TOP_OF_THE_BONEYARD)
    orders = [list(in_order(tiles, deal)) for deal in lesson.deals]
    best = _dealt(lesson, orders)
    faults = least = _faults(best)
    deadline, steps = time.process_time() + seconds, 0
    while time.process_time() < deadline:
        steps += 1
        changed = [list(order) for order in orders]
        order, one, other = changed[round_number - 1], random.randrange(in_reach), random.randrange(len(tiles))
        order[one], order[other] = order[other], order[one]
        found = _faults(tried := _dealt(lesson, changed))
        heat = 0.1 + 0.7 * (1 - steps % STEPS_A_CYCLE / STEPS_A_CYCLE)
        if found <= faults or random.random() < math.exp((faults - found) / heat):
            orders, faults = changed, found
        if found < least:
            best, least = tried, found
    return best


def report(lesson: Lesson) -> None:
    rules, lines = lesson.rules(), _some_lines(lesson)
    size, dealt = rules.hand_size, rules.seats * rules.hand_size
    for number, played in enumerate(lines[0].match.rounds):
        order, drawn = played.deal.order, max(line.match.rounds[number].moves.count(DRAW) for line in lines)
        parts = [*(order[start : start + size] for start in range(0, dealt, size)), order[dealt : dealt + drawn]]
        print(" | ".join(" ".join(part) for part in parts if part))
    for line in lines:
        is_whole = line.turns[-1][1]["step"] == len(lesson.ideas)
        print(
            "whole" if is_whole else "SHORT", line.match.seq, line.match.scores, *(cue["idea"] for _, cue in line.turns)
        )


def main(key: str, seconds: str = "20", round_number: str = "1") -> None:
    report(search(LESSONS[key], float(seconds), int(round_number)))


if __name__ == "__main__":
    main(*sys.argv[1:])
