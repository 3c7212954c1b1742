"""A profile's tallies come to the same whether they are kept as matches end, counted again, or migrated."""

from importlib import import_module
from random import Random

import pytest
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext

from dominoes_site.accounts.services import merging
from games.models import CareerTally, RatedMeeting, Rivalry, Standing
from games.queries.players import career, head_to_head
from games.results import careers, standings
from games.rooms import leaving
from games.storage.commit import perform
from tests.support.results import win
from tests.support.tables import act, finished, guest, member, started
from tests.support.visitors import merged

pytestmark = pytest.mark.django_db(transaction=True)
migration = import_module("games.migrations.0009_fill_in_tallies")


def tallies():
    return {
        model.__name__: {row[1:] for row in model.objects.values_list()}
        for model in (CareerTally, Rivalry, RatedMeeting, Standing)
    }


def assert_tallies_are_fresh(players):
    kept = tallies()
    for player in players:
        careers.recount(player.pk)
        standings.recount([player.pk])
    assert tallies() == kept
    with connection.schema_editor() as editor:
        migration.fill_in_careers(apps, editor)
        migration.fill_in_meetings(apps, editor)
    assert tallies() == kept


def test_matches_of_every_kind_tally_alike_in_every_way(fake_clock):
    chance, players = Random(2), [*map(member, ("Ada", "Bob", "Cy", "Di")), guest()]
    for _ in range(5):
        fake_clock.advance(60)
        one, two, three, four = chance.sample(players, 4)
        win(one, two, turn_seconds=30)
        win(three, two, "draw")
        act(started([one], bots=["easy"]), leaving.resign, one)
        perform(started([two, four]).id, lambda room: room.stop("agreed"))
        teams = started([one, two, three, four], "block", options={"teams": True})
        perform(teams.id, lambda room: room.stop("resigned", 1))
    finished(act(started(players[2:], options={"rounds": 1}), leaving.resign, players[2]))
    assert all(tallies().values())
    assert_tallies_are_fresh(players)
    merged(players[4], players[0])
    assert_tallies_are_fresh(players)


def test_a_guest_s_loss_breaks_the_streak_of_the_account_that_takes_it(fake_clock):
    ada, bob, visitor = member("Ada"), member("Bob"), guest()
    for winner, loser in ((ada, bob), (ada, bob), (bob, visitor), (ada, bob), (ada, visitor)):
        fake_clock.advance(60)
        win(winner, loser)
    assert career(ada)[1:] == (4, 4, 4)
    merged(visitor, ada)
    for _ in range(2):
        merging.move_history.carry_out(visitor.pk, ada.pk)
        assert (career(ada)[1:], career(visitor)[1:]) == ((4, 5, 2), (0, 1, 0))
        assert [head_to_head(bob, ada), head_to_head(bob, visitor), head_to_head(ada, visitor)] == [
            (1, 0, 3),
            (0, 0, 0),
            (1, 0, 0),
        ]
    win(ada, bob)
    assert career(ada).best_streak == 3


@pytest.mark.parametrize("seats", [2, 8])
def test_a_rated_result_takes_as_few_statements_at_any_table(seats):
    players = [member(f"Player {number}") for number in range(seats)]
    room = started(players, "mexican_train", turn_seconds=30)
    with CaptureQueriesContext(connection) as captured:
        assert perform(room.id, lambda latest: latest.stop("resigned", 0)).setup.is_rated
    tables = ("games_rating", "games_standing", "games_careertally", "games_rivalry", 'INTO "games_matchscore')
    assert sum(any(table in query["sql"] for table in tables) for query in captured) <= 7
