"""Comparing a second try with the move played and the review's best."""

from dominoes_site.play.views.retry import compare, is_about_best
from games.engine.view import seat_view
from tests.support.matches import arranged, played


def test_a_third_move_is_weighed_against_both_and_always_alike():
    # 4-3 makes the count 15 and wins the match; the others score nothing.
    match = arranged("fives", ["6-6 4-3 6-0 6-2 3-3", "6-4 5-4 1-0 1-1 2-0"], target=15)
    view = seat_view(played(match, "6-6 6-4@6-6"), 0)
    winning, dull, other = "4-3@6-4", "6-0@6-6", "6-2@6-6"
    better = compare(view, tried=winning, played=dull, best=other, cost=0.5)["weighing"]
    assert better["over_played"]["is_clear"]
    assert better["over_played"]["points"] > 0 > better["under_best"]["points"]
    worse = compare(view, tried=other, played=dull, best=winning, cost=14.2)
    assert worse["weighing"]["under_best"]["is_clear"]
    assert worse["weighing"]["under_best"]["points"] > 0
    assert worse["weighing"]["reason"] == {"code": "missed_points", "points": 15}
    assert worse == compare(view, tried=other, played=dull, best=winning, cost=14.2)
    for weighing, cost in ((better, 0.5), (worse["weighing"], 14.2)):
        assert round(weighing["over_played"]["points"] + weighing["under_best"]["points"], 1) == cost


def test_a_move_about_as_good_as_the_best_is_right():
    def short_by(points, is_clear):
        return {"same_as": None, "weighing": {"under_best": {"points": points, "is_clear": is_clear}}}

    right = [{"same_as": "best", "weighing": None}, short_by(-3, True), short_by(2, True), short_by(4, False)]
    wrong = [{"same_as": "played", "weighing": None}, short_by(3, True), short_by(5, False)]
    assert [is_about_best(each, cost=8) for each in right + wrong] == [True] * 4 + [False] * 3


def test_a_move_on_a_like_end_is_the_same_move():
    match = arranged("block", ["6-6 3-2 3-1 5-3 0-0", "6-3 6-5 1-0 1-1 2-0"])
    view = seat_view(played(match, "6-6 6-5@6-6 5-3@6-5 6-3@6-6"), 0)
    assert compare(view, tried="3-2@5-3", played="3-1@6-3", best="3-2@6-3", cost=1) == {
        "same_as": "best",
        "weighing": None,
    }
    assert compare(view, tried="3-1@5-3", played="3-1@6-3", best="3-2@6-3", cost=1)["same_as"] == "played"
