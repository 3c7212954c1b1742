"""Callers of the API and the account pages, through Django's test client."""

import json

from django.contrib.auth import get_user
from django.test import Client as TestClient

from dominoes_site.accounts.models import Token
from dominoes_site.accounts.services import merging
from games.models import OutboxEntry

PASSWORD = "double six 66"


def call(method, path, body=None, player=None, **headers):
    """A call below /api/v1/, with a new token of the player's. A `body` of bytes is sent as it is."""
    if player:
        headers["Authorization"] = f"Bearer {Token.issue(player)}"
    data = body if isinstance(body, bytes) else "" if body is None else json.dumps(body)
    client = TestClient(enforce_csrf_checks=True)
    return client.generic(method, f"/api/v1/{path}", data, "application/json", headers=headers)


def refusal_of(response):
    """The status and code of an error, which must have the API's form."""
    answer = response.json()
    assert set(answer) == {"code", "message"}
    assert answer["message"]
    return response.status_code, answer["code"]


def browser_of(player, **options):
    client = TestClient(**options)
    client.force_login(player)
    return client


def who(client):
    """The player whom a test client is logged in as, or None."""
    player = get_user(client)
    return player if player.is_authenticated else None


def merged(guest, heir):
    """Merge the guest, and do at once what is left to the job."""
    report = merging.merge(guest, heir)
    while waiting := OutboxEntry.objects.filter(kind=merging.move_history.kind).first():
        waiting.delete()
        merging.move_history.carry_out(**waiting.details)
    return report
