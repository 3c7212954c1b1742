"""The busiest pages must not get dearer as matches pile up."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import SoloStanding
from games.storage import opening
from tests.support.results import win
from tests.support.tables import member, seated, started

pytestmark = pytest.mark.django_db
PAGES = [
    "/",
    "/leaderboards/fives",
    "/leaderboards/fives?by=rating",
    "/leaderboards/fives?by=computer",
    "/history",
    "/invitations",
]


@pytest.fixture
def ada(client):
    player = member("Ada")
    client.force_login(player)
    client.get("/")
    return player


def play(ada, number):
    rival, other = member(f"Rival {number}"), member(f"Other {number}")
    win(ada, rival, turn_seconds=30)
    started([ada, rival])
    for player in (ada, rival):
        SoloStanding.objects.get_or_create(board="fives", player=player, strength=0, wins=1)
    started([rival, other], public=True)
    seated([rival], seats=2, public=True)
    opening.open_room(rival, "draw", invited=ada)


def queries(client, path):
    with CaptureQueriesContext(connection) as captured:
        assert client.get(path).status_code == 200
    return [query["sql"] for query in captured]


@pytest.mark.parametrize("path", PAGES)
def test_more_matches_take_no_more_queries(client, ada, path):
    play(ada, 0)
    few = len(queries(client, path))
    for number in range(1, 5):
        play(ada, number)
    assert len(queries(client, path)) == few


@pytest.mark.parametrize("path", PAGES)
@pytest.mark.sqlite_only("reads SQLite's query plans")
def test_no_query_reads_through_finished_matches(client, ada, path):
    play(ada, 0)
    for sql in queries(client, path):
        with connection.cursor() as cursor:
            plan = "\n".join(row[-1] for row in cursor.execute(f"EXPLAIN QUERY PLAN {sql}"))
        # A SELECT with no FROM "scans" one constant row, which reads no table.
        plan = plan.replace("SCAN CONSTANT ROW", "")
        assert not re.search(r"SCAN|games_seat USING .*autoindex.*\(player_id=\?\)", plan), f"{sql}\n{plan}"
        assert not ("games_matchscore USING INDEX history" in plan and "TEMP B-TREE" in plan), f"{sql}\n{plan}"
