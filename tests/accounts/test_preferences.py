"""Preferences are kept with the player, and come with every page."""

import html
import json
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from dominoes_site.accounts.api import PreferenceChanges
from dominoes_site.accounts.services import players
from dominoes_site.accounts.services.players import delete_player
from games.models import Player
from tests.support.server import ROOT
from tests.support.tables import guest, member
from tests.support.visitors import browser_of, call, merged, refusal_of

pytestmark = pytest.mark.django_db


def stored(player):
    return Player.objects.get(pk=player.pk).preferences


def test_a_change_leaves_the_rest_alone_and_moves_the_time_on():
    ada = guest()
    assert call("GET", "preferences", player=ada).json() == {"preferences": {}, "changed_at": 0}
    first = call("POST", "preferences", {"large": True, "numerals": False}, ada).json()
    second = call("POST", "preferences", {"theme": "dark", "numerals": None}, ada).json()
    assert second["preferences"] == {"large": True, "numerals": None, "theme": "dark"}
    assert second["changed_at"] > first["changed_at"] > 0


def test_a_device_that_read_the_player_earlier_undoes_nothing():
    ada = guest()
    elsewhere = Player.objects.get(pk=ada.pk)
    players.change_preferences(ada, {"sound": False})
    players.change_preferences(elsewhere, {"large": True})
    assert stored(ada) == {"sound": False, "large": True}


@pytest.mark.parametrize(
    "wrong", [{"notify": True}, {"sound": None}, {"large": 1}, {"theme": "pink"}, {"felt": "pink"}]
)
def test_a_wrong_preference_is_refused_by_name_with_all_that_came_with_it(wrong):
    ada = guest()
    response = call("POST", "preferences", {"tips": False, **wrong}, ada)
    assert refusal_of(response) == (400, "malformed")
    assert response.json()["message"].startswith(f"{next(iter(wrong))}: ")
    assert stored(ada) == {}


def test_only_a_player_has_preferences():
    assert refusal_of(call("POST", "preferences", {"large": True})) == (401, "unauthorized")


def test_the_browser_and_the_server_have_the_same_keys_and_defaults():
    script = (ROOT / "static/js/lib/storage.js").read_text()
    following = script.partition("const FOLLOWING = {")[2].partition("};")[0]
    in_script = {key: json.loads(value) for key, value in re.findall(r"^  (\w+): (\w+),", following, re.MULTILINE)}
    assert {**in_script, "theme": "", "felt": "green"} == PreferenceChanges().model_dump()


def test_a_page_brings_them_with_the_one_reading_of_the_player():
    ada = member("Ada")
    players.change_preferences(ada, {"theme": "dark"})
    client = browser_of(ada)
    with CaptureQueriesContext(connection) as queries:
        page = client.get("/rules").text
    given = json.loads(html.unescape(re.search(r'data-preferences="(.*?)"', page)[1]))
    assert given == {"theme": "dark", "at": ada.preferences_at}
    assert sum("games_player" in query["sql"] for query in queries) == 1


def test_an_account_takes_from_a_guest_only_what_it_has_not_chosen():
    visitor, ada = guest(), member("Ada")
    players.change_preferences(visitor, {"large": True, "theme": "light"})
    players.change_preferences(ada, {"theme": "dark"})
    merged(visitor, ada)
    assert stored(ada) == {"large": True, "theme": "dark"}


def test_they_go_with_the_account():
    ada = member("Ada")
    players.change_preferences(ada, {"large": True})
    delete_player(ada)
    players.change_preferences(ada, {"sound": False})
    assert stored(ada) == {}
