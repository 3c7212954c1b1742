"""Who may subscribe with what, and how a subscription ends."""

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from dominoes_site import environment
from dominoes_site.accounts import credentials
from dominoes_site.accounts.services.players import delete_player
from games.base import limits
from games.models import PushSubscription
from games.notices import outbox
from games.notices.push import keys
from games.notices.push.sending import Message, notice
from games.notices.push.services import known_origin
from games.player_data import bans
from tests.support.stand_ins.push_service import decoded, encoded
from tests.support.tables import guest, member
from tests.support.visitors import PASSWORD, browser_of, call, refusal_of

pytestmark = pytest.mark.django_db


@notice("greeting")
def greeting(player_id):
    return Message("Hello", "", "/")


def reached(player, *devices):
    """Which of the devices a message to the player gets to."""
    before = [len(device.requests) for device in devices]
    greeting.send(player.pk, "greeting")
    outbox.carry_out_due()
    return [len(device.requests) > count for device, count in zip(devices, before, strict=True)]


def test_the_key_follows_from_the_secret_key_alone(settings):
    settings.SECRET_KEY = "one"
    key = call("GET", "push/key").json()["key"]
    # Pinned, since another derivation would end every subscription at an upgrade.
    assert key == "BP6aFZQAVfqyMdpK7sc2huXxdOnKeN9KL1pvUSDkjRvHWNU8JdgRzLHCEdXk7HxsZ-NyZYitJAWJ06VDcyvrdRg"
    assert (len(decoded(key)), decoded(key)[0]) == (65, 4)
    settings.SECRET_KEY = "another"
    assert keys.public_key() != key


@pytest.mark.parametrize(
    "endpoint",
    [
        "https://fcm.googleapis.com/fcm/send/a:b-c",
        "https://updates.push.services.mozilla.com/wpush/v2/gAAA",
        "https://web.push.apple.com/QAb",
        "https://wns2-par02p.notify.windows.com/w/?token=BQ%2b%3d",
    ],
)
def test_the_browsers_own_services_are_known(endpoint):
    assert known_origin(endpoint) == "/".join(endpoint.split("/")[:3])


@pytest.mark.parametrize(
    "endpoint",
    [
        "",
        "https://push.example/a",
        "http://fcm.googleapis.com/a",
        "https://fcm.googleapis.com:8443/a",
        "https://fcm.googleapis.com.example/a",
        "https://fcm.googleapis.com@push.example/a",
        "https://push.example\\@fcm.googleapis.com/a",
        "https://push.example#.push.apple.com/a",
        "https://notpush.apple.com/a",
        "https://fcm.googleapis.com/a\n",
        "https://fcm.googleapis.com/\0",
        "https://fcm.googleapis.com/" + "a" * 2000,
        "{origin}0/a",
        "{origin}@push.example/a",
    ],
    ids=lambda endpoint: repr(endpoint[:45]),
)
def test_any_other_endpoint_is_refused(service, endpoint):
    body = {**service.device("").subscription, "endpoint": endpoint.format(origin=service.origin)}
    response = call("POST", "push/subscriptions", body, guest())
    assert (refusal_of(response), "endpoint" in response.json()["message"]) == ((400, "malformed"), True)
    assert not PushSubscription.objects.exists()


@pytest.mark.parametrize("field", ["p256dh", "auth"])
@pytest.mark.parametrize("value", [None, 7, "", "ñ", "a b", encoded(b"\4" + bytes(64))])
def test_a_bad_key_is_refused_by_name(service, field, value):
    body = service.device("").subscription
    body["keys"][field] = value
    response = call("POST", "push/subscriptions", body, guest())
    assert (refusal_of(response), f"keys.{field}" in response.json()["message"]) == ((400, "malformed"), True)


def test_subscribing_takes_a_login(service):
    assert refusal_of(call("POST", "push/subscriptions", service.device("").subscription)) == (401, "unauthorized")


