"""Which names can be taken, and when a name is locked."""

import getpass
import json

import pytest
from django.contrib.auth.tokens import default_token_generator
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils import translation
from django.views.i18n import JSONCatalog

from dominoes_site.accounts.validators import SITE_NAMES, guest_name
from games.base import limits
from games.models import Player
from tests.support.tables import guest, member, seated
from tests.support.visitors import PASSWORD, browser_of, call, refusal_of, who

pytestmark = pytest.mark.django_db
RESERVED = "That name is reserved"


@pytest.mark.parametrize(
    "name",
    ["Deleted player", "jugador  ELIMINADO", "Deleted account", "Easy-bot 2", "Bot facil", "Ex\u200bpert bot", "Tú"],
)
def test_nobody_takes_a_name_that_the_site_uses(client, name):
    code = seated([guest()], seats=2).code
    assert RESERVED in client.post("/signup", {"username": name, "password": PASSWORD}).text
    assert RESERVED in client.post("/", {"name": name, "game": "fives"}).text
    assert RESERVED in client.post(f"/r/{code}/join", {"name": name}, follow=True).text
    assert RESERVED in browser_of(Player.objects.get()).post("/account/name", {"name": name}).text
    assert refusal_of(call("POST", "guests", {"name": name})) == (400, "malformed")
    assert Player.objects.get().name == "Ada"


def test_the_scripts_translations_of_those_names_are_reserved_too(rf):
    english = {str(name) for name in SITE_NAMES}
    with translation.override("es"):
        catalog = json.loads(JSONCatalog.as_view()(rf.get("/")).content)["catalog"]
        reserved = {str(name) for name in SITE_NAMES}
    shown = {catalog[name] for name in english & catalog.keys()}
    assert {"Bot fácil"} <= shown <= reserved


@pytest.mark.parametrize("name", ["Tu", "Heavy Bot", "Bot", "Guest", "Easy bot fan", "123"])
def test_a_name_that_is_only_near_one_is_free(name):
    assert guest_name(name) == name


@pytest.mark.parametrize(("language", "name"), [("en", "Guest"), ("es", "Invitado")])
def test_the_nameless_guest_plays_the_computer_but_signs_up_under_another_name(client, language, name):
    client.post("/", {"game": "fives", "level": "easy"}, headers={"Accept-Language": language})
    assert who(client).name == name
    assert f'value="{name}"' not in client.get("/signup").text
    assert RESERVED in client.post("/signup", {"username": name, "password": PASSWORD}).text


def test_an_account_that_has_such_a_name_keeps_working(client):
    old = member("Easy bot", PASSWORD)
    client.post("/login", {"username": "easy bot", "password": PASSWORD})
    assert client.post("/", {"game": "fives"}).url.startswith("/r/")
    client.post("/account/tokens", {"name": "Easy bot"})
    assert old.tokens.get().label == "Easy bot"


@pytest.mark.parametrize(
    ("name", "complaint"),
    [
        ("x" * 33, "at most 32"),
        ("\ufdfa" * 32, "at most 32"),
        (" ", "give a name"),
        ("a\tb", "on one line"),
        ("\udcff", "on one line"),
        ("ADA", "already has an account"),
        ("Deleted player", RESERVED),
    ],
)
def test_createsuperuser_says_what_is_wrong_with_a_name(name, complaint):
    member("Ada")
    with pytest.raises(CommandError, match=complaint):
        call_command("createsuperuser", username=name, interactive=False)
    assert Player.objects.count() == 1


def test_createsuperuser_makes_an_operator():
    call_command("createsuperuser", username="The  Operator", interactive=False, verbosity=0)
    assert Player.objects.values_list("name", "is_superuser").get() == ("The Operator", True)


@pytest.mark.parametrize("way", ["email", "operator"])
def test_a_reset_clears_the_lock_on_that_name_alone(fake_clock, monkeypatch, way):
    ada, new_password = member("Ada", PASSWORD), "another good one"
    member("Bo", PASSWORD)

    def log_in(name, password):
        return Client().post("/login", {"username": name, "password": password}).status_code

    monkeypatch.setattr(limits, "LOGINS_A_NAME", limits.LOGINS_A_NAME._replace(most=1))
    for name in ("Ada", "Bo"):
        assert [log_in(name, "wrong"), log_in(name, PASSWORD)] == [200, 429]
    if way == "email":
        Client().post(
            f"/reset/{ada.public_id}/{default_token_generator.make_token(ada)}", {"new_password": new_password}
        )
    else:
        monkeypatch.setattr(getpass, "getpass", lambda prompt: new_password)
        call_command("changepassword", "Ada")
    assert [log_in("Ada", new_password), log_in("Bo", PASSWORD)] == [302, 429]
    assert [log_in("Ada", "wrong"), log_in("Ada", new_password)] == [200, 429]
