import pytest
from django.db import OperationalError, connection
from django.test import Client

from games.base import limits
from games.models import Room
from tests.support.tables import guest, seated
from tests.support.visitors import browser_of, call, refusal_of

pytestmark = pytest.mark.django_db
FIVES = {"variant": "fives"}


@pytest.mark.parametrize(
    ("method", "path", "expected"),
    [
        ("GET", "", (404, "not_found")),
        ("POST", "nothing", (404, "not_found")),
        ("GET", "rooms/BCDFGH", (404, "not_found")),
        ("GET", "rooms/%00/record", (404, "not_found")),
        ("GET", "leaderboards/chess", (404, "not_found")),
        ("GET", "leaderboards/fives?page=0", (400, "malformed")),
        ("GET", "leaderboards/fives?period=day", (400, "malformed")),
        ("POST", "players/a%00/block", (404, "not_found")),
        ("POST", "players/abc/block", (404, "not_found")),
        ("GET", "guests", (405, "method_not_allowed")),
        ("DELETE", "rooms/BCDFGH", (405, "method_not_allowed")),
    ],
)
def test_a_wrong_path_or_method_answers_in_json(method, path, expected):
    assert refusal_of(call(method, path, player=guest())) == expected


@pytest.mark.parametrize(
    "body",
    [b"{", b"[]", b"null", b'"a"', b"\xff", b"[" * 30_000, b'{"a":' * 20 + b"1" + b"}" * 20],
    ids=lambda b: b[:6],
)
def test_a_bad_body_is_refused_and_takes_no_seat(body):
    room = seated([guest()], seats=2)
    for path in ("guests", "rooms", f"rooms/{room.code}/join"):
        assert refusal_of(call("POST", path, body, guest("Bo"))) == (400, "malformed")
    assert Room.objects.get().rev == room.rev


def test_a_huge_body_is_refused():
    assert refusal_of(call("POST", "guests", {"name": "a" * 3_000_000})) == (413, "too_large")


def test_a_missing_bad_or_banned_token_is_401():
    banned = guest()
    code = seated([banned], seats=2).code
    banned.is_active = False
    banned.save()
    assert refusal_of(call("POST", "rooms", FIVES)) == (401, "unauthorized")
    assert refusal_of(call("POST", "rooms", FIVES, banned)) == (401, "unauthorized")
    assert refusal_of(call("GET", f"rooms/{code}", Authorization="Bearer nonsense")) == (401, "unauthorized")


def test_a_cookie_needs_its_csrf_token_and_the_sites_origin():
    client = browser_of(guest(), enforce_csrf_checks=True)
    client.get("/account")

    def post(**headers):
        return client.post("/api/v1/rooms", FIVES, "application/json", headers=headers)

    proof = {"X-CSRFToken": client.cookies["csrftoken"].value}
    assert refusal_of(post()) == (403, "forbidden")
    assert refusal_of(post(**proof, Origin="http://elsewhere.example")) == (403, "forbidden")
    assert refusal_of(post(**proof, Authorization="Bearer nonsense")) == (401, "unauthorized")
    assert post(**proof).status_code == 201
    assert post(**proof, Authorization="Basic YSBwcm94eSdz").status_code == 201


def test_a_database_outage_is_503():
    client = browser_of(guest())

    def fail(*query):
        raise OperationalError("the database is away")

    with connection.execute_wrapper(fail):
        answers = [
            call("GET", "rooms/BCDFGH"),
            call("GET", "leaderboards/fives"),
            call("POST", "rooms", FIVES, Authorization="Bearer any"),
            client.post("/api/v1/rooms", FIVES, "application/json"),
            call("POST", "guests", {"name": "Ada"}),
        ]
    assert {refusal_of(answer) for answer in answers} == {(503, "unavailable")}


@pytest.mark.parametrize(
    ("rate", "method", "path", "body", "status"),
    [
        ("GUESTS", "POST", "guests", {"name": "Ada"}, 201),
        ("ROOMS", "POST", "rooms", FIVES, 201),
        ("CODE_GUESSES", "GET", "rooms/BCDFG{}", None, 404),
        ("CODE_GUESSES", "GET", "rooms/BCDFG{}/record", None, 404),
        ("CODE_GUESSES", "POST", "rooms/BCDFG{}/join", {}, 404),
    ],
)
def test_an_address_is_limited_unless_limits_are_off(
    monkeypatch, settings, fake_clock, rate, method, path, body, status
):
    monkeypatch.setattr(limits, rate, getattr(limits, rate)._replace(most=2))
    assert [call(method, path.format(last), body, guest()).status_code for last in "HJ"] == [status, status]
    assert refusal_of(call(method, path.format("K"), body, guest())) == (429, "rate_limited")
    settings.RATE_LIMITS = False
    assert call(method, path.format("K"), body, guest()).status_code == status


def test_the_reference_shows_every_call_and_loads_nothing_from_elsewhere():
    schema = Client().get("/api/v1/openapi.json").json()
    page = Client().get("/api/v1/docs").text
    assert len(schema["paths"]) >= 9
    assert [path for path in schema["paths"] if path not in page] == []
    assert "turn_seconds" in page
    assert "players[].wins" in page
    assert "keys.p256dh" in page
    ways_in = [call.get("security") for calls in schema["paths"].values() for call in calls.values()]
    guarded = [ways for ways in ways_in if ways and {} not in ways]
    assert page.count("needs a token") == len(guarded) == 38
    assert 'src="http' not in page
    assert 'href="http' not in page
