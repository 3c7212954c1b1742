"""A newcomer's guest, login and room stand or fall together."""

import pytest
from django.contrib.sessions.models import Session
from django.db import OperationalError, connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.base import limits
from games.models import Player, Room
from tests.support.tables import guest
from tests.support.visitors import browser_of

pytestmark = pytest.mark.django_db(transaction=True)

PLAY = {"game": "draw", "level": "easy"}


def failing_to_write(table):
    def execute(run, sql, *rest):
        if sql.startswith((f'INSERT INTO "{table}"', f"INSERT INTO {table} ", f'UPDATE "{table}"')):
            raise OperationalError("database is locked")
        return run(sql, *rest)

    return connection.execute_wrapper(execute)


def test_playing_the_computer_is_one_commit_of_few_statements(client):
    with CaptureQueriesContext(connection) as queries:
        response = client.post("/", PLAY)
    verbs = [query["sql"].split()[0] for query in queries]
    assert (verbs[0], verbs[-1], verbs.count("COMMIT")) == ("BEGIN", "COMMIT", 1)
    assert sum(verb in ("SELECT", "INSERT", "UPDATE") for verb in verbs) <= 6
    assert client.get(response.url).context["state"]["seat"] == 0


@pytest.mark.parametrize("table", ["games_player", "games_room", "games_seat", "django_session"])
def test_an_outage_at_any_step_leaves_nothing_behind(client, table):
    with failing_to_write(table):
        response = client.post("/", PLAY)
    assert response.status_code == 503
    assert "sessionid" not in response.cookies
    assert (Player.objects.count(), Room.objects.count(), Session.objects.count()) == (0, 0, 0)
    assert client.post("/", PLAY).status_code == 302


def test_a_refused_room_makes_no_guest(client, monkeypatch):
    monkeypatch.setattr(limits, "ROOMS", limits.ROOMS._replace(most=0))
    response = client.post("/", {"game": "draw", "name": "Ada"})
    assert response.status_code == 429
    assert 'value="Ada"' in response.text
    assert not response.context["user"].is_authenticated
    assert not Player.objects.exists()


def test_an_outage_while_saving_a_login_is_not_called_a_bad_request():
    client = browser_of(guest())
    with failing_to_write("django_session"):
        assert client.post("/", PLAY).status_code == 503
    assert not Room.objects.exists()


def test_a_choice_that_cannot_be_remembered_does_not_fail_the_page():
    client = browser_of(guest())
    with failing_to_write("django_session"):
        assert client.post("/", {"game": "draw", "pair": "1"}).url == "/pairing/draw"


def test_a_sign_up_that_cannot_log_in_leaves_the_name_free(client):
    form = {"username": "Ada", "password": "a long way round"}
    with failing_to_write("django_session"):
        assert client.post("/signup", form).status_code == 503
    assert client.post("/signup", form).status_code == 302


def test_a_login_that_cannot_be_saved_says_so(client):
    Player.objects.create_user("Ada", "a long password")
    with failing_to_write("django_session"):
        response = client.post("/login", {"username": "Ada", "password": "a long password"})
    assert response.status_code == 503
    assert "sessionid" not in response.cookies


@pytest.mark.django_db
def test_refused_newcomers_use_up_nothing_of_the_next(monkeypatch):
    monkeypatch.setattr(limits, "ROOMS", limits.ROOMS._replace(most=1))
    monkeypatch.setattr(limits, "ROOMS_A_PLAYER", limits.ROOMS_A_PLAYER._replace(most=2))
    addresses = ["192.0.2.1"] * 4 + ["192.0.2.2"]
    answers = [Client(REMOTE_ADDR=address).post("/", {"game": "draw", "level": "easy"}) for address in addresses]
    assert [answer.status_code for answer in answers] == [302, 429, 429, 429, 302]
