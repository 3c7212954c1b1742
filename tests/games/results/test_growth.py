"""Ten times the matches, or the players, take SQLite at most twice the steps, with statistics or without."""

from contextlib import suppress
from functools import partial

import pytest
from django.apps import apps
from django.db import connection, transaction
from django.test import Client

from dominoes_site.accounts.services import merging
from games.bots.levels import LEVELS
from games.live.housekeeping import Analyzer
from games.models import MatchScore, Player, Room, SoloStanding, Standing
from games.player_data import bans
from games.results import careers, solo
from scripts.benchmark.harness import piles
from tests.support.results import win
from tests.support.tables import guest
from tests.support.visitors import browser_of, merged

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite_only("counts the steps of SQLite's virtual machine")]
model = partial(apps.get_model, "games")
STEPS_A_TICK = 10


def steps_of(work):
    # After a rollback it may read the schema again, which is no part of the work.
    Player.objects.exists()
    ticks = []
    connection.connection.set_progress_handler(lambda: ticks.append(1), STEPS_A_TICK)
    try:
        work()
    finally:
        connection.connection.set_progress_handler(None, 0)
    return STEPS_A_TICK * len(ticks)


class Undo(Exception):
    pass


def steps_at(size, fill, works):
    """Of each piece of work, without statistics and then with them. Nothing is kept."""
    steps = {}
    with suppress(Undo), transaction.atomic():
        fill(size)
        for statistics in ("without", "with"):
            for name, work in works(size).items():
                with suppress(Undo), transaction.atomic():
                    steps[name, statistics] = steps_of(work)
                    raise Undo
            Analyzer(None, None).refresh()
        raise Undo
    connection.cursor().execute("ANALYZE sqlite_master")  # Has it forget the statistics.
    return steps


def assert_at_most_doubles(size, fill, works):
    few, many = steps_at(size, fill, works), steps_at(10 * size, fill, works)
    assert {name: (few[name], many[name]) for name in few if many[name] > 2 * few[name]} == {}


def player(name):
    return Player.objects.get(username=name)


def pages(viewer, *paths):
    client = Client()
    client.force_login(viewer)

    def visit(path):
        assert client.get(path).status_code == 200

    return {path: partial(visit, path) for path in paths}


@pytest.mark.long
def test_nothing_grows_with_a_player_s_matches():
    def fill(size):
        piles.shared_matches(model, size)
        Room.objects.update(is_rated=True)
        careers.recount(player(piles.VISITOR).pk)
        Player.objects.create_superuser("Operator")

    def works(size):
        me, rival, newcomer = partial(player, piles.VISITOR), partial(player, piles.RIVAL), guest()
        win(newcomer, guest())
        return {
            **pages(me(), f"/players/{piles.RIVAL}", f"/players/{piles.VISITOR}", "/history", "/account", "/"),
            **pages(
                player("operator"), "/admin/games/room/", "/admin/games/matchscore/", "/admin/games/room/?q=000001"
            ),
            "a rated match": lambda: win(me(), rival(), turn_seconds=30),
            "a ban": lambda: bans.ban_player(me()),
            "what a guest would hand over": lambda: merging.preview(newcomer, me()),
            "a handover of no results": lambda: merged(guest(), me()),
        }

    assert_at_most_doubles(200, fill, works)


@pytest.mark.long
def test_a_rating_against_the_computer_does_not_grow_with_its_matches():
    def fill(size):
        piles.shared_matches(model, size)
        me = player(piles.VISITOR)
        Room.objects.update(preset="fives")
        MatchScore.objects.exclude(player=me).update(player=None, bot="easy")
        me.scores.update(level_faced="easy")
        careers.recount(me.pk)
        solo.recount(me.pk)
        assert "Play your level" in browser_of(me).get(f"/players/{me.public_id}").text

    assert_at_most_doubles(120, fill, lambda size: pages(player(piles.VISITOR), f"/players/{piles.VISITOR}"))


@pytest.mark.long
def test_no_leaderboard_grows_with_its_players():
    def works(size):
        boards = [f"/leaderboards/fives?by={by}" for by in ("ever", "rating", "computer")]
        last = [f"{board}&page={size // 25}" for board in boards] + [f"/api/v1/leaderboards/fives?page={size // 100}"]
        return dict(enumerate(pages(player(piles.VISITOR), *boards, *last).values()))

    def fill(size):
        piles.ranked_players(model, size)
        SoloStanding.objects.bulk_create(
            SoloStanding(board="fives", player_id=each.player_id, strength=each.wins % len(LEVELS), wins=1 + each.wins)
            for each in Standing.objects.all()
        )

    assert_at_most_doubles(1000, fill, works)


def test_statistics_are_taken_of_large_tables_and_again_once_they_double():
    analyzer, analysed = Analyzer(None, None), []
    for ids in (range(1, 1000), [1000], [1999], [2000]):
        Player.objects.bulk_create(Player(pk=pk) for pk in ids)
        analysed.append(analyzer.refresh())
    assert analysed == [[], ["games_player"], [], ["games_player"]]
    assert connection.cursor().execute("SELECT count(*) FROM sqlite_stat1 WHERE tbl = 'games_player'").fetchone()[0]
