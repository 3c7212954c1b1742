"""Every link to log in or sign up leads back to the page that it was on."""

import html
import re

import pytest
from django.contrib.auth.tokens import default_token_generator

from tests.support.tables import guest, member
from tests.support.visitors import PASSWORD, browser_of

pytestmark = pytest.mark.django_db
BOARD = "/leaderboards/fives?by=week&page=1"


def links(response, page):
    return {html.unescape(link) for link in re.findall(rf'href="({page}(?:\?[^"]*)?)"', response.text)}


def follow(client, response, page):
    (link,) = links(response, page)
    return client.get(link)


@pytest.mark.parametrize("page", ["/login", "/signup"])
@pytest.mark.parametrize("path", [BOARD, "/new?game=block", "/rules/fives", "/history", "/account"])
def test_a_guest_comes_back(page, path):
    member("Lovelace", PASSWORD)
    client = browser_of(guest())
    form = follow(client, client.get(path), page)
    name = "Lovelace" if page == "/login" else "Byron"
    assert client.post(page, {"username": name, "password": PASSWORD, "next": form.context["next"]}).url == path


def test_the_way_back_survives_wrong_turns_and_a_reset(client, settings):
    settings.MAIL_CONFIGURED = True
    ada = member("Ada", PASSWORD, email="ada@example.com")
    page = client.get(BOARD)
    for step in ("/signup", "/login", "/reset", "/login"):
        page = follow(client, page, step)
    page = client.post("/login", {"username": "Ada", "password": "wrong", "next": page.context["next"]})
    (ask,) = links(page, "/reset")
    assert client.post(ask, {"email": ada.email}, follow=True).context["next"] == BOARD
    link = f"/reset/{ada.public_id}/{default_token_generator.make_token(ada)}"
    assert links(client.get(link), "/login") == {"/login"}
    assert client.post(link, {"new_password": "another good one"}).url == BOARD


@pytest.mark.parametrize(
    ("referrer", "link"),
    [
        ("http://testserver/new", "/login?next=/new"),
        ("http://testserver.example/new", "/login"),
        ("http://testserver//elsewhere.example", "/login"),
    ],
)
def test_the_answer_to_a_form_leads_back_to_the_forms_page(client, referrer, link):
    assert links(client.post("/new", {"seats": 9}, headers={"Referer": referrer}), "/login") == {link}


def test_a_form_sent_after_a_login_ended_leads_to_a_page_that_opens(client):
    assert client.post("/account/blocks/ab/remove").url == "/login?next=/account"
