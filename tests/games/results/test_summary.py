"""The facts behind a result: the tally of a lineup, and the places before and after."""

from importlib import import_module
from random import Random

import pytest
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import LineupTally, MatchScore, Rating, Standing
from games.queries.places import place_of
from games.rooms import leaving
from games.storage.commit import perform
from tests.support.results import quick_match, win
from tests.support.tables import act, finished, guest, member, send, started
from tests.support.visitors import merged

pytestmark = pytest.mark.django_db
migration = import_module("games.migrations.0014_fill_in_lineups")
PARTNERS = {"teams": True, "rounds": 1}


@pytest.fixture
def summary(client):
    return lambda room: client.get(f"/r/{room.code}/summary").json()


def wins_in(summary):
    return summary["tally"]["played"], [(party["seats"], party["wins"]) for party in summary["tally"]["parties"]]


def test_two_people_have_one_tally_whatever_the_game_and_the_seats(summary):
    ada, ben = guest("Ada"), guest("Ben")
    first = win(ada, ben)
    win(ada, ben, "draw")
    win(ada, guest("Cy"))
    assert wins_in(summary(win(ben, ada, "block"))) == (3, [([0], 1), ([1], 2)])
    assert wins_in(summary(first)) == (3, [([0], 2), ([1], 1)])


def test_new_partners_start_a_new_tally(summary):
    ada, ben, cy, di = map(guest, "ABCD")

    def play(*players):
        room = finished(started(players, "block", options=PARTNERS))
        return summary(room), [int(seat in room.match.winners) for seat in (0, 1)]

    _, first = play(ada, ben, cy, di)
    swapped, second = play(di, cy, ben, ada)
    assert wins_in(swapped) == (2, [([0, 2], first[1] + second[0]), ([1, 3], first[0] + second[1])])
    mixed, third = play(ada, cy, ben, di)
    assert wins_in(mixed) == (1, [([0, 2], third[0]), ([1, 3], third[1])])


def test_the_bots_are_one_party_and_each_level_is_another_opponent(summary):
    ada = guest()

    def lost_to(*bots):
        return summary(act(started([ada], bots=bots), leaving.resign, ada))

    lost_to("easy")
    assert wins_in(lost_to("easy", "easy")) == (2, [([0], 0), ([1, 2], 2)])
    assert wins_in(lost_to("expert")) == (1, [([0], 0), ([1], 1)])


def test_a_guests_matches_join_the_accounts_tally(summary):
    ada, visitor, ben = member("Ada"), guest(), guest("Ben")
    win(ada, ben)
    as_guest, against_herself = win(visitor, ben), win(visitor, ada)
    merged(visitor, ada)
    assert wins_in(summary(as_guest)) == (2, [([0], 2), ([1], 0)])
    assert wins_in(summary(against_herself)) == (1, [([0], 1), ([1], 0)])


def test_the_migration_tallies_as_the_matches_did():
    people = list(map(guest, "ABCDE"))
    for count in (2, 3, 4):
        quick_match(people[:count])
    quick_match(people[:1], bots=["medium", "easy"])
    quick_match(people[:2], bots=["easy"])
    finished(act(started(people[:3], options={"rounds": 1}), leaving.resign, people[0]))
    for count in (1, 3, 4):
        finished(started(people[:count], "block", options=PARTNERS, bots=["easy"] * (4 - count)))
    rows = LineupTally.objects.values_list("lineup", "party", "wins", "played")
    kept = set(rows)
    migration.fill_in_lineups(apps, None)
    assert set(rows.all()) == kept


def test_places_stay_as_they_were_when_the_match_ended(summary):
    ada, ben, cy = map(guest, "ABC")
    first = win(ada, ben)
    win(cy, ben)
    second = win(cy, ada)
    for _ in range(3):
        win(ben, cy)
    assert summary(first)["places"] == [
        {"seat": 0, "before": None, "after": 1},
        {"seat": 1, "before": None, "after": 2},
    ]
    assert summary(second)["places"] == [{"seat": 0, "before": 1, "after": 1}, {"seat": 1, "before": 1, "after": 2}]


def test_nobody_is_told_of_a_first_place_without_a_win(summary):
    ada, ben = guest("Ada"), guest("Ben")
    room = started([ada, ben], "block", options=PARTNERS, bots=["easy"] * 2)
    room = act(act(room, leaving.resign, ada), leaving.resign, ben)
    assert (room.match.winners, room.setup.uncounted) == ((0, 2), "")
    assert summary(room)["places"] == []


def test_a_rated_match_has_its_places_by_rating(summary):
    ada, ben = member("Ada"), member("Ben")
    for _ in range(3):
        win(ada, ben)
    assert [place["before"] for place in summary(win(ben, ada, turn_seconds=30))["places"]] == [None, None]
    places = summary(win(ada, ben, turn_seconds=30))["places"]
    assert [(place["before"], place["after"]) for place in places] == [(2, 1), (1, 2)]


@pytest.mark.parametrize(("model", "choices"), [(Standing, {}), (Rating, {"turn_seconds": 30})])
def test_stored_places_are_the_leaderboards_own_and_take_one_count(model, choices, fake_clock):
    chance, people = Random(1), [member(f"Player {number}") for number in range(7)]
    entries = model.objects.filter(**({"period": "ever"} if model is Standing else {}))
    for _ in range(12):
        fake_clock.advance(days=1)
        room = started(chance.sample(people, chance.randint(2, 4)), "draw", **choices)
        before = {entry.player_id: place_of(entry) for entry in entries.all()}
        with CaptureQueriesContext(connection) as queries:
            perform(room.id, lambda latest: latest.stop("resigned", 0))
        assert sum("games_placecount" in query["sql"] for query in queries) == 1
        after = {entry.player_id: place_of(entry) for entry in entries.all()}
        for score in MatchScore.objects.filter(room=room.id):
            assert score.board_place_before == before.get(score.player_id)
            assert score.board_place_after == after[score.player_id]


def test_only_what_is_true_of_the_match_is_told(client, summary):
    ada, ben = guest("Ada"), guest("Ben")
    room = started([ada, ben])
    assert client.get(f"/r/{room.code}/summary").status_code == 409
    for player in (ada, ben):
        send(room, player, "call_off")
    assert summary(room) == {"course": None, "best_play": None, "tally": None, "places": []}
    assert summary(quick_match([ada], bots=["easy"]))["places"] == []


def test_it_takes_no_more_queries_after_more_matches(summary):
    ada, ben = guest("Ada"), guest("Ben")
    room, counts = win(ada, ben), []
    for _ in range(2):
        with CaptureQueriesContext(connection) as queries:
            summary(room)
        counts.append(len(queries))
        for _ in range(5):
            win(ada, ben)
    assert counts[0] == counts[1]
