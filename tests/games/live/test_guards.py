import json
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from games.base import limits
from games.base.names import new_code
from tests.support.server import Server
from tests.support.sockets import Client, deal, seat_guests
from tests.support.waiting import wait_until


@pytest.fixture(scope="module")
def guarded(tmp_path_factory, head_start):
    with Server(head_start(tmp_path_factory.mktemp("guarded")), DOMINOES_RATE_LIMITS="on") as running:
        yield running
    assert "Traceback" not in running.log, running.log


def close_code(client):
    with pytest.raises(ConnectionClosed) as closed:  # noqa: PT012
        while True:
            client.read()
    return closed.value.rcvd and closed.value.rcvd.code


def test_only_a_frame_over_the_limit_closes_the_socket(server):
    client, _ = seat_guests(server)
    client.socket.send("x" * limits.FRAME_BYTES)
    assert client.next("error")["code"] == "malformed"
    client.socket.send("x" * (limits.FRAME_BYTES + 1))
    assert close_code(client) == 1009


def test_an_oversized_body_is_refused_by_name(server):
    status, answer = server.request("POST", "/api/v1/guests", {"name": "x" * 1_000_000})
    assert (status, answer["code"]) == (413, "too_large")


@pytest.mark.parametrize("kind", ["application/x-www-form-urlencoded", "multipart/form-data; boundary=edge"])
@pytest.mark.parametrize(("language", "words"), [("en", "the most is 64 KB"), ("es", "el máximo es 64 KB")])
def test_an_oversized_form_gets_a_page_in_the_visitor_s_language(server, kind, language, words):
    body = b'--edge\r\nContent-Disposition: form-data; name="name"\r\n\r\n' + b"x" * 300_000 + b"\r\n--edge--\r\n"
    headers = {"Content-Type": kind, "Accept-Language": language}
    status, page = server.request("POST", "/signup", body, headers=headers)
    assert (status, f'<html lang="{language}"' in page, words in page) == (413, True, True)
    assert server.request("POST", "/api/v1/guests", body, headers=headers)[1]["code"] == "too_large"


def test_a_burst_is_slowed_and_a_flood_is_closed(guarded):
    client, flooder = seat_guests(guarded)
    for _ in range(limits.MESSAGE_BURST + 150):
        client.send("ping")
    assert client.next("error")["code"] == "rate_limited"
    with suppress(ConnectionClosed):
        for _ in range(3000):
            flooder.send("ping")
    assert close_code(flooder) == 4008
    assert len([client.read() for _ in range(100)]) == 100


def test_a_player_may_have_only_so_many_sockets(guarded):
    first, _ = seat_guests(guarded)
    tabs = [Client(guarded, first.code, first.token) for _ in range(limits.SOCKETS_A_PLAYER - 1)]
    with pytest.raises(AssertionError, match="rate_limited"):
        Client(guarded, first.code, first.token)
    for tab in tabs:
        tab.close()
    assert Client(guarded, first.code, first.token).state["seat"] == 0


def test_chat_is_rate_limited(guarded):
    client, _ = seat_guests(guarded)
    # Enough to overfill a window even if one ends midway.
    for number in range(2 * limits.CHAT_LINES.most + 1):
        client.send("chat", text=f"line {number}")
    assert client.next("error")["code"] == "rate_limited"


@pytest.mark.long
@pytest.mark.parametrize(("proxies", "status"), [("0", 429), ("1", 404)])
def test_code_guesses_are_limited_by_an_address_that_only_a_trusted_proxy_can_set(start_server, proxies, status):
    site = start_server(DOMINOES_RATE_LIMITS="on", DOMINOES_TRUSTED_PROXIES=proxies)
    token = site.guest()
    opened = site.api("rooms", {"variant": "draw"}, token)
    own_room, key = opened["code"], opened["link"].partition("?k=")[2]

    def guess(forwarded):
        return site.request("GET", f"/api/v1/rooms/{new_code()}", headers={"X-Forwarded-For": forwarded})[0]

    # The leftmost entry is the client's own claim, and must not help it.
    claims = (f"198.51.100.{number}, 203.0.113.7" for number in range(2 * limits.CODE_GUESSES.most + 1))
    assert 429 in map(guess, claims)
    assert guess("203.0.113.8") == status
    blocked = {"X-Forwarded-For": "203.0.113.7"}
    with pytest.raises(InvalidStatus):
        Client(site, own_room, headers=blocked)
    assert Client(site, own_room, token, headers=blocked).state["seat"] == 0
    assert Client(site, own_room, headers={**blocked, "Cookie": f"room_keys={key}"}).state["seat"] is None
    assert site.request("GET", f"/api/v1/rooms/{own_room}", token=token, headers=blocked)[0] == 200


def test_a_reader_that_has_stalled_is_dropped_and_the_others_play_on(server):
    clients = seat_guests(server, "mexican_train")
    deal(clients)
    dropped = server.metric("dominoes_stalled_readers_total")
    # With a queue of one, the client stops reading its socket. Each stale move then earns it a whole state.
    stalled = Client(server, clients[0].code, clients[0].token, max_queue=1, ping_interval=None)
    with suppress(ConnectionClosed):
        for _ in range(6000):
            stalled.socket.send(json.dumps({"type": "move", "seq": 99, "move": "pass"}))
    wait_until(lambda: server.metric("dominoes_stalled_readers_total") == dropped + 1, 90)
    mover = clients[clients[0].state["turn"]]
    assert mover.move()["seq"] == 1


def test_metrics_need_their_token(server):
    assert [server.request("GET", "/metrics", token=token)[0] for token in (None, "wrong", "metrics")] == [
        401,
        401,
        200,
    ]


@pytest.mark.parametrize(
    ("address", "key"),
    [("2001:db8::1:2", "2001:db8::/64"), ("::ffff:203.0.113.7", "203.0.113.7"), ("nonsense", "unknown")],
)
def test_addresses_are_counted_as_one_customer_holds_them(address, key):
    assert limits.address_key(address) == key
