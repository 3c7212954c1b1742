"""The order that a club chooses, on its pages, in its downloads and in the API."""

import re

import pytest

from dominoes_site.clubs.models import Order
from dominoes_site.clubs.services import clubs, members, rooms
from dominoes_site.clubs.standings import Standings
from tests.clubs.helpers import at_real_table, club_of, club_table, download, named
from tests.support.tables import finished, guest
from tests.support.visitors import browser_of, call

pytestmark = pytest.mark.django_db


@pytest.fixture
def ada():
    return guest("Ada")


@pytest.fixture
def club(fake_clock, ada):
    return club_of(ada)


def ranked(club, ada, order, board="all"):
    """Each name with its place, which must be the same everywhere, and on pages of any size."""
    page = browser_of(ada)
    assert page.post(f"/c/{club.code}/order", {"order": order}).status_code == 302
    club.refresh_from_db()
    answer = call("GET", f"clubs/{club.code}/leaderboards/{board}", player=ada).json()
    places = [(row["name"], row["place"]) for row in answer["players"]]
    headings, *rows = download(page, club, "players", game=board)
    assert [(name, int(place)) for place, name, *_figures in rows] == places
    assert (answer["ranked_by"][:-1] in headings[0], answer["order"]) == (order != "wins", order)
    for path in [f"/standings?game={board}", *[""] * (board == "all")]:
        text = page.get(f"/c/{club.code}{path}").text
        shown = re.findall(r'class="place"[^>]*>(\d+)<.*?<bdi>(.*?)</bdi>', text, re.DOTALL)
        assert [(name, int(place)) for place, name in shown] == places[: len(places) if path else 5]
        assert answer["ranked_by"] in text or (order, path) == ("wins", "")
    standings = Standings(club, "ever", board).as_ranked()
    assert [standings.page(number + 1, 1).rows[0].place for number in range(len(places))] == [at for _, at in places]
    return places


@pytest.mark.parametrize("board", ["all", "mexican_train"])
@pytest.mark.parametrize(
    ("order", "second"),
    [("wins", "shared"), ("share", "shared"), ("difference", "34"), ("full_difference", "34"), ("average", "34")],
)
def test_34_is_ahead_of_91_in_mexican_train_if_points_count(club, ada, board, order, second):
    at_real_table(club, "a", [*named(club, "High", "Low"), ada], [91, 34, 20], "mexican_train")
    expected = [("High", 2), ("Low", 2)] if second == "shared" else [("Low", 2), ("High", 3)]
    assert ranked(club, ada, order, board) == [("Ada", 1), *expected]


def test_points_past_the_target_count_only_the_dominican_way(club, ada):
    far, near = named(club, "Far", "Near")
    at_real_table(club, "a", [far, None, None, None], [260, 60], "dominican")
    at_real_table(club, "b", [near, None, None, None], [200, 50], "dominican")
    assert ranked(club, ada, "difference") == [("Near", 1), ("Far", 2)]
    assert "+150" in browser_of(ada).get(f"/c/{club.code}/standings").text
    assert ranked(club, ada, "full_difference") == ranked(club, ada, "average") == [("Far", 1), ("Near", 2)]


def test_a_share_of_wins_puts_the_keen_behind_the_good(club, ada):
    records = {"Keen": (3, 9), "Good": (2, 3), "Rare": (1, 3), "Same": (1, 3)}
    for player, (wins, played) in zip(named(club, *records), records.values(), strict=True):
        for number in range(played):
            at_real_table(club, f"{player} {number}", [player, None], [100, 5] if number < wins else [5, 100])
    assert ranked(club, ada, "wins") == [("Keen", 1), ("Good", 2), ("Rare", 3), ("Same", 3)]
    assert ranked(club, ada, "share") == [("Good", 1), ("Keen", 2), ("Rare", 3), ("Same", 3)]


@pytest.mark.parametrize("order", ["difference", "average"])
def test_all_games_go_by_places_and_never_by_unlike_points(club, ada, order):
    second, third = named(club, "Second", "Third")
    at_real_table(club, "a", [None, second, third], [20, 300, 301], "mexican_train")
    at_real_table(club, "b", [third, ada], [99, 100])
    at_real_table(club, "c", [second, ada], [0, 100])
    assert ranked(club, ada, order) == [("Ada", 1), ("Second", 2), ("Third", 3)]
    page = browser_of(ada)
    assert "Choose a game to rank by points." in page.get(f"/c/{club.code}/standings").text
    assert download(page, club, "players")[3] == ["3", "Third", "0", "2", "2.5"]
    first = call("GET", f"clubs/{club.code}/leaderboards/all", player=ada).json()["players"][0]
    assert (first["points"], first["difference"], first["played_in_person"]) == (None, None, 2)


def test_a_room_has_a_difference_but_not_for_a_side_that_is_ruled_to_have_lost(club, ada):
    members.join(club, bo := guest("Bo"))
    room = finished(club_table(club, [ada, bo], options={"target": 50}))
    [winner], totals = room.match.winners, room.match.scores

    def differences():
        return list(club.results.order_by("-points").values_list("difference", "full_difference"))

    capped, full = 50 - min(min(totals), 50), max(totals) - min(totals)
    assert differences() == [(capped, full), (-capped, -full)]
    rooms.correct(room.id, room.match.rules, [1, 2] if winner else [2, 1])
    assert (differences(), full > 0) == ([(0, 0), (0, 0)], True)
    rooms.correct(room.id, room.match.rules, None)
    assert differences() == [(capped, full), (-capped, -full)]


def test_only_whoever_runs_the_club_chooses_and_only_an_order_that_there_is(club, ada):
    members.join(club, bo := guest("Bo"))
    clubs.set_order(club, ada.pk, Order.SHARE)
    assert browser_of(bo).post(f"/c/{club.code}/order", {"order": "average"}).status_code == 403
    refused = browser_of(ada).post(f"/c/{club.code}/order", {"order": "luck"})
    assert (refused.status_code, "Please choose one of these orders." in refused.text) == (400, True)
    assert re.search('value="share" required checked', refused.text)
