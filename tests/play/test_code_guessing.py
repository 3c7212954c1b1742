import html
import re

import pytest
from django.test import Client

from games.base import guessing, limits
from games.base.names import CODE_ALPHABET, CODE_LENGTH, new_code
from games.base.refusals import Refusal
from games.storage import finding, opening
from tests.support.tables import guest, seated
from tests.support.visitors import browser_of, call, who

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("fake_clock")]
HERE = "127.0.0.1"


def answer_to(code, player_id=None):
    try:
        finding.room_id(code, HERE, player_id)
    except Refusal as refusal:
        return refusal.code
    return "found"


def guesses_answered(player_id=None):
    answered = 0
    while answer_to(new_code(), player_id) == "not_found":
        answered += 1
    return answered


@pytest.fixture
def ada():
    return guest()


@pytest.fixture
def room(ada):
    return seated([ada], seats=3)


def test_what_cannot_be_a_code_and_a_wrong_code_that_is_repeated_use_up_nothing(room):
    for _ in range(limits.CODE_GUESSES.most):
        assert {answer_to(typed) for typed in ("", "nope", "OOOOO0", "BBBBBBB", "BBBBBB")} == {"not_found"}
    assert guesses_answered() == limits.CODE_GUESSES.most - 1


def test_one_player_cannot_use_up_the_guesses_of_an_address(room):
    guesser = guest().pk
    assert guesses_answered(guesser) == limits.CODE_GUESSES_A_PLAYER.most
    assert (answer_to(room.code, guesser), answer_to(room.code)) == ("rate_limited", "found")


def test_the_odds_in_the_docs_hold(room, fake_clock):
    fake_clock.advance(12 * 3600)  # To midnight.
    answered = 0
    for _hour in range(24):
        answered += guesses_answered()
        assert answer_to(room.code) == "rate_limited"
        fake_clock.advance(3600)
    assert len(CODE_ALPHABET) ** CODE_LENGTH // answered > 300_000
    assert len(CODE_ALPHABET) ** (CODE_LENGTH + guessing.KEY_LENGTH) > 6e19


def test_the_invitation_s_link_seats_a_newcomer_whatever_others_have_guessed(ada, room, client):
    link = html.unescape(re.search(r'id="room-url" value="(.*?)"', browser_of(ada).get(f"/r/{room.code}").text)[1])
    guesses_answered()
    assert client.get(f"/r/{room.code}").status_code == 429
    assert client.get(link).status_code == 200
    assert client.get(f"/r/{room.code}/qr.svg").status_code == 200
    client.post(f"/r/{room.code}/join", {"name": "Ben"})
    assert finding.room_state(room.code).seat_of(who(client).pk) == 1
    assert Client().get("/join", {"code": f" {link} "}, follow=True).status_code == 200


def test_a_key_opens_only_its_own_room(ada, room, client):
    other = seated([ada], seats=2)
    guesses_answered()
    client.get(guessing.invitation_path(room.code), follow=True)
    for key in (guessing.key_to(room.code), guessing.key_to(other.code)[:-1], "", "ñ"):
        assert client.get(f"/r/{other.code}", {"k": key}).status_code == 429


def test_rooms_that_the_site_itself_shows_someone_stay_open_to_them(ada, room, client):
    ben = guest("Ben")
    public, challenge = seated([ada], seats=2, public=True), opening.open_room(ada, "draw", invited=ben)
    seat_link = call("POST", f"rooms/{room.code}/seat-link", {}, ada).json()["url"]
    guesses_answered()
    assert {answer_to(room.code, ada.pk), answer_to(public.code), answer_to(challenge.code, ben.pk)} == {"found"}
    assert answer_to(challenge.code) == "rate_limited"
    assert client.post(seat_link, follow=True).status_code == 200