def test_the_operators_origins_are_read_forgivingly(monkeypatch):
    monkeypatch.setenv("ORIGINS", " http://127.0.0.1:9000/ ,HTTPS://Push.Example:443,")
    assert environment.origins("ORIGINS") == ["http://127.0.0.1:9000", "https://push.example"]
    monkeypatch.setenv("ORIGINS", "push.example")
    with pytest.raises(environment.SetupError, match=r"ORIGINS .* not 'push\.example'"):
        environment.origins("ORIGINS")


def test_a_browser_has_one_subscription_which_is_its_latest_players(subscribe):
    ada, bo = guest(), guest("Bo")
    device = subscribe(ada)
    greeting.send(ada.pk, "waiting")
    for _twice in range(2):
        assert call("POST", "push/subscriptions", device.subscription, bo).status_code == 201
    assert (reached(ada, device), reached(bo, device), len(device.messages)) == ([False], [True], 1)


def test_only_its_player_can_end_a_subscription(subscribe):
    device = subscribe(ada := guest())
    for endpoint, player in [(device.endpoint, guest("Bo")), ("\0", ada)]:
        assert call("POST", "push/unsubscribe", {"endpoint": endpoint}, player).status_code == 200
    assert reached(ada, device) == [True]
    call("POST", "push/unsubscribe", device.subscription, ada)
    assert reached(ada, device) == [False]


def test_one_device_too_many_ends_the_oldest(subscribe):
    ada = guest()
    devices = [subscribe(ada) for _ in range(limits.SUBSCRIPTIONS_A_PLAYER + 1)]
    assert reached(ada, *devices) == [False] + [True] * limits.SUBSCRIPTIONS_A_PLAYER


def test_logging_out_ends_that_logins_alone_and_what_was_waiting_for_it(subscribe):
    ada = member("Ada")
    phone = browser_of(ada)
    devices = subscribe(browser=phone), subscribe(browser=browser_of(ada)), subscribe(ada)
    greeting.send(ada.pk, "waiting")
    phone.post("/logout")
    assert (PushSubscription.objects.count(), reached(ada, *devices)) == (2, [False, True, True])


def test_a_new_password_spares_only_the_browser_that_set_it(subscribe):
    ada = member("Ada", PASSWORD)
    phone = browser_of(ada)
    devices = subscribe(browser=phone), subscribe(browser=browser_of(ada)), subscribe(ada)
    assert phone.post("/account/password", {"password": PASSWORD, "new_password": "a new one 77"}).status_code == 302
    assert reached(ada, *devices) == [True, False, False]
    phone.post("/logout")
    assert not PushSubscription.objects.exists()


def test_a_revoked_token_takes_its_subscription_along(subscribe):
    ada = member("Ada")
    devices = subscribe(ada), subscribe(ada)
    credentials.revoke(ada.tokens.earliest("pk"))
    assert reached(ada, *devices) == [False, True]


def test_an_expired_login_is_told_nothing(subscribe):
    device = subscribe(browser=browser_of(ada := guest()))
    Session.objects.update(expire_date=timezone.now() - timedelta(seconds=1))
    assert (reached(ada, device), PushSubscription.objects.count()) == ([False], 0)


def test_a_new_secret_key_ends_every_subscription(subscribe, settings):
    device = subscribe(ada := guest())
    settings.SECRET_KEY = "another"
    assert (reached(ada, device), PushSubscription.objects.count()) == ([False], 0)


@pytest.mark.parametrize("end", [bans.ban_player, delete_player, credentials.finish_reset])
def test_a_ban_a_deletion_or_a_reset_ends_them_all(subscribe, end):
    ada = member("Ada")
    subscribe(browser=browser_of(ada))
    subscribe(ada)
    end(ada)
    assert not PushSubscription.objects.exists()


def test_a_guest_who_signs_up_goes_on_being_told(subscribe):
    phone = browser_of(ada := guest())
    device = subscribe(browser=phone)
    assert phone.post("/signup", {"username": "Ada", "password": PASSWORD}).status_code == 302
    assert reached(ada, device) == [True]


def test_a_guests_subscription_ends_when_they_log_in_to_an_account(subscribe):
    member("Ada", PASSWORD)
    subscribe(browser=(phone := browser_of(guest())))
    assert phone.post("/login", {"username": "Ada", "password": PASSWORD}).status_code == 302
    assert not PushSubscription.objects.exists()
