import re
from datetime import timedelta

import pytest

from dominoes_site.accounts.services import emails
from games.base import limits
from games.models import OutboxEntry, Player
from games.notices import outbox
from tests.support.tables import member, moved, started
from tests.support.visitors import PASSWORD, browser_of, who

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def with_mail(settings, fake_clock):
    settings.MAIL_CONFIGURED, settings.PUBLIC_URL = True, "https://dominoes.example"


@pytest.fixture
def links(mailoutbox):
    """Sends what is due, and gives each address with the path of its first link."""

    def take():
        outbox.carry_out_due()
        found = [(sent.to[0], re.search(r"https://dominoes\.example(\S+)", sent.body)[1]) for sent in mailoutbox]
        mailoutbox.clear()
        return found

    return take


@pytest.fixture
def ada():
    return browser_of(member("Ada", PASSWORD))


def give_address(browser, address):
    fields = {"email": address, "wants_turn_emails": "on", "password": PASSWORD}
    return browser.post("/account/email", fields, follow=True).text


def hears_of_turns(browser, links):
    room = started([who(browser)], bots=["easy"])
    while room.bot_to_move:
        room = moved(room)
    return links() == [(who(browser).email, f"/r/{room.code}")]


def test_an_address_gets_turn_emails_only_once_its_link_is_opened(ada, links):
    assert "Confirm ada@example.org to get" in give_address(ada, "ada@example.org")
    [(address, path)] = links()
    assert (address, hears_of_turns(ada, links)) == ("ada@example.org", False)
    assert "Your email is confirmed" in ada.get(path).text
    assert hears_of_turns(ada, links)
    assert "not confirmed" not in ada.get("/account").text


def test_without_the_login_the_link_needs_its_button_and_logs_nobody_in(ada, client, links):
    give_address(ada, "ada@example.org")
    [(_, path)] = links()
    assert "Yes, that is my account" in client.get(path).text
    assert who(ada).email_is_unconfirmed
    assert "Your email is confirmed" in client.post(path).text
    assert (who(ada).email_is_unconfirmed, who(client)) == (False, None)


def test_a_changed_address_is_confirmed_again_and_not_by_the_old_link(ada, links):
    give_address(ada, "ada@example.org")
    [(_, old)] = links()
    ada.get(old)
    give_address(ada, "ADA@example.org")
    assert (links(), who(ada).email_is_unconfirmed) == ([], False)
    give_address(ada, "new@example.org")
    [(address, new)] = links()
    assert (address, ada.get(old).status_code, hears_of_turns(ada, links)) == ("new@example.org", 404, False)
    ada.get(new)
    assert hears_of_turns(ada, links)


def test_a_link_lasts_a_day_and_another_can_be_asked_for(ada, links, monkeypatch):
    give_address(ada, "ada@example.org")
    [(_, path)] = links()
    tomorrow = emails.confirmation_tokens._now() + timedelta(hours=25)
    monkeypatch.setattr(emails.confirmation_tokens, "_now", lambda: tomorrow)
    assert "has expired" in ada.get(path).text
    ada.post("/account/email/resend")
    assert "/confirm/" not in str(list(OutboxEntry.objects.values()))
    [(_, path)] = links()
    assert "Your email is confirmed" in ada.get(path).text


def test_signing_up_with_an_address_asks_to_confirm_it_in_the_player_s_language(client, mailoutbox):
    fields = {"username": "Ada", "password": PASSWORD, "email": "ada@example.org"}
    client.post("/signup", fields, headers={"Accept-Language": "es"})
    outbox.carry_out_due()
    assert [sent.subject for sent in mailoutbox] == ["Confirma tu correo para Dominó"]
    assert who(client).email_is_unconfirmed


def test_a_reset_through_the_address_confirms_it(ada, client, links):
    give_address(ada, "ada@example.org")
    links()
    client.post("/reset", {"email": "ada@example.org"})
    [(_, path)] = links()
    client.post(path, {"new_password": "another double 55"})
    assert not Player.objects.get().email_is_unconfirmed


def test_one_mailbox_gets_few_links_whoever_asks_and_however_it_is_spelled(links):
    most = limits.CONFIRMATIONS_A_MAILBOX.most
    for number in range(most + 2):
        page = give_address(browser_of(member(f"P{number}", PASSWORD)), f"Vic.tim+{number}@example.org")
    assert (len(links()), "none was sent" in page, "We are sending" in page) == (most, True, False)


def test_one_player_can_have_few_links_sent(ada, links):
    sent = []
    for number in range(limits.CONFIRMATIONS_A_PLAYER.most + 2):
        give_address(ada, f"stranger{number}@example.org")
        sent += links()
    assert len(sent) == limits.CONFIRMATIONS_A_PLAYER.most
