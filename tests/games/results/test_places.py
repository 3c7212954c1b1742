"""Places and pages from the counts are those that sorting everyone gives, whatever has changed the boards."""

from random import Random

import pytest
from django.core.management import call_command
from django.db.models import F

from dominoes_site.accounts.services.players import delete_player
from games.models import PlaceCount, Player, Rating, Standing
from games.player_data import bans
from games.queries import boards
from games.results import triggers
from tests.support.results import win
from tests.support.tables import guest, member
from tests.support.visitors import merged

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("fake_clock")]
RANKINGS = {
    "wins": (Standing, lambda row: (-row.wins, row.played), lambda *page: boards.wins_board("fives", "ever", *page)),
    "rating": (Rating, lambda row: -row.mu, lambda *page: boards.rating_board("fives", *page)),
}


def counts():
    return set(PlaceCount.objects.values_list("board", "period", "depth", "band", "step", "block", "players"))


def assert_counts_are_fresh():
    kept = counts()
    triggers.remove()
    triggers.install()
    assert kept == counts() != set()


def crowd(size):
    """With ties that span pages and blocks of ids, ratings either side of zero, and rows that take no place."""
    chance = Random(1)
    players = Player.objects.bulk_create(Player(name="P", is_active=chance.random() > 0.05) for _ in range(size))
    Standing.objects.bulk_create(
        Standing(board="fives", period="ever", player=player, wins=wins, played=wins + chance.choice((0, 1, 1, 1, 2)))
        for player in players
        for wins in [int(chance.expovariate(0.8))]
    )
    Rating.objects.bulk_create(
        Rating(board="fives", player=player, played=chance.randrange(20), mu=mu)
        for player in players
        for mu in [chance.choice((1499.5, 1500.0, chance.gauss(1500, 2), chance.gauss(0, 2)))]
    )
    return players


@pytest.mark.parametrize("ranking", RANKINGS)
def test_every_page_and_place_is_that_of_a_full_sort(ranking):
    model, result, read = RANKINGS[ranking]
    players = crowd(1400)
    Standing.objects.filter(player__in=players[::7]).update(wins=F("wins") + 1, played=F("played") + 1)
    Rating.objects.filter(player__in=players[::7]).update(mu=F("mu") + 0.75)
    model.objects.filter(player__in=players[::31]).delete()
    Player.objects.filter(pk__in=[player.pk for player in players[::13]]).update(is_active=~F("is_active"))
    entries = model.objects.filter(played__gt=0, player__is_active=True).select_related("player")
    ordered = sorted(entries, key=lambda row: (result(row), row.player_id))
    results = list(map(result, ordered))
    expected = [(results.index(result(row)) + 1, row) for row in ordered]

    last = -(-len(ordered) // boards.PAGE_SIZE)
    pages = [read(number, None).page for number in range(1, last + 2)]
    assert [row for page in pages for row in page.rows] == expected
    assert [page.has_next for page in pages] == [True] * (last - 1) + [False] * 2
    for place, row in [*expected[::37], expected[-1]]:
        assert read(1, row.player).mine == (place, row)
    if ranking == "wins":
        assert [row for number in range(1, 16) for row in boards.top_by_wins("fives", page=number)] == ordered
    assert_counts_are_fresh()


def test_places_follow_bans_deletions_handovers_and_a_rebuild():
    ada, bob, cy, visitor = member("Ada"), member("Bob"), member("Cy"), guest()
    for winner, loser in ((ada, bob), (ada, cy), (bob, cy), (visitor, bob), (visitor, ada)):
        win(winner, loser, turn_seconds=30)

    def places_of_cy():
        assert_counts_are_fresh()
        return [read(1, cy).mine.place for _, _, read in RANKINGS.values()]

    assert places_of_cy() == [4, 3]
    bans.ban_player(ada)
    assert places_of_cy() == [3, 2]
    call_command("rebuild_ratings")
    assert places_of_cy() == [3, 2]
    bans.lift_ban(ada)
    assert places_of_cy() == [4, 3]
    delete_player(bob)
    assert places_of_cy() == [3, 2]
    merged(visitor, cy)
    assert places_of_cy() == [2, 2]


def test_migrating_puts_back_triggers_that_are_missing():
    triggers.remove()
    ada = guest()
    win(guest(), ada)
    call_command("migrate", verbosity=0)
    win(guest(), ada)
    assert boards.wins_board("fives", "ever", 1, ada).mine.place == 3
