import pytest
from django.db import OperationalError, connection
from django.test import Client

from tests.support.tables import guest
from tests.support.visitors import browser_of

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("path", ["/", "/login", "/nothing", "/api/v1/docs", "/admin/"])
def test_every_page_forbids_inline_script_and_allows_its_own_sockets(client, path):
    policy = client.get(path, headers={"Host": "localhost:8123"})["Content-Security-Policy"]
    assert policy.startswith("default-src 'self';")
    assert policy.endswith("connect-src 'self' ws://localhost:8123 wss://localhost:8123")
    assert "unsafe" not in policy


def test_a_form_without_its_csrf_token_gets_a_proper_page():
    response = Client(enforce_csrf_checks=True).post("/login")
    assert response.status_code == 403
    assert "reload it" in response.text


@pytest.mark.parametrize("path", ["/", "/account", "/login", "/r/BCDFGH", "/admin/"])
def test_a_database_outage_gets_a_proper_page_and_logs_nobody_out(path):
    client = browser_of(guest())

    def fail(*query):
        raise OperationalError("the database is away")

    with connection.execute_wrapper(fail):
        response = client.get(path)
    assert response.status_code == 503
    assert "Try again in a moment" in response.text
    assert client.get("/account").status_code == 200


@pytest.mark.django_db(transaction=True)
def test_a_full_disk_does_not_fail_a_page_that_only_reads():
    client = browser_of(guest())

    def fail_writes(execute, sql, *rest):
        if sql.startswith(("UPDATE", "INSERT")):
            raise OperationalError("database or disk is full")
        return execute(sql, *rest)

    with connection.execute_wrapper(fail_writes):
        assert client.get("/account").status_code == 200


def test_a_page_loaded_with_an_old_cookie_does_not_delete_a_newer_one():
    client = browser_of(guest())
    old_key = client.cookies["sessionid"].value
    assert client.post("/logout").cookies["sessionid"].value == ""
    client.cookies["sessionid"] = old_key
    assert "sessionid" not in client.get("/").cookies
