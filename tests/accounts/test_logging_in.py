"""Logging in asks whether the browser's guest is the same person, and what it says is what then happens."""

import pytest
from django.contrib.auth.tokens import default_token_generator
from django.test import Client

from dominoes_site.accounts.credentials import finish_reset
from dominoes_site.accounts.models import SeatLink
from dominoes_site.accounts.services import logins, recovery
from games.models import Player, Seat
from games.notices import outbox
from tests.clubs.helpers import club_of, members_of
from tests.support.results import win
from tests.support.tables import guest, member, send, started
from tests.support.visitors import PASSWORD, browser_of, who

pytestmark = pytest.mark.django_db
LOGIN = {"username": "Lovelace", "password": PASSWORD, "ask_first": "1", "next": "/history"}
HAD = ["Unfinished: Block with Lovelace", "Unfinished: Fives with <i>Bo", "2 finished matches"]
LEFT = [
    "Unfinished: Block with Lovelace. You both have a seat there, so the guest keeps that one until the match is over.",
    "1 result: you both played in that match, and nobody may hold two seats.",
]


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


def told(page):
    had, left, _lives_on = page.context["report"]
    assert "<i>" not in page.text
    return had, left


def rooms_of(player):
    return list(Seat.objects.filter(player=player).order_by("room").values_list("room__code", flat=True))


def logged_in(browser, answer):
    return browser.post(browser.post("/login", LOGIN).url, {"answer": answer})


@pytest.mark.parametrize("answer", ["yes", "no", "cancel"])
def test_a_login_asks_first_and_does_as_it_said(ada, account, movable, shared, answer):
    browser = browser_of(ada)
    question = browser.post("/login", LOGIN).url
    assert told(browser.get(question)) == (HAD, LEFT)
    assert (who(browser), rooms_of(ada)) == (ada, movable + shared)
    assert browser.post(question, {"answer": answer}).url == "/history"
    assert who(browser) == (ada if answer == "cancel" else account)
    assert rooms_of(ada) == (shared if answer == "yes" else movable + shared)
    assert browser.get(question).url == "/login?next=/history"


def test_a_relatives_guest_with_no_match_is_asked_about_and_is_back_after_logging_out(account):
    club = club_of(gran := guest("Gran"))
    tablet, phone = browser_of(gran), browser_of(gran)
    assert told(tablet.get(tablet.post("/login", LOGIN).url)) == (["Running the club Sunday Bones"], [])
    logged_in(tablet, "no")
    assert (who(tablet), who(phone), members_of(club)) == (account, gran, ["Gran"])
    assert "Switch to <bdi>Gran" in tablet.get("/").text
    assert "You are Gran again" in tablet.post("/logout", follow=True).text
    assert (who(tablet), tablet.cookies[logins.KEPT_GUESTS_COOKIE].value) == (gran, "")


def test_a_kept_guest_outlasts_the_other_login_but_not_their_own_sign_up(ada, account):
    tablet, back = browser_of(ada), f"/login/guest/{ada.public_id}"
    logged_in(tablet, "no")
    finish_reset(account)
    assert (who(tablet), "Switch to" in tablet.get("/").text) == (None, True)
    copy, forged = Client(), Client()
    copy.cookies[logins.KEPT_GUESTS_COOKIE] = tablet.cookies[logins.KEPT_GUESTS_COOKIE].value
    forged.cookies[logins.KEPT_GUESTS_COOKIE] = ada.public_id + "0" * 32
    assert [each.post(back).status_code for each in (Client(), forged, tablet)] == [404, 404, 302]
    assert who(tablet) == ada
    tablet.post("/signup", {"username": "Ada", "password": PASSWORD})
    assert copy.post(back).status_code == 404


def test_a_guest_who_plays_against_the_account_can_be_returned_to(ada, account, shared):
    browser = browser_of(ada)
    logged_in(browser, "yes")
    browser.post(f"/login/guest/{ada.public_id}")
    assert who(browser) == ada


