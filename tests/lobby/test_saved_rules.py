import html
import re

import pytest
from django.test import Client

from dominoes_site.accounts.services.players import delete_player
from dominoes_site.lobby.models import SavedRules
from games.base import limits
from games.models import Player, Room
from tests.support.tables import guest, member
from tests.support.visitors import PASSWORD, browser_of, merged, who

pytestmark = pytest.mark.django_db
OURS = {"preset": "dominican", "capicua": "30", "length": "150", "clock": "60", "bots": "2"}


def save(client, title, rules=OURS, **fields):
    return client.post(client.post("/new", {**rules, "save": "1"}).url, {"title": title, **fields})


def kept(player):
    return {saved.title: saved.choices["preset"] for saved in player.saved_rules.all()}


def link_of(client):
    return html.unescape(re.search(r'readonly value="([^"]+)"', client.get("/house-rules").text)[1])


def test_a_newcomer_saves_rules_whose_link_shows_them_and_fills_in_the_form(client):
    assert save(client, "<b>Abuela</b> & co").url == "/house-rules"
    assert not Room.objects.exists()
    page = Client().get(link_of(client))
    form = page.context["form"]
    assert (form.house.preset.key, form.house.changes) == ("dominican", {"capicua": 30, "target": 150})
    assert (form.turn_seconds, form.bots, form.errors) == (60, ["medium", "medium"], [])
    assert "<dt>Capicúa (last tile fits both ends)</dt><dd>30 points</dd>" in page.text
    for text in (page.text, *(client.get(path).text for path in ("/house-rules", "/new", "/games"))):
        assert "&lt;b&gt;Abuela&lt;/b&gt; &amp; co" in text
        assert "<b>Abuela" not in text


def test_a_link_that_was_tampered_with_says_what_could_not_be_had(client):
    page = client.get("/new", {"preset": "chicken_foot", "toes": "5", "capicua": "25", "title": "x" * 99})
    assert "“Tiles on the engine” is not possible" in page.text
    assert "does not apply to this game" in page.text
    assert "x" * 99 not in page.text.split("<footer")[0].split("<main")[1]
    assert client.post("/house-rules/save?preset=draw&hand=99", {"title": "Ours"}).status_code == 400
    assert not SavedRules.objects.exists()


@pytest.mark.parametrize(("title", "complaint"), [(" ", "Please give a name"), ("x" * 33, "at most 32")])
def test_a_bad_name_is_refused_and_makes_no_guest(client, title, complaint):
    assert complaint in save(client, title).text
    assert not Player.objects.exists()


def test_other_rules_by_the_same_name_ask_before_they_replace(client):
    assert [save(client, "Ours").status_code for _ in range(2)] == [302, 302]
    assert save(client, "OURS", {"preset": "draw"}).status_code == 409
    assert kept(who(client)) == {"Ours": "dominican"}
    save(client, "OURS", {"preset": "draw"}, replace="OURS")
    assert kept(who(client)) == {"OURS": "draw"}


def test_the_limit_is_stated_and_held(client, monkeypatch):
    monkeypatch.setattr(limits, "SAVED_RULES_A_PLAYER", 2)
    *_, refused = (save(client, title) for title in "ABC")
    assert "You can keep 2 sets" in refused.text
    assert save(client, "B", {"preset": "draw"}, replace="B").status_code == 302
    assert kept(who(client)) == {"A": "dominican", "B": "draw"}


def test_only_their_owner_deletes_them_after_being_asked_and_the_link_lives_on(client):
    save(client, "Ours")
    link, path = link_of(client), f"/house-rules/{SavedRules.objects.get().pk}/delete"
    for stranger in (Client(), browser_of(guest("Eve"))):
        assert stranger.get(path).url == stranger.post(path).url == "/house-rules"
    assert "Delete these house rules?" in client.get(path).text
    assert SavedRules.objects.exists()
    client.post(path)
    assert not SavedRules.objects.exists()
    assert client.get(link).context["linked"].title == "Ours"


def test_they_follow_a_guest_who_signs_up_and_go_with_the_account(client):
    save(client, "Ours")
    client.post("/signup", {"username": "Ada", "password": PASSWORD})
    assert (who(client).is_guest, kept(who(client))) == (False, {"Ours": "dominican"})
    delete_player(who(client))
    assert not SavedRules.objects.exists()


def test_a_guest_who_logs_in_loses_none_and_doubles_none():
    visitor, heir = guest(), member("Bob")
    for player, games in ((visitor, ["draw", "fives", "block"]), (heir, ["draw", "cuban"])):
        for title, game in zip(("Same", "Clash", "New"), games, strict=False):
            save(browser_of(player), title, {"preset": game})
    merged(visitor, heir)
    assert kept(heir) == {"Same": "draw", "Clash": "cuban", "Clash 2": "fives", "New": "block"}
    assert kept(visitor) == {}
