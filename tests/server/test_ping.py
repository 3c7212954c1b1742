from unittest.mock import Mock

from dominoes_site import asgi


def test_a_ping_is_answered_without_waiting_for_anything(monkeypatch):
    """No loop runs here, so a hop to a thread or the database would fail."""
    monkeypatch.setattr(asgi, "current_runtime", Mock())
    sent = []

    async def send(message):
        sent.append(message)

    assert list(asgi.application({"type": "http", "path": "/ping"}, None, send).__await__()) == []
    assert [message.get("status") for message in sent] == [204, None]


def test_a_ping_is_answered_under_any_host_name(server):
    assert server.request("GET", "/ping", headers={"Host": "table.test"}) == (204, "")
