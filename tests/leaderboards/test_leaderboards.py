import pytest

from games.models import Rating, Standing
from games.queries import boards
from tests.support.results import quick_match, win
from tests.support.tables import guest, member

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("fake_clock")]


def standing(player, wins, played):
    return Standing.objects.create(board="fives", period="ever", player=player, wins=wins, played=played)


def shown(client, query=""):
    rows = client.get(f"/leaderboards/fives{query}").context["page"].rows
    return [(row.place, row.entry.player.name) for row in rows]


def test_two_players_and_three_matches_fill_every_board(client):
    ada, bob = member("Ada"), member("Bob")
    for winner, loser in ((bob, ada), (ada, bob), (ada, bob)):
        win(winner, loser, turn_seconds=30)
    for ranking in ("ever", "month", "week", "rating"):
        assert shown(client, f"?by={ranking}") == [(1, "Ada"), (2, "Bob")]
    assert "67%" in client.get("/leaderboards/fives").text
    assert "(new)" in client.get("/leaderboards/fives?by=rating").text


def test_the_week_and_the_month_start_afresh(client, fake_clock):
    win(member("Ada"), member("Bob"), turn_seconds=30)
    fake_clock.advance(days=7)
    assert [len(shown(client, f"?by={period}")) for period in ("week", "month", "ever")] == [0, 2, 2]
    fake_clock.advance(days=14)
    assert [len(shown(client, f"?by={period}")) for period in ("week", "month", "ever")] == [0, 0, 2]


def test_numbers_sort_as_numbers_and_equals_share_a_place(client):
    for name, wins, played in (("Nine", 9, 9), ("Slow", 10, 30), ("Ten", 10, 20), ("Twin", 10, 20), ("Top", 100, 100)):
        standing(guest(name), wins, played)
    assert shown(client) == [(1, "Top"), (2, "Ten"), (2, "Twin"), (4, "Slow"), (5, "Nine")]
    assert [entry.player.name for entry in boards.top_by_wins("fives")] == [name for _, name in shown(client)]


def test_my_place_is_shown_on_every_page(client):
    players = [guest(f"Player {number}") for number in range(30)]
    for number, player in enumerate(players):
        standing(player, 100 - min(number, 24) - (number == 29), 100)
    client.force_login(players[29])
    first = client.get("/leaderboards/fives")
    assert (first.context["mine"].place, first.context["page"].has_next) == (30, True)
    assert first.text.count('class="me"') == 1
    assert [place for place, _ in shown(client, "?page=2")] == [25, 25, 25, 25, 30]
    assert client.get("/leaderboards/fives?page=2").text.count('class="me"') == 1


def test_guests_are_marked_only_beside_accounts_and_banned_players_take_no_place(client):
    banned, ada = member("Eve", is_active=False), guest("Ada")
    standing(banned, 9, 9)
    standing(ada, 1, 1)
    Rating.objects.create(board="fives", player=banned, played=9)
    client.force_login(ada)
    response = client.get("/leaderboards/fives")
    assert (shown(client), response.context["mine"].place, shown(client, "?by=rating")) == ([(1, "Ada")], 1, [])
    assert ">guest<" not in response.text
    standing(member("Bob"), 1, 2)
    assert client.get("/leaderboards/fives").text.count(">guest<") == 1


def test_the_menu_leads_to_the_board_of_my_last_match(client):
    assert client.get("/leaderboards").url == "/leaderboards/draw"
    ada = guest()
    quick_match([ada, guest("Bob")])
    client.force_login(ada)
    assert client.get("/leaderboards").url == "/leaderboards/fives"


@pytest.mark.parametrize("tail", ["chess", "fives?by=luck", "fives?page=0", "fives?page=x", "fives?page=" + "9" * 30])
def test_a_board_that_does_not_exist_is_not_found(client, tail):
    assert client.get(f"/leaderboards/{tail}").status_code == 404
