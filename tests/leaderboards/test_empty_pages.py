"""A new site's boards and profiles each offer one way to fill them."""

import re

import pytest

from games.models import PlayerBlock, Room
from games.storage import finding
from games.words import catalog
from tests.support.results import win
from tests.support.tables import guest, member

pytestmark = pytest.mark.django_db


def offer(client, path):
    text = client.get(path).text
    card = text[text.index('<div class="empty">') :].partition("</section>")[0]
    assert (card.count("<svg"), card.count('class="button')) == (1, 1)
    return card


def take_up(client, path, **typed):
    """Send the offer's form as a browser would."""
    card = offer(client, path)
    fields = dict(re.findall(r'name="(\w+)" value="([^"]*)"', card))
    response = client.post(re.search('action="([^"]+)"', card)[1], fields | typed)
    return finding.room_state(response.url.removeprefix("/r/"))


@pytest.mark.parametrize("board", catalog.GAMES)
def test_an_empty_board_opens_a_room_of_its_game_for_people(client, board):
    assert "Your name" in offer(client, f"/leaderboards/{board}")
    room = take_up(client, f"/leaderboards/{board}?by=week", name="Ada")
    assert (room.board, any(seat.bot for seat in room.seats)) == (board, False)
    assert "Your name" not in offer(client, f"/leaderboards/{board}")


@pytest.mark.parametrize("board", ["fives", "partners"])
def test_an_empty_rating_board_opens_a_room_that_can_be_rated(client, board):
    path = f"/leaderboards/{board}?by=rating"
    client.force_login(guest())
    assert 'href="/signup?next=' in offer(client, path)
    client.force_login(member("Bob"))
    room = take_up(client, path)
    assert (room.board, room.setup.preset, room.setup.turn_seconds, room.setup.unrated) == (board, board, 60, "")


def test_an_empty_history_starts_the_usual_game_against_the_computer(client):
    assert take_up(client, "/history").board == "draw"
    client.post("/", {"game": "block", "level": "expert"})
    me = Room.objects.last().seats.first().player
    room = take_up(client, f"/players/{me.public_id}")
    assert (room.board, room.seats[1].bot) == ("block", "easy")


def test_a_new_players_profile_offers_one_challenge_unless_they_are_blocked(client):
    ada, bob = member("Ada"), member("Bob")
    client.force_login(ada)
    path = f"/players/{bob.public_id}"
    assert f"{path}/challenge" in offer(client, path)
    assert client.get(path).text.count("/challenge") == 1
    assert "Best streak" not in client.get(path).text
    block = PlayerBlock.objects.create(blocker=ada, blocked=bob)
    assert "/challenge" not in client.get(path).text
    block.delete()
    win(bob, guest("Eve"))
    text = client.get(path).text
    assert (text.count("/challenge"), "Best streak" in text, 'class="empty"' in text) == (1, True, False)
