"""A ban, from the first page that tells of it to the day it is lifted."""

import pytest
from django.contrib.auth.tokens import default_token_generator
from django.test import Client

from dominoes_site.accounts.models import SeatLink, Token
from dominoes_site.accounts.services.players import delete_player
from games.models import Player
from games.player_data.bans import ban_player
from tests.support.tables import guest, member, seated
from tests.support.visitors import PASSWORD, browser_of, call, refusal_of, who

pytestmark = pytest.mark.django_db
TOLD = "You are banned from this site"


def lift(player):
    staff = browser_of(member("Staff", is_staff=True))
    staff.post("/admin/games/player/", {"action": "lift_ban", "_selected_action": player.pk})


@pytest.mark.parametrize("make", [guest, member])
def test_every_page_tells_a_banned_player(client, make):
    rude, code = make("Rude"), seated([guest()], seats=2).code
    browser = browser_of(rude)
    assert TOLD not in browser.get("/").text
    ban_player(rude)
    for path in ("/", "/new", "/rules", "/leaderboards/fives", "/history", "/account", "/login", f"/r/{code}"):
        assert TOLD in browser.get(path, follow=True).text, path
        assert TOLD not in client.get(path, follow=True).text, path
    assert browser.get(f"/r/{code}").status_code == 403


def test_a_deleted_account_is_not_called_banned():
    ada = member("Ada", PASSWORD)
    browser = browser_of(ada)
    delete_player(ada)
    assert TOLD not in browser.get("/").text


def test_the_api_tells_of_a_ban_by_token_and_by_cookie():
    rude = member("Rude")
    browser = browser_of(rude)
    ban_player(rude)
    body = {"variant": "fives"}
    for response in (call("POST", "rooms", body, rude), browser.post("/api/v1/rooms", body, "application/json")):
        assert refusal_of(response) == (401, "unauthorized")
        assert "banned" in response.json()["message"]


def test_a_reset_link_tells_of_a_ban(client):
    rude = member("Rude", PASSWORD)
    link = f"/reset/{rude.public_id}/{default_token_generator.make_token(rude)}"
    ban_player(rude)
    assert "banned" in client.post(link, {"new_password": "another good one"}).text
    assert "banned" not in client.get(link[:-1]).text
    assert Player.objects.get().check_password(PASSWORD)


@pytest.mark.parametrize("ban", [ban_player, lambda _: Player.objects.update(is_active=False)], ids=["new", "stored"])
def test_lifting_a_ban_revives_nothing_but_the_password(ban):
    rude = member("Rude", PASSWORD)
    browser, token, link = browser_of(rude), Token.issue(rude), SeatLink.issue(rude)
    ban(rude)
    lift(rude)
    assert (who(browser), Token.holder(token), SeatLink.find(link)) == (None, None, None)
    assert TOLD not in browser.get("/").text
    fresh = Client()
    fresh.post("/login", {"username": "Rude", "password": PASSWORD})
    assert who(fresh) == rude


def test_a_guest_whose_ban_is_lifted_keeps_only_the_cookie():
    rude = guest("Rude")
    browser, token, link = browser_of(rude), Token.issue(rude), SeatLink.issue(rude)
    ban_player(rude)
    lift(rude)
    assert (who(browser), Token.holder(token), SeatLink.find(link)) == (rude, None, None)


def test_lifting_no_ban_logs_nobody_out():
    ada = member("Ada")
    browser, token = browser_of(ada), Token.issue(ada)
    lift(ada)
    assert who(browser) == Token.holder(token) == ada
