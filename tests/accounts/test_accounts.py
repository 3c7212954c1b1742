import random
import re

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from dominoes_site.accounts.models import Token
from games.base import limits
from games.models import ChatLine, MatchScore, Player, PlayerBlock
from games.notices import outbox
from games.storage import finding
from tests.support.tables import finished, guest, member, seated, started
from tests.support.visitors import PASSWORD, browser_of, call, who

pytestmark = pytest.mark.django_db
NEW_PASSWORD = "another good one"


@pytest.fixture
def ada():
    return member("Ada", PASSWORD, email="ada@example.com")


@pytest.fixture
def with_mail(settings):
    settings.MAIL_CONFIGURED = True


def log_in(client, name="Ada", password=PASSWORD, path="/login", **more):
    return client.post(path, {"username": name, "password": password, **more})


def test_signing_up_logging_out_and_logging_in(client):
    assert log_in(client, "Ada  Lovelace", path="/signup").url == "/"
    player = who(client)
    assert (player.name, player.is_guest) == ("Ada Lovelace", False)
    client.get("/logout")
    assert who(client) == player
    client.post("/logout")
    assert who(client) is None
    log_in(client, " ada LOVELACE ")
    assert who(client) == player


@pytest.mark.parametrize(
    ("name", "password", "complaint"),
    [
        ("ADA", PASSWORD, "already has an account"),
        ("A\u200bda", PASSWORD, "already has an account"),
        ("\u0410da", PASSWORD, "may not mix"),
        ("x" * 33, PASSWORD, "at most 32"),
        ("\ufdfa" * 32, PASSWORD, "at most 32"),
        ("Bo", "short", "too short"),
        ("Bo", "password123", "too common"),
    ],
)
def test_a_refused_sign_up_says_why_and_keeps_the_name(client, ada, name, password, complaint):
    page = log_in(client, name, password, "/signup").text
    assert complaint in page
    assert f'value="{name}"' in page
    assert Player.objects.count() == 1


@pytest.mark.parametrize(
    ("target", "expected"),
    [("/r/BCDFGH", "/r/BCDFGH"), ("//evil.example", "/"), ("https://evil.example", "/"), ("/\\evil.example", "/")],
)
def test_logging_in_leads_on_only_within_the_site(client, ada, target, expected):
    assert log_in(client, next=target).url == expected


@pytest.mark.parametrize("path", ["/login", "/admin/login/"])
def test_guessing_a_password_is_limited(client, ada, fake_clock, path):
    for _ in range(limits.LOGINS_A_NAME.most):
        assert "do not match" in log_in(client, "ADA", "wrong", path).text
    assert log_in(client, path=path).status_code == 429
    fake_clock.advance(limits.LOGINS_A_NAME.seconds)
    log_in(client, path=path)
    assert who(client) == ada


def guess_until_locked(name="Ada"):
    stranger = Client()
    for _ in range(limits.LOGINS_A_NAME.most):
        log_in(stranger, name, "wrong")
    assert log_in(stranger, name).status_code == 429


def test_a_browser_that_has_logged_in_before_is_not_locked_out_by_others(client, ada, fake_clock, monkeypatch):
    monkeypatch.setattr(limits, "LOGINS_AN_ADDRESS", limits.LOGINS_AN_ADDRESS._replace(most=limits.LOGINS_A_NAME.most))
    member("Bo", PASSWORD)
    for name in ("Ada", "Bo"):
        log_in(client, name)
        del client.cookies["sessionid"]
    guess_until_locked()
    log_in(client)
    assert who(client) == ada


def test_a_login_from_before_the_mark_existed_counts_as_known(ada, fake_clock):
    browser = browser_of(ada)
    guess_until_locked()
    assert browser.post("/account/email", {"email": "new@example.com", "password": PASSWORD}).status_code == 302
    browser.post("/logout")
    assert log_in(browser).status_code == 302


def test_a_known_browser_has_only_its_own_few_guesses(client, ada, fake_clock):
    log_in(client)
    client.post("/logout")
    for _ in range(limits.LOGINS_A_BROWSER.most):
        assert "do not match" in log_in(client, password="wrong").text
    assert (log_in(client).status_code, log_in(Client()).status_code) == (429, 302)


