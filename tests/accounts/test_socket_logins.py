"""Who may open a socket, and which sockets end with a login. All against the real server."""

import re
import subprocess

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.forms import Browser
from tests.support.seeds import digest
from tests.support.sockets import Client
from tests.support.visitors import PASSWORD

LOGIN_ENDED = 4001


@pytest.fixture
def code(server):
    return server.api("rooms", {"variant": "fives"}, server.guest("Host"))["code"]


@pytest.fixture
def name(request):
    return f"Ada {digest(request.node.name)[:8]}"


@pytest.fixture
def laptop(server, name, code):
    browser = Browser(server)
    browser.submit("/signup", username=name, password=PASSWORD)
    browser.submit(f"/r/{code}/join")
    return browser


@pytest.fixture
def phone(server, name, laptop):
    browser = Browser(server)
    browser.submit("/login", username=name, password=PASSWORD)
    return browser


def make_token(browser):
    """The secret, and the path that revokes it."""
    page = browser.submit("/account/tokens", name="Bot")
    return re.search(r"dom_[\w-]+", page)[0], re.findall(r"/account/tokens/\d+/revoke", page)[-1]


def assert_ends(client):
    with pytest.raises(ConnectionClosed) as closed:
        client.next("nothing more")
    assert closed.value.rcvd.code == LOGIN_ENDED


def assert_stays(client):
    with client:
        client.send("ping")
        assert client.next("pong")


def assert_refused(connect, *arguments, **options):
    with pytest.raises(InvalidStatus, match="403"):
        connect(*arguments, **options)


def test_a_cookie_needs_the_sites_exact_origin(server, laptop, code):
    with laptop.socket(code) as own:
        assert own.state["seat"] == 1
    here = f"127.0.0.1:{server.port}"
    for origin in (None, "http://evil.example", "http://127.0.0.1:1", f"https://{here}", f"http://{here[:-1]}"):
        assert_refused(laptop.socket, code, origin=origin)
    with pytest.raises(InvalidStatus, match="400"):  # daphne turns this one away before the site sees it.
        laptop.socket(code, origin="null")


def test_a_token_needs_no_origin_and_wins_over_a_cookie(server, laptop, code):
    with laptop.socket(code, token=server.guest("Bo"), origin="http://elsewhere.example") as client:
        assert client.state["seat"] is None
    assert_refused(laptop.socket, code, token="nonsense")


def test_no_cookie_or_an_old_one_only_watches(server, code):
    for headers in ({}, {"Cookie": f"sessionid={'a' * 32}"}, {"Cookie": r'sessionid="aaaaaaaa\000"'}):
        with Client(server, code, headers=headers, origin=server.url) as client:
            assert client.state["seat"] is None


def test_logging_out_ends_only_that_browsers_sockets(server, laptop, phone, code):
    leaving, others = laptop.socket(code), [phone.socket(code), Client(server, code, make_token(laptop)[0])]
    laptop.submit("/logout")
    assert_ends(leaving)
    for other in others:
        assert_stays(other)


def test_a_new_password_ends_every_other_way_in(server, laptop, phone, code):
    token = make_token(laptop)[0]
    own, others = laptop.socket(code), [phone.socket(code), Client(server, code, token)]
    laptop.submit("/account/password", password=PASSWORD, new_password="another good one")
    for other in others:
        assert_ends(other)
    assert_refused(Client, server, code, token)
    with phone.socket(code) as again:
        assert again.state["seat"] is None
    own.send("ping")
    assert own.next("pong")
    laptop.submit("/logout")
    assert_ends(own)


def test_revoking_a_token_ends_only_its_sockets(server, laptop, code):
    token, revoke_path = make_token(laptop)
    revoked, others = Client(server, code, token), [Client(server, code, make_token(laptop)[0]), laptop.socket(code)]
    assert revoked.state["seat"] == 1
    laptop.submit(revoke_path)
    assert_ends(revoked)
    assert_refused(Client, server, code, token)
    for other in others:
        assert_stays(other)


def test_a_guest_who_signs_up_stays_at_the_table(server, code, name):
    browser = Browser(server)
    browser.submit(f"/r/{code}/join", name="Ada")
    client = browser.socket(code)
    browser.submit("/signup", username=name, password=PASSWORD)
    assert client.until(lambda state: not state["players"][1]["guest"])["players"][1]["name"] == name
    assert_stays(client)


def test_the_operators_new_password_ends_sockets(server, laptop, name, code):
    client = laptop.socket(code)
    # In a session of its own the command has no terminal, so it reads the password from its input.
    command, typed = [*server.command, "changepassword", name.upper()], b"another good one\n" * 2
    subprocess.run(command, input=typed, env=server.environment, check=True, start_new_session=True, timeout=120)
    assert_ends(client)
    assert "Log out" in Browser(server).submit("/login", username=name, password="another good one")


def test_a_ban_ends_sockets_and_refuses_new_ones(server, laptop, name, code):
    token = make_token(laptop)[0]
    player_id = server.shell(
        "from games.models import Player;"
        f"Player.objects.create_superuser('Op {name}', '{PASSWORD}'); print(Player.objects.get(name='{name}').pk)"
    )
    clients, operator = [laptop.socket(code), Client(server, code, token)], Browser(server)
    operator.submit("/admin/login/", username=f"Op {name}", password=PASSWORD)
    operator.submit("/admin/games/player/", action="ban_players", _selected_action=player_id)
    for client in clients:
        assert_ends(client)
    assert_refused(laptop.socket, code)
    assert_refused(Client, server, code, token)
