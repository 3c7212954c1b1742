"""Finished matches with a chosen result, for tests of the pages that show them."""

from games.models import MatchScore
from games.rooms import leaving
from tests.support.tables import act, finished, started

HOSTILE_NAMES = ("<script>alert(1)</script>", "\"'><img src=x onerror=alert(1)>", "W" * 32, "محمد الأمين 🎲")


def quick_match(players, **choices):
    """A whole match of Fives, one round."""
    return finished(started(players, "fives", options={"rounds": 1}, **choices))


def win(winner, loser, variant="fives", **choices):
    """A match that the loser resigns."""
    return act(started([winner, loser], variant, **choices), leaving.resign, loser)


def score_of(room, player):
    return MatchScore.objects.get(room_id=room.id, player=player)
