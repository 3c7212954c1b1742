"""Mail as it leaves the site: through a real SMTP server, with TLS and a login."""

import re
import smtplib
import ssl

import pytest
from django.core.mail import DNS_NAME, send_mail

from dominoes_site import environment
from dominoes_site.server import startup
from games.notices.smtp import EmailBackend
from tests.support.forms import Browser
from tests.support.sockets import Client
from tests.support.stand_ins import mail_server
from tests.support.stand_ins.mail_server import MailServer
from tests.support.visitors import PASSWORD

# aiosmtpd sets an attribute that it has itself deprecated.
pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data")
SITE = "http://a-long-name-so-that-headers-must-be-folded.dominoes.example"


@pytest.fixture
def send_through(monkeypatch):
    monkeypatch.setattr(DNS_NAME, "get_fqdn", lambda: "laptop")

    def send(url):
        monkeypatch.setenv("DOMINOES_SMTP_URL", url)
        parts = environment.mail_server()
        tls = {"use_tls": parts["scheme"] == "smtp+tls", "use_ssl": parts["scheme"] == "smtps"}
        backend = EmailBackend(parts["host"], parts["port"], parts["user"], parts["password"], **tls)
        sender = environment.mail_sender("", parts["user"])
        try:
            send_mail("Hola", "Te toca, Íñigo", sender, ["ada@example.org"], connection=backend)
        finally:
            backend.close()

    return send


@pytest.mark.parametrize("scheme", ["smtp+tls", "smtps"])
@pytest.mark.parametrize("password", [mail_server.PASSWORD, "p@ss:w/rd?#%+ &"])
def test_a_password_with_special_characters_logs_in(tmp_path, monkeypatch, send_through, scheme, password):
    with MailServer(tmp_path, scheme, password) as smtp:
        monkeypatch.setenv("SSL_CERT_FILE", smtp.authority_file)
        send_through(smtp.url)
        assert smtp.next_mail().get_content().strip() == "Te toca, Íñigo"
        assert smtp.logins == [(mail_server.USER, password)]


def test_a_wrong_password_fails_and_an_untrusted_server_is_never_told_it(tmp_path, monkeypatch, send_through):
    with MailServer(tmp_path) as smtp:
        with pytest.raises(ssl.SSLCertVerificationError):
            send_through(smtp.url)
        assert smtp.logins == []
        monkeypatch.setenv("SSL_CERT_FILE", smtp.authority_file)
        with pytest.raises(smtplib.SMTPAuthenticationError):
            send_through(smtp.url.replace("%26", ""))
        assert smtp.received == []


@pytest.mark.parametrize("password", ["12/34", "a#b", "a?b", "a@b:c", "[ab]"])
def test_a_password_that_was_pasted_without_encoding_is_read_whole(monkeypatch, password):
    monkeypatch.setenv("DOMINOES_SMTP_URL", f"smtp+tls://me@example.org:{password}@mail.example")
    parts = environment.mail_server()
    assert [parts[name] for name in ("user", "password", "host", "port")] == [
        "me@example.org",
        password,
        "mail.example",
        587,
    ]


@pytest.mark.parametrize(
    ("chosen", "public_url", "sender"),
    [
        ("", "", "me@example.org"),
        ("", "http://192.168.1.2:8000", "me@example.org"),
        ("", "http://laptop.local", "me@example.org"),
        ("", "https://dominoes.example", "dominoes@dominoes.example"),
        ("Club <club@example.org>", "https://dominoes.example", "Club <club@example.org>"),
    ],
)
def test_a_site_with_no_domain_of_its_own_sends_as_its_login(monkeypatch, chosen, public_url, sender):
    monkeypatch.setenv("DOMINOES_MAIL_FROM", chosen)
    assert environment.mail_sender(public_url, "me@example.org") == sender


def test_a_provider_with_no_possible_sender_is_named_at_the_start(settings, caplog):
    settings.DEFAULT_FROM_EMAIL = environment.mail_sender("", "apikey")
    startup.check_mail()
    assert not caplog.text
    settings.EMAIL_HOST_USER = "apikey"
    startup.check_mail()
    assert "set DOMINOES_MAIL_FROM" in caplog.text


@pytest.mark.long
def test_a_player_confirms_an_address_hears_of_a_turn_and_unsubscribes_in_one_click(tmp_path, start_server):
    with MailServer(tmp_path) as smtp:
        server = start_server("--public-url", SITE, DOMINOES_SMTP_URL=smtp.url, SSL_CERT_FILE=smtp.authority_file)
        ada = Browser(server)
        ada.submit("/signup", username="Íñigo", password=PASSWORD, email="ada@example.org")
        asking = smtp.next_mail()
        assert (asking["To"], "Íñigo" in asking.get_content()) == ("ada@example.org", True)
        assert "is confirmed" in Browser(server).submit(re.search(r"/confirm/\S+", asking.get_content())[0])
        ada.submit("/account/email", email="ada@example.org", wants_turn_emails="on")

        token = re.search(r"dom_[\w-]+", ada.submit("/account/tokens", name="Test"))[0]
        code, other = server.api("rooms", {"variant": "draw"}, token)["code"], server.guest("Bo")
        server.api(f"rooms/{code}/join", {}, other)
        with Client(server, code, token) as absent:
            absent.ready()
            absent.until(lambda state: state["nonce"])
        with Client(server, code, other) as bo:
            bo.ready()
            bo.until(lambda state: state["round"])
            while bo.state["legal"]:
                bo.move()

        turn = smtp.next_mail()
        assert "You are playing with " in turn.get_content()
        assert (turn["Subject"], f"{SITE}/r/{code}" in turn.get_content()) == ("Your turn in Draw", True)
        assert turn["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
        # A mail program must find the address as it is: neither encoded nor broken across lines.
        link = re.search(rb"^List-Unsubscribe:\s+<(\S+)>\r$", turn.raw, re.MULTILINE)[1].decode()
        assert link in turn.get_content()
        path, form = link.removeprefix(SITE), {"Content-Type": "application/x-www-form-urlencoded"}
        assert "Stop these emails" in server.request("GET", path)[1]
        assert server.request("POST", path, b"List-Unsubscribe=One-Click", headers=form)[0] == 200
        assert "The emails are stopped" in server.request("GET", path)[1]
    assert mail_server.PASSWORD not in server.log
