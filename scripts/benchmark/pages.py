"""The cost of the lobby, a leaderboard and a history as finished matches pile up."""

import gc
import io
import os
import statistics
import time
from datetime import timedelta
from random import Random
from typing import Any

import django

from scripts.benchmark.harness.scenario import Scenario

PATHS = ("/", "/leaderboards/fives", "/history")
REQUESTS = 60
MATCHES_A_PLAYER = 20
# One match in this many is the visitor's, so that their own history grows with the site.
VISITOR_SHARE = 100


def measure(folder: str, sizes: list[int]) -> dict[str, Any]:
    os.environ.update(DJANGO_SETTINGS_MODULE="dominoes_site.settings", DOMINOES_DATA_DIR=folder)
    for shared_service in ("DATABASE_URL", "REDIS_URL"):
        os.environ.pop(shared_service, None)
    django.setup()
    from django.core.management import call_command
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    from games.models import Player

    call_command("migrate", verbosity=0)
    visitor, client = Player.objects.create_user("Visitor"), Client(headers={"Host": "localhost"})
    client.force_login(visitor)
    for size in sorted(sizes):
        _grow_to(size, visitor.pk)
        call_command("backup", f"{folder}/{size}.sqlite3", stdout=io.StringIO())
    gc.collect()

    def visit(path: str, size: int) -> tuple[float, int]:
        connection.close()
        connection.settings_dict["NAME"] = f"{folder}/{size}.sqlite3"
        with CaptureQueriesContext(connection) as queries:
            started = time.perf_counter()
            response = client.get(path, follow=True)
            seconds = time.perf_counter() - started
        if response.status_code != 200:
            raise RuntimeError(f"{path} answered {response.status_code}")
        return seconds, len(queries)

    figures: dict[str, Any] = {path: {} for path in PATHS}
    for path in PATHS:
        # The sizes take turns, so that a busy moment falls on both alike.
        visits = [{size: visit(path, size) for size in sizes} for _ in range(REQUESTS)]
        for size in sizes:
            median = statistics.median(turn[size][0] for turn in visits)
            figures[path][size] = {"ms": round(1000 * median, 1), "queries": visits[-1][size][1]}
    return figures


def _grow_to(size: int, visitor_id: int) -> None:
    """Insert results directly, with players in proportion. No page reads moves, so there are none."""
    from django.db import transaction
    from django.db.models import Count, Q
    from django.utils import timezone

    from games.engine.catalog import make_rules
    from games.models import MatchScore, Player, Rating, Room, Seat, Standing

    chance, now, options = Random(size), timezone.now(), make_rules("fives").options
    with transaction.atomic():
        wanted = range(Player.objects.count(), 2 * size // MATCHES_A_PLAYER)
        Player.objects.bulk_create(Player(username=f"p{n}", name=f"Player {n}", is_guest=False) for n in wanted)
        others = list(Player.objects.exclude(pk=visitor_id).values_list("pk", flat=True))
        common = {"variant": "fives", "preset": "fives", "seat_count": 2, "options": options, "chosen_options": {}}
        common |= {"phase": "finished", "round_number": 5, "active_at": 0}
        rooms = []
        for n in range(Room.objects.count(), size):
            dates = dict.fromkeys(("created_at", "started_at", "finished_at"), now - timedelta(minutes=n))
            rooms.append(Room(code=f"{n:06d}", is_public=n % 2 == 0, **common, **dates))
        Room.objects.bulk_create(rooms)
        seats, scores = [], []
        for number, room in enumerate(rooms):
            pair = chance.sample(others, 2)
            if number % VISITOR_SHARE == 0:
                pair[chance.randrange(2)] = visitor_id
            for seat, player_id in enumerate(pair):
                seats.append(Seat(room=room, number=seat, player_id=player_id, is_open=False))
                result = {
                    "total": 250 - 100 * seat,
                    "place": seat + 1,
                    "won": seat == 0,
                    "finished_at": room.finished_at,
                }
                scores.append(
                    MatchScore(room=room, seat=seat, player_id=player_id, board="fives", counted=True, **result)
                )
        Seat.objects.bulk_create(seats)
        MatchScore.objects.bulk_create(scores)
        Standing.objects.all().delete()
        Rating.objects.all().delete()
        tallies = list(
            MatchScore.objects.values("player_id").annotate(played=Count("pk"), wins=Count("pk", filter=Q(won=True)))
        )
        periods = Standing.periods(now).values()
        Standing.objects.bulk_create(
            Standing(board="fives", period=period, **tally) for tally in tallies for period in periods
        )
        Rating.objects.bulk_create(
            Rating(board="fives", player_id=tally["player_id"], played=tally["played"], mu=chance.gauss(1500, 150))
            for tally in tallies
        )


SCENARIOS: dict[str, Scenario] = {"pages": lambda run: measure(run.folder, run.matches)}