def test_a_mark_is_for_one_account_and_one_password(ada, fake_clock):
    member("Bo", PASSWORD)
    owner, earlier, other = Client(), Client(), Client()
    for browser, name in ((owner, "Ada"), (earlier, "Ada"), (other, "Bo")):
        log_in(browser, name)
    owner.post("/account/password", {"password": PASSWORD, "new_password": "another double 55"})
    guess_until_locked()
    for browser in (owner, earlier, other):
        del browser.cookies["sessionid"]
    tries = [log_in(browser, password="another double 55").status_code for browser in (owner, earlier, other)]
    assert tries == [302, 429, 429]


def test_a_right_guess_in_a_burst_of_wrong_ones_is_refused(client, ada, fake_clock, monkeypatch):
    def while_others_fail(player, password):
        for _ in range(limits.LOGINS_A_NAME.most):
            limits.LOGINS_A_NAME.spend("ada")
        return True

    monkeypatch.setattr(Player, "check_password", while_others_fail)
    assert log_in(client).status_code == 429


def test_guessing_across_names_and_signing_up_are_limited(client, fake_clock, monkeypatch):
    for rate in ("LOGINS_AN_ADDRESS", "SIGN_UPS"):
        monkeypatch.setattr(limits, rate, getattr(limits, rate)._replace(most=2))
    assert [log_in(Client(), name).status_code for name in "ABC"] == [200, 200, 429]
    assert [log_in(Client(), name, path="/signup").status_code for name in "ABC"] == [302, 302, 429]


def test_only_the_right_password_learns_of_a_ban(client, ada):
    Player.objects.update(is_active=False)
    assert "banned" not in log_in(client, password="wrong").text
    assert "banned" in log_in(client).text
    assert who(client) is None


@pytest.mark.parametrize("path", ["/account/password", "/admin/password_change/"])
def test_changing_the_password_needs_the_old_one_and_logs_others_out(ada, path):
    client, other, token = browser_of(ada), browser_of(ada), Token.issue(ada)
    assert "not your current" in client.post(path, {"password": "wrong", "new_password": NEW_PASSWORD}).text
    assert who(other) == ada
    client.post(path, {"password": PASSWORD, "new_password": NEW_PASSWORD})
    assert (who(client), who(other), Token.holder(token)) == (ada, None, None)
    assert who(client).check_password(NEW_PASSWORD)


def test_a_reset_link_ignores_the_host_header_and_works_once(client, ada, with_mail, settings, mailoutbox):
    settings.ALLOWED_HOSTS, settings.PUBLIC_URL = ["*"], "http://dominoes.example"
    other = browser_of(ada)
    client.post("/reset", {"email": "ADA@example.com"}, headers={"Host": "evil.example"})
    outbox.carry_out_due()
    path = re.search(r"^http://dominoes\.example(/reset/\S+)$", mailoutbox[0].body, re.MULTILINE)[1]
    assert client.get(path).status_code == 200
    assert client.post(path[:-1], {"new_password": NEW_PASSWORD}).status_code == 404
    client.post(path, {"new_password": NEW_PASSWORD})
    assert (who(client), who(other)) == (ada, None)
    assert who(client).check_password(NEW_PASSWORD)
    assert Client().get(path).status_code == 404


def test_asking_for_resets_tells_nothing_and_is_limited(client, ada, with_mail, mailoutbox, fake_clock):
    assert client.post("/reset", {"email": "nobody@example.com"}).url == "/login"
    answers = [client.post("/reset", {"email": ada.email}).status_code for _ in range(limits.RESETS.most + 1)]
    assert answers == [302] * limits.RESETS.most + [429]
    outbox.carry_out_due()
    assert [mail.to for mail in mailoutbox] == [[ada.email]] * limits.RESETS.most


def test_without_mail_the_operator_resets_passwords(client, ada, mailoutbox):
    assert "dominoes changepassword" in client.post("/reset", {"email": ada.email}).text
    assert mailoutbox == []
    with pytest.raises(CommandError, match="No account is named 'Bo'"):
        call_command("changepassword", "Bo")


def test_turn_emails_are_opted_into_and_a_new_address_needs_the_password(ada, with_mail):
    client = browser_of(ada)
    assert not ada.wants_turn_emails
    client.post("/account/email", {"email": ada.email, "wants_turn_emails": "on"}, headers={"Accept-Language": "es"})
    assert (who(client).wants_turn_emails, who(client).language) == (True, "es")
    assert 'value="new@example.com"' in client.post("/account/email", {"email": "new@example.com"}).text
    assert (
        "Type your email address"
        in client.post("/account/email", {"wants_turn_emails": "on", "password": PASSWORD}).text
    )
    assert who(client).email == ada.email
    client.post("/account/email", {"email": "new@example.com", "password": PASSWORD})
    assert (who(client).email, who(client).wants_turn_emails) == ("new@example.com", False)


