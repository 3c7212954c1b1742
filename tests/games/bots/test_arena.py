import pytest
from django.core.management import CommandError

from games.bots.arena import Arena, greedy_move, win_rate
from games.bots.expert.tuning import LeastSquares
from games.engine.catalog import make_rules
from games.engine.view import seat_view
from tests.games.bots.arena_command import printed
from tests.games.bots.positions import arranged


def played(rules, players, matches, **settings):
    arena = Arena(rules, players, seed=1, **settings)
    return arena, list(arena.play(matches))


def test_greedy_takes_points_or_else_the_heaviest_tile():
    hands, moves = ["6-6 6-5 4-3", "6-4 2-0 3-0"], "6-6 6-4@6-6"
    assert greedy_move(seat_view(arranged("fives", hands, moves), 0)) == "4-3@6-4"
    assert greedy_move(seat_view(arranged("draw", hands, moves), 0)) == "6-5@6-6"


@pytest.mark.parametrize(("seats", "options"), [(2, {}), (3, {}), (4, {"teams": True})])
def test_each_deal_is_played_from_every_side(seats, options):
    rules = make_rules("draw", seats, options)
    sides = len(rules.sides)
    arena, matches = played(rules, ("greedy", "greedy"), 6)
    deals = [tuple(each.deal for each in match.rounds) for match in matches]
    assert [deals.index(deal) for deal in deals] == [index - index % sides for index in range(6)]
    assert win_rate(arena.tallies[0].wins).value == pytest.approx(1 / sides)
    assert arena.mean(arena.tallies[0].margins) == pytest.approx((0, 0, 0))


def test_a_seed_keeps_its_matches_and_each_can_be_played_alone():
    rules = make_rules("fives", 3, {"rounds": 1})
    arena = Arena(rules, ("medium", "easy"), seed=5)
    matches = list(arena.play(3))
    assert [match.scores for match in matches] == [(15, 25, 45), (15, 15, 0), (10, 30, 10)]
    assert Arena(rules, ("medium", "easy"), seed=5).play_one(3) == matches[2]
    assert arena.report().endswith("medium has one side of 3, so an equal player would win 33.3%")


def test_the_interval_is_wilsons():
    assert win_rate([1] * 81 + [0] * 19) == pytest.approx((0.81, 0.7222, 0.8749), abs=1e-4)
    assert win_rate([1] * 400) == pytest.approx((1, 0.9905, 1), abs=1e-4)


@pytest.mark.parametrize("variant", ["draw", "fives", "block"])
@pytest.mark.parametrize("players", [("medium", "easy"), ("expert", "medium")])
def test_each_level_beats_the_one_below_even_without_playouts(variant, players):
    arena, _ = played(make_rules(variant, 2, {"rounds": 5}), players, 60, effort=0)
    assert arena.mean(arena.tallies[0].margins).low > 0


def test_planning_a_train_beats_greedy():
    arena, _ = played(make_rules("mexican_train", 2, {"last_engine": 9}), ("expert", "greedy"), 12, effort=0)
    assert arena.mean(arena.tallies[0].margins).low > 0


def test_the_review_tells_a_weak_player_from_a_strong_one():
    arena, _ = played(make_rules("fives", 2, {"rounds": 2}), ("expert", "easy"), 12, effort=0, review_effort=0.02)
    expert, easy = arena.tallies
    assert arena.mean(expert.costs).high < arena.mean(easy.costs).low
    assert arena.mean(expert.play).low > 0


def test_the_command_repeats_itself_for_a_seed():
    arguments = ("medium", "easy", "--game", "fives_one_round", "--matches", "3", "--review", "0.01")
    lines = printed(*arguments)
    assert lines[:2] == ["fives_one_round, 2 seats, 4 matches, seed 1; 95% intervals", "medium"]
    assert sum("luck a match" in line for line in lines) == 2
    assert printed(*arguments) == lines
    assert printed(*arguments, "--seed", "2")[1:] != lines[1:]


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        (("--matches", "0"), "--matches must be at least 1"),
        (("--effort", "nan"), "--effort must be from 0 to 1"),
        (("--seats", "9"), "seats: must be"),
        (("--game", "partners", "--seats", "2"), "seats: must be 4 in partners, not 2"),
        (("--only", "0"), "--only must be at least 1"),
        (("wizard",), "'wizard' is not a player: give one of easy, "),
        (("easy", "mine.py:choose"), "as in mine:choose"),
    ],
)
def test_the_command_names_what_is_wrong(arguments, problem):
    with pytest.raises(CommandError, match=problem):
        printed(*arguments)


def test_fitting_recovers_weights_whatever_the_moves_share():
    fit = LeastSquares(["pips", "double"])
    for shared in range(2000):
        moves = [(shared % 7, 0), (shared % 5, 1), (3, shared % 2)]
        fit.add_choice([[pips, double, shared + 2 * pips - 3 * double] for pips, double in moves])
    assert fit.solve() == pytest.approx({"pips": 2, "double": -3}, abs=0.1)
