import pytest

from games.notices.push import keys, services
from tests.support.push_service import PushService
from tests.support.visitors import call


@pytest.fixture
def service(settings, monkeypatch):
    monkeypatch.setattr(services, "_silences", services._Silences())
    with PushService() as running:
        settings.PUSH_ORIGINS = [running.origin]
        yield running


@pytest.fixture
def subscribe(service):
    """Gives a player one more device: with a token of its own, or with the login of a test client."""

    def subscribe_device(player=None, browser=None, **headers):
        device = service.device(keys.public_key())
        if browser:
            response = browser.post("/api/v1/push/subscriptions", device.subscription, "application/json")
        else:
            response = call("POST", "push/subscriptions", device.subscription, player, **headers)
        assert response.status_code == 201, response.text
        return device

    return subscribe_device