def test_a_token_is_shown_once_and_only_its_owner_revokes_it(ada):
    client = browser_of(ada)
    secret = re.search(r"dom_[\w-]+", client.post("/account/tokens", {"name": "<b>Bot</b>"}).text)[0]
    page, revoke = client.get("/account").text, f"/account/tokens/{ada.tokens.get().pk}/revoke"
    assert (secret in page, "&lt;b&gt;Bot" in page) == (False, True)
    assert "&lt;b&gt;Bot" in client.get(revoke).text
    stranger = browser_of(member("Bo"))
    assert stranger.get(revoke).url == "/account"
    stranger.post(revoke)
    assert Token.holder(secret) == ada
    client.post(revoke)
    assert Token.holder(secret) is None


def test_sending_the_same_form_again_makes_no_other_token(ada):
    client = browser_of(ada)
    form = {"name": "Bot", "form_id": client.get("/account").context["form_id"]}
    made = client.post("/account/tokens", form)
    secret = made.context["secret"]
    again = client.post("/account/tokens", form, follow=True).text
    assert (ada.tokens.count(), "already made" in again, secret in again) == (1, True, False)
    assert secret not in repr([dict(client.session), list(ada.tokens.values())])
    client.post("/account/tokens", {"name": "Bot", "form_id": made.context["form_id"]})
    assert ada.tokens.count() == 2


def test_tokens_are_limited(ada):
    for _ in range(limits.TOKENS_A_PLAYER):
        Token.issue(ada)
    assert "Revoke one first" in browser_of(ada).post("/account/tokens", {"name": "Bot"}).text
    assert ada.tokens.count() == limits.TOKENS_A_PLAYER


def test_blocked_players_are_listed_and_can_be_unblocked(ada):
    bo, client = guest("<i>Bo"), browser_of(ada)
    PlayerBlock.objects.create(blocker=ada, blocked=bo)
    assert "&lt;i&gt;Bo" in client.get("/account").text
    assert "Blocked players" not in client.post(f"/account/blocks/{bo.public_id}/remove", follow=True).text


def test_deleting_an_account_keeps_its_matches_without_its_name(ada):
    bo, client, token = guest("Bo"), browser_of(ada), Token.issue(ada)
    over, playing = finished(seated([ada, bo], options={"rounds": 1})), started([ada, bo])
    ChatLine.objects.create(room_id=over.id, author=ada, seat=0, text="Hello")
    assert "not your current" in client.post("/account/delete", {"password": "wrong"}).text
    client.post("/account/delete", {"password": PASSWORD})
    assert (who(client), Token.holder(token), ChatLine.objects.count()) == (None, None, 0)
    assert Player.objects.values_list("username", "name", "email", "is_deleted").get(pk=ada.pk) == (None, "", "", True)
    assert finding.room_state(playing.code).match.winners == (1,)
    assert MatchScore.objects.filter(player=ada).count() == 2
    for path in (f"rooms/{over.code}", f"rooms/{playing.code}", "leaderboards/fives"):
        assert "Ada" not in call("GET", path).text
    log_in(client, path="/signup")
    assert who(client) not in (None, ada)


def test_nonsense_in_any_form_is_never_a_500(ada, with_mail, settings):
    settings.RATE_LIMITS = False
    dice, code = random.Random(1), seated([guest()], seats=2).code
    values = ["", " ", "\0", "/\0", "/a\r\nb", "//[", "%s", "x" * 300, "\ufdfa" * 32, "a@" + "b" * 300, "🁣", "a@b.co"]
    fields = ["username", "password", "new_password", "email", "name", "next", "wants_turn_emails"]
    paths = ["/login", "/signup", "/reset", f"/r/{code}/join", f"/r/{code}/seat/%00", "/r/%00/join", "/reset/a/b-c"]
    paths += [f"/account/{tail}" for tail in ("name", "email", "password", "tokens", f"tokens/{10**30}/revoke")]
    for _ in range(200):
        client = dice.choice([Client, lambda: browser_of(ada), lambda: browser_of(guest())])()
        assert client.post(dice.choice(paths), {field: dice.choice(values) for field in fields}).status_code < 500
    for target in values:
        assert log_in(Client(), next=target).status_code == 302
