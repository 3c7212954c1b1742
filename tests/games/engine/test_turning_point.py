"""What the replay says of a turning point must be true of the positions, however the match ended."""

from collections import Counter
from itertools import pairwise
from random import Random

import pytest

from games.engine.catalog import make_rules
from games.engine.match import Match, Round
from games.engine.rules import Position
from games.engine.turning_point import turning_point
from tests.support.matches import arranged, random_match


def with_totals(variant, *totals, **options):
    """An unfinished match of rounds that took one move each, and ended on these totals."""
    rules = make_rules(variant, len(totals[0]), options)
    rounds = [
        Round(None, before, Position((), (), None, 0, False, after, ()), ("pass",), (0,), (0,))
        for before, after in zip((rules.no_points, *totals), totals, strict=False)
    ]
    return Match(rules, tuple(rounds), seq=len(rounds))


@pytest.mark.parametrize(
    ("variant", "totals", "ending", "expected"),
    [
        (
            "draw",
            [(10, 0), (10, 40), (50, 40), (50, 55), (70, 55), (120, 55)],
            ["agreed"],
            ("comeback", 5, 1, (0,), 30),
        ),
        ("draw", [(0, 10), (0, 45), (20, 45)], ["agreed"], ("pulled_away", 2, 1, (1,), 35)),
        ("mexican_train", [(0, 10), (45, 10), (45, 30)], ["agreed"], ("comeback", 2, 1, (1,), 10)),
        ("draw", [(10, 0, 0), (10, 10, 0), (10, 10, 5)], ["agreed"], ("shared", 2, 1, (0, 1), 0)),
        ("draw", [(30, 0), (30, 5)], ["resigned", 0], ("given_up", 2, 1, (0,), 0)),
        ("draw", [(30, 0), (30, 5)], ["resigned", 1], ("pulled_away", 1, 1, (0,), 30)),
        ("draw", [(5, 0), (5, 30), (15, 30)], ["called_off"], ("called_off", 2, 1, (), 30)),
        ("draw", [(0, 0)], ["called_off"], None),
        ("draw", [(0, 0)], ["agreed"], None),
    ],
)
def test_worked_examples(variant, totals, ending, expected):
    assert turning_point(with_totals(variant, *totals).stop(*ending)) == expected


def test_partners_come_back_together():
    match = with_totals("block", (0, 20, 0, 20), (35, 20, 35, 20), teams=True).stop("agreed")
    assert turning_point(match) == ("comeback", 2, 1, (0, 2), 20)


def test_a_match_with_no_move_has_none():
    assert turning_point(arranged("block", ["6-6 6-5 5-4", "6-1 2-0 3-0"]).stop("resigned", 0)) is None


def assert_true_of(point, match, positions):
    """`positions` has the position at each moment, in order."""
    rules, moments = match.rules, list(positions)
    at, sign = moments.index((point.round, point.move)), -1 if rules.low_score_wins else 1
    totals = [[sign * score for score in position.scores] for position in positions.values()]
    rivals = [seat for seat in range(rules.seats) if point.seats and seat not in rules.side_of[point.seats[0]]]
    leads = [each[point.seats[0]] - max(each[seat] for seat in rivals) for each in totals] if rivals else []
    match point.kind:
        case "comeback":
            assert (point.seats, point.points) == (match.winners, -min(leads))
            assert leads[at - 1] <= 0 < min(leads[at:])
        case "pulled_away":
            jumps = list(map(int.__sub__, leads[1:], leads))
            assert (point.seats, min(leads)) == (match.winners, 0)
            assert point.points == jumps[at - 1] == max(jumps) > 0
        case "fewest_tiles":
            hands = [position.hands for position in positions.values()]
            fewest = [all(len(held[point.seats[0]]) < len(held[seat]) for seat in rivals) for held in hands]
            assert (fewest[at - 1], all(fewest[at:]), hands[-1][point.seats[0]]) == (False, True, ())
            assert point.seats[0] in match.winners
        case "shared":
            tops = [tuple(seat for seat, total in enumerate(each) if total == max(each)) for each in totals]
            assert tops[at - 1] != point.seats == match.winners
            assert set(tops[at:]) == {point.seats}
        case "given_up":
            assert (point.seats, at, leads[-1] >= 0) == ((match.end.seat,), len(moments) - 1, True)
        case "called_off":
            gains = [list(map(int.__sub__, after, before)) for before, after in pairwise(totals)]
            swings = [max(gain) - min(gain) for gain in gains]
            assert (match.winners, point.points, swings[at - 1]) == ((), max(swings), max(swings))


def test_it_is_true_of_random_matches_of_every_game_and_ending():
    chance, kinds = Random(14), Counter()
    for _ in range(200):
        course = list(random_match(chance))
        cut = chance.randrange(1, len(course))
        seat = chance.randrange(course[0].rules.seats)
        endings = [["agreed"], ["called_off"], ["resigned", seat]]
        for match, steps in [(course[-1], course), *((course[cut - 1].stop(*end), course[:cut]) for end in endings)]:
            positions = {(len(step.rounds), len(step.rounds[-1].moves)): step.rounds[-1].position for step in steps}
            if point := turning_point(match):
                assert_true_of(point, match, positions)
                kinds[point.kind] += 1
            else:
                assert all(len(set(position.scores)) == 1 for position in positions.values())
    assert len(kinds) == 6, kinds
