"""Usage: python -m scripts.benchmark.harness.piles matches|players SIZE. Fills an empty database with results.

It is left at a migration that older checkouts have too. The server that starts on it migrates the rest of the way.
"""

import sys
from datetime import UTC, datetime, timedelta
from random import Random
from typing import Any

import django
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from games.engine.catalog import make_rules

MIGRATION = ("games", "0006_fill_in_stakes_and_series")
VISITOR, RIVAL = "visitor", "rival"
RATED_MATCHES = 150


def _account(model: Any, name: str) -> Any:
    return model(username=name, public_id=name, name=name.title(), is_guest=False)


def shared_matches(models: Any, size: int) -> None:
    """All between the visitor and one rival. Only the oldest are rated, so that the chart's are the hardest to find."""
    player, room, seat, score, rating = map(models, ("Player", "Room", "Seat", "MatchScore", "Rating"))
    pair = player.objects.bulk_create(_account(player, name) for name in (VISITOR, RIVAL))
    chance, yesterday = Random(size), datetime.now(UTC) - timedelta(days=1)
    common = {"variant": "fives", "preset": "fives", "seat_count": 2, "options": make_rules("fives").options}
    common |= {"chosen_options": {}, "phase": "finished", "active_at": 0}
    rooms = room.objects.bulk_create(
        room(code=f"{n:06d}", is_rated=n < RATED_MATCHES, created_at=at, started_at=at, finished_at=at, **common)
        for n in range(size)
        for at in [yesterday - timedelta(minutes=size - n)]
    )
    seat.objects.bulk_create(seat(room=each, number=n, player=pair[n], is_open=False) for each in rooms for n in (0, 1))
    scores = []
    for each in rooms:
        winner, mu = chance.randrange(2), chance.gauss(1500, 30) if each.is_rated else None
        alike = {"room": each, "board": "fives", "counted": True, "finished_at": each.finished_at}
        for n in (0, 1):
            result = {"won": n == winner, "place": 1 + (n != winner), "total": 250 - 100 * (n != winner)}
            scores.append(score(seat=n, player=pair[n], rating_before=mu, rating_after=mu, **alike, **result))
    score.objects.bulk_create(scores)
    rating.objects.bulk_create(rating(board="fives", player=each, played=RATED_MATCHES) for each in pair)


def ranked_players(models: Any, size: int) -> None:
    """Most have played little, so thousands share a place. The visitor is last by wins and by rating."""
    player, standing, rating = map(models, ("Player", "Standing", "Rating"))
    *others, visitor = player.objects.bulk_create(
        _account(player, name) for name in [*(f"p{n}" for n in range(1, size)), VISITOR]
    )
    chance = Random(size)
    results = [(visitor, 0, 1000, 0.0)]
    for other in others:
        played = 1 + int(chance.expovariate(1 / 12))
        results.append((other, chance.getrandbits(played).bit_count(), played, chance.gauss(1500, 150)))
    standing.objects.bulk_create(
        standing(board="fives", period="ever", player=who, wins=wins, played=played) for who, wins, played, _ in results
    )
    rating.objects.bulk_create(
        rating(board="fives", player=who, played=played, mu=mu) for who, _, played, mu in results
    )


PILES = {"matches": shared_matches, "players": ranked_players}

if __name__ == "__main__":
    django.setup()
    apps = MigrationExecutor(connection).migrate([MIGRATION]).apps
    with transaction.atomic():
        PILES[sys.argv[1]](lambda name: apps.get_model("games", name), int(sys.argv[2]))