def test_a_guest_who_lives_on_has_no_more_powers_and_is_retired_after_the_match(ada, account, fake_clock):
    room, phone = started([ada, account]), browser_of(ada)
    Player.objects.filter(pk=ada.pk).update(is_superuser=True, recovery_digest="digest")
    logged_in(browser_of(ada), "yes")
    assert (list(Player.objects.owners()), Player.objects.exclude(recovery_digest=None).count()) == ([account], 0)
    for expected in (ada, None):
        fake_clock.advance(3601)
        outbox.carry_out_due("merges")
        assert who(phone) == expected
        if expected:
            send(room, ada, "resign")


def test_a_guest_on_a_borrowed_tablet_can_leave_nothing_behind(ada):
    kid = guest("Kid")
    tablet = browser_of(kid)
    tablet.post(tablet.post("/recover", {"code": recovery.issue_code(ada)}).url, {"answer": "no"})
    assert 'href="/logout"' in tablet.get("/").text
    assert "goes back to <bdi>Kid" in tablet.get("/logout").text
    tablet.post("/logout")
    assert (who(tablet), tablet.post(f"/login/guest/{ada.public_id}").status_code) == (kid, 404)


def test_an_account_that_switches_is_not_asked(account):
    browser = browser_of(member("Other"))
    assert (browser.post("/login", LOGIN).url, who(browser)) == ("/history", account)


@pytest.mark.parametrize("meanwhile", ["time passes", "a new password", "a ban", "another browser"])
def test_the_question_is_no_lasting_way_in(ada, account, fake_clock, meanwhile):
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


def test_a_reset_asks_too(ada, account, movable, shared):
    browser, link = browser_of(ada), f"/reset/{account.public_id}/{default_token_generator.make_token(account)}"
    question = browser.post(link, {"new_password": "another good one"}).url
    assert told(browser.get(question)) == (HAD, LEFT)
    browser.post(question, {"answer": "yes"})
    assert (who(browser), rooms_of(ada)) == (account, shared)


@pytest.mark.parametrize("answer", ["yes", "no"])
def test_a_seat_link_asks_too(client, ada, account, movable, shared, answer):
    browser, link = browser_of(account), f"/r/{movable[0]}/seat/{SeatLink.issue(ada)}"
    assert "2 finished matches" in client.get(link).text
    assert told(browser.get(link)) == (HAD, LEFT)
    browser.post(link, {"answer": answer})
    assert (who(browser), rooms_of(ada)) == ((account, shared) if answer == "yes" else (ada, movable + shared))


def test_a_guests_warning_at_logging_out_names_all_that_they_would_lose(ada, movable):
    club_of(ada)
    page = browser_of(ada).get("/logout")
    assert page.context["held"] == [HAD[1], "1 finished match", "Running the club Sunday Bones"]
    assert all(text in page.text for text in ("1 finished match", "/account/recovery-code"))


def test_a_confirmed_address_logs_in_whichever_account_has_that_password(client):
    ada, ben = (member(name, f"{PASSWORD} {name}", email="Home@example.com") for name in ("Ada", "Ben"))
    member("Cy", PASSWORD, email="home@example.com", email_is_unconfirmed=True)
    for password, expected in ((PASSWORD, None), (f"{PASSWORD} Ben", ben), (f"{PASSWORD} Ada", ada)):
        client.post("/login", {"username": " home@EXAMPLE.com ", "password": password})
        assert who(client) == expected


def test_guesses_by_name_and_by_address_share_one_limit(client, fake_clock):
    member("Ada", PASSWORD, email="ada@example.com")
    for name in ("Ada", "ada@example.com") * 5:
        assert client.post("/login", {"username": name, "password": "wrong"}).status_code == 200
    assert client.post("/login", {"username": "ada@example.com", "password": PASSWORD}).status_code == 429
