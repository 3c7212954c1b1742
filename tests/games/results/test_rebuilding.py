"""Rebuilding the ratings while people play."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Rating
from games.results import ratings
from tests.support.results import win
from tests.support.tables import member


def figures():
    return list(Rating.objects.order_by("player", "board").values_list("player", "board", "mu", "sigma", "played"))


def test_only_a_match_that_ends_meanwhile_is_replayed_under_the_lock_and_only_faults_are_written(db, monkeypatch):
    ada, bo, cy = map(member, ("Ada", "Bo", "Cy"))
    for winner, loser in ((ada, bo), (bo, cy), (cy, ada)):
        win(winner, loser, turn_seconds=30)
    lock, move, right, replayed = ratings.lock_results, ratings._move, [], []

    def lock_after_another_match():
        monkeypatch.undo()
        win(ada, cy, turn_seconds=30)
        right.extend(figures())
        Rating.objects.filter(player=bo).update(mu=0)
        Rating.objects.create(player=ada, board="block")
        monkeypatch.setattr(ratings, "_move", lambda *match: (replayed.append(match), move(*match)))
        lock()

    monkeypatch.setattr(ratings, "lock_results", lock_after_another_match)
    assert (ratings.rebuild(), len(replayed), figures()) == (4, 1, right)
    monkeypatch.undo()
    with CaptureQueriesContext(connection) as queries:
        ratings.rebuild()
    assert not [each for each in queries if any(word in each["sql"] for word in ("INSERT", "UPDATE", "DELETE"))]
