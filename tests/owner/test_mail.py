"""The test of the mail settings, and the mail that failed, against a real SMTP server on loopback."""

import socket
from urllib.parse import urlsplit

import pytest

from dominoes_site.accounts.services import emails
from games.notices import outbox
from tests.support.server import free_port
from tests.support.stand_ins.mail_server import PASSWORD, USER, MailServer
from tests.support.tables import member

# aiosmtpd sets an attribute that it has itself deprecated.
pytestmark = [pytest.mark.filterwarnings("ignore:Session.login_data"), pytest.mark.sqlite_only("tests no SQL")]


class FussyServer(MailServer):
    refuses = ""

    async def handle_MAIL(self, server, session, envelope, address, options):
        envelope.mail_from = address
        return "553 Not yours" if self.refuses == "sender" else "250 OK"

    async def handle_RCPT(self, server, session, envelope, address, options):
        envelope.rcpt_tos.append(address)
        return "550 <b>100% unknown" if self.refuses == "recipient" else "250 OK"


@pytest.fixture
def smtp(tmp_path, settings, monkeypatch):
    with FussyServer(tmp_path) as server:
        monkeypatch.setenv("SSL_CERT_FILE", server.authority_file)
        settings.MAIL_CONFIGURED, settings.EMAIL_BACKEND = True, "games.notices.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT, settings.EMAIL_USE_TLS = "127.0.0.1", urlsplit(server.url).port, True
        settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = USER, PASSWORD
        yield server


def send(owner):
    return owner.post("/owner/mail/test", {"address": "olga@example.org"}, follow=True).text


def test_without_settings_it_says_so_and_sends_nothing(owner, mailoutbox):
    assert ("The site sends no email" in send(owner), mailoutbox) == (True, [])


def test_a_message_arrives(owner, smtp):
    assert "Sent. If it does not reach" in send(owner)
    message = smtp.next_mail()
    assert (message["To"], message["Subject"]) == ("olga@example.org", "A test from Dominoes")


@pytest.mark.parametrize(
    ("wrong", "words"),
    [
        ({"EMAIL_HOST_PASSWORD": "not this one"}, "refused the user name or the password"),
        ({"EMAIL_USE_TLS": False, "EMAIL_USE_SSL": True}, "does not expect encryption at once"),
        ({"EMAIL_USE_TLS": False, "EMAIL_HOST_PASSWORD": "ascii"}, "takes no password without encryption"),
        ({"EMAIL_USE_TLS": False, "EMAIL_HOST_USER": ""}, "wants encryption and a login"),
        ({"EMAIL_HOST_USER": ""}, "wants encryption and a login"),
    ],
)
def test_a_wrong_setting_is_named(owner, smtp, settings, wrong, words):
    for name, value in wrong.items():
        setattr(settings, name, value)
    page = send(owner)
    assert (words in page, "not this one" in page, smtp.received) == (True, False, [])


@pytest.mark.parametrize(
    ("refuses", "words"), [("sender", "DOMINOES_MAIL_FROM"), ("recipient", "&lt;b&gt;100% unknown")]
)
def test_a_refusal_is_passed_on(owner, smtp, refuses, words):
    smtp.refuses = refuses
    assert words in send(owner)


def test_a_server_that_is_untrusted_absent_or_silent(owner, smtp, settings, monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE")
    assert "certificate is not trusted" in send(owner)
    settings.EMAIL_PORT = free_port()
    assert f"No mail server answers at 127.0.0.1:{settings.EMAIL_PORT}" in send(owner)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        settings.EMAIL_PORT, settings.EMAIL_TIMEOUT = silent.getsockname()[1], 0.05
        assert "did not answer" in send(owner)


def test_a_player_s_failed_mail_is_shown_with_its_cause_for_two_weeks(owner, smtp, settings, fake_clock):
    settings.EMAIL_HOST_PASSWORD = "not this one"
    member("Ada", "double six 66", email="ada@example.org")
    for _ in range(2):
        emails.reset_email.post(address="ada@example.org", language="en")
    assert "No email has failed" in owner.get("/owner").text
    for words in ("2 messages, still being tried", "2 messages, given up"):
        outbox.carry_out_due("mail")
        page = owner.get("/owner").text
        assert (words in page, "refused the user name or the password" in page) == (True, True)
        fake_clock.advance(days=8)
    assert "No email has failed" in owner.get("/owner").text
