"""Who is there, against the real server."""

import time

from games.live.presence import CONFIRMED_SECONDS
from tests.support.site_socket import ask, site_socket
from tests.support.sockets import Client, deal, seat_guests
from tests.support.waiting import wait_until


def gathered_without_the_host(server, **room):
    host, friend = seat_guests(server, turn_seconds=15, social=True, **room)
    host.ready()
    friend.until(lambda state: state["players"][0]["ready"])
    host.close()
    while friend.next("presence")["online"] != [1]:
        pass
    friend.ready()
    assert friend.until(lambda state: state["players"][1]["ready"])["phase"] == "waiting"
    return host, friend


def test_the_deal_waits_for_a_host_who_is_told_wherever_they_are(server):
    host, friend = gathered_without_the_host(server)
    with site_socket(server, host.token) as elsewhere:
        assert ask(elsewhere, type="ping") == {"type": "awaited"}
    assert Client(server, host.code, host.token).until(lambda state: state["round"])["nonce"]
    assert friend.until(lambda state: state["round"])["deadline"] > friend.state["now"] + 10_000


def test_a_program_that_reads_the_state_is_there(server):
    host, friend = gathered_without_the_host(server)
    assert server.api(f"rooms/{host.code}")["phase"] == "waiting"
    assert server.api(f"rooms/{host.code}", token=friend.token)["phase"] == "waiting"
    assert server.api(f"rooms/{host.code}", token=host.token)["phase"] == "playing"


def test_a_page_in_the_background_is_not_there(server):
    host, friend = seat_guests(server, turn_seconds=15)
    host.send("attention", away=True)
    host.ready()
    friend.ready()
    assert host.until(lambda state: all(player["ready"] for player in state["players"]))["phase"] == "waiting"
    host.send("attention", away=False)
    assert friend.until(lambda state: state["round"])["phase"] == "playing"


def test_the_lobby_marks_a_room_whose_host_is_away(start_server):
    site = start_server()
    (host,) = seat_guests(site, people=1, public=True)
    assert "host is away" not in site.request("GET", "/")[1]
    with site_socket(site) as lobby:
        ask(lobby, type="watch", page="home")
        host.close()
        assert "host is away" in lobby.recv(30)
    wait_until(lambda: "host is away" in site.request("GET", "/")[1])


def test_a_rematch_is_declined_from_the_old_room(server):
    one, other = clients = seat_guests(server)
    deal(clients)
    one.send("resign")
    one.send("rematch")
    other.until(lambda state: "decline" in state["allowed"])
    other.send("decline")
    assert one.until(lambda state: state["declined"])["rematch"] is None


def test_a_page_is_not_there_until_it_says_so(server):
    host, friend = gathered_without_the_host(server)
    page = Client(server, host.code, host.token, extras="roll_call")
    page.next("roll_call")
    page.send("attention", away=True, hidden=True)
    page.send("ping")
    page.next("pong")
    assert server.api(f"rooms/{host.code}")["phase"] == "waiting"
    page.send("attention", away=False)
    assert friend.until(lambda state: state["round"])["phase"] == "playing"


def test_a_program_whose_link_has_died_silently_is_not_there(server):
    host, friend = seat_guests(server, turn_seconds=15, social=True)
    host.ready()
    friend.until(lambda state: state["players"][0]["ready"])
    # While this is held, the host's library reads nothing and so answers no ping.
    with host.socket.protocol_mutex:
        time.sleep(CONFIRMED_SECONDS + 0.2)
        friend.ready()
        while friend.next("presence")["online"] != [1]:
            pass
        assert friend.state["phase"] == "waiting"
    assert friend.until(lambda state: state["round"])["phase"] == "playing"
