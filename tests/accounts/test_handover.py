"""A guest is told what will move and what will not, and that is what then happens."""

import pytest
from django.contrib.auth.tokens import default_token_generator

from dominoes_site.accounts.models import SeatLink
from games.models import Player, Seat
from tests.support.results import win
from tests.support.tables import guest, member, started
from tests.support.visitors import PASSWORD, browser_of, who

pytestmark = pytest.mark.django_db
LOGIN = {"username": "Lovelace", "password": PASSWORD, "ask_first": "1", "next": "/history"}


@pytest.fixture
def ada():
    return guest()


@pytest.fixture
def account():
    return member("Lovelace", PASSWORD)


@pytest.fixture
def movable(ada):
    """A seat and a result."""
    bo = guest("<i>Bo")
    return [started([ada, bo]).code, win(ada, bo).code]


@pytest.fixture
def shared(ada, account):
    return [started([ada, account], "block").code, win(ada, account, "draw").code]


def told(page, heading):
    seats, results = page.context[heading]
    return [match.room.code for match in (*seats.newest, *results.newest)]


def rooms_of(player):
    return list(Seat.objects.filter(player=player).order_by("room").values_list("room__code", flat=True))


def test_the_login_page_lists_what_moves_and_asks_no_more_if_all_of_it_can(ada, account, movable):
    browser = browser_of(ada)
    page = browser.get("/login")
    assert told(page, "moving") == movable
    assert [
        text for text in ("1 seat in an unfinished match", "1 result", "&lt;i&gt;Bo") if text not in page.text
    ] == []
    assert browser.post("/login", LOGIN).url == "/history"
    assert rooms_of(account) == movable


def test_a_long_history_is_counted(ada):
    bo = guest("Bo")
    for _ in range(7):
        win(ada, bo)
    page = browser_of(ada).get("/login").text
    assert ("7 results" in page, "and 4 older ones" in page) == (True, True)


def test_an_account_that_switches_moves_nothing(account, shared):
    assert "will move" not in browser_of(account).get("/login").text


@pytest.mark.parametrize("answer", ["yes", "no"])
def test_a_login_that_would_leave_something_behind_asks_first(ada, account, movable, shared, answer):
    browser = browser_of(ada)
    question = browser.post("/login", LOGIN).url
    page = browser.get(question)
    assert (told(page, "moving"), told(page, "left_behind")) == (movable, shared)
    assert (who(browser), rooms_of(ada)) == (ada, movable + shared)
    assert browser.post(question, {"answer": answer}).url == "/history"
    assert (who(browser), rooms_of(ada)) == ((account, shared) if answer == "yes" else (ada, movable + shared))
    assert browser.get(question).url == "/login?next=/history"


@pytest.mark.parametrize("meanwhile", ["time passes", "a new password", "a ban", "another browser"])
def test_the_question_is_no_lasting_way_in(ada, account, shared, fake_clock, meanwhile):
    browser = browser_of(ada)
    question = browser.post("/login", LOGIN).url
    if meanwhile == "time passes":
        fake_clock.advance(11 * 60)
    elif meanwhile == "another browser":
        browser = browser_of(ada)
    else:
        change = {"is_active": False} if meanwhile == "a ban" else {"password": "!"}
        Player.objects.filter(pk=account.pk).update(**change)
    assert browser.post(question, {"answer": "yes"}).url == "/login?next=/history"
    assert who(browser) == ada


def test_a_reset_tells_a_guest_first(ada, account, movable, shared):
    browser, link = browser_of(ada), f"/reset/{account.public_id}/{default_token_generator.make_token(account)}"
    page = browser.get(link)
    assert (told(page, "moving"), told(page, "left_behind"), "Left behind" in page.text) == (movable, shared, True)
    browser.post(link, {"new_password": "another good one"})
    assert (who(browser), rooms_of(ada)) == (account, shared)


def test_a_seat_link_tells_first(client, ada, account, movable, shared):
    browser, link = browser_of(account), f"/r/{movable[0]}/seat/{SeatLink.issue(ada)}"
    assert "2 seats in unfinished matches" in client.get(link).text
    page = browser.get(link)
    assert (told(page, "moving"), told(page, "left_behind"), "Left behind" in page.text) == (movable, shared, True)
    browser.post(link)
    assert rooms_of(ada) == shared
