"""What an operator sees at start."""

import logging
import socket

import pytest

from dominoes_site import environment
from dominoes_site.environment import SetupError
from dominoes_site.server import network
from dominoes_site.server.console import SecretFilter
from games.base import links
from tests.support.server import Server, free_port
from tests.support.sockets import deal, seat_guests
from tests.support.waiting import wait_until

PUBLIC = "https://dominoes.example"


def complaint(server):
    assert server.launch().process.wait(60) == 1
    (line,) = server.log.splitlines()
    return line


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ({"REDIS_URL": "redis://127.0.0.1:1"}, "REDIS_URL is set without DATABASE_URL"),
        ({"DATABASE_URL": "mysql://127.0.0.1/x"}, "DATABASE_URL must start with postgresql://"),
        ({"DOMINOES_BOT_DELAY": "soon"}, "DOMINOES_BOT_DELAY must be a number"),
        ({"DOMINOES_PUBLIC_URL": "dominoes.example"}, "must look like https://"),
    ],
)
def test_a_wrong_setting_is_named_in_one_line(tmp_path, settings, named):
    assert named in complaint(Server(tmp_path, **settings))


def test_a_service_out_of_reach_is_named_without_its_password(tmp_path):
    database = f"postgresql://ada:hunter2@127.0.0.1:{free_port()}/site"
    no_database = complaint(Server(tmp_path, DATABASE_URL=database))
    no_redis = complaint(Server(tmp_path, DATABASE_URL=database, REDIS_URL=f"redis://:hunter2@127.0.0.1:{free_port()}"))
    assert ("The database cannot be used" in no_database, "REDIS_URL" in no_redis) == (True, True)
    assert "hunter2" not in no_database + no_redis


def test_a_port_in_use_is_named(tmp_path):
    server = Server(tmp_path)
    with socket.create_server(("127.0.0.1", server.port)):
        assert f"port {server.port}: Address already in use" in complaint(server)


def test_a_second_process_on_one_data_folder_is_named(server):
    assert "Another server is using" in complaint(Server(server.data_dir))


def test_the_console_says_when_only_this_computer_can_reach_the_site(server):
    wait_until(lambda: "Only this computer can reach it" in server.log)
    assert ("--share" in server.log, "--host 0.0.0.0" in server.log) == (True, True)


def test_the_secret_key_is_made_once_and_kept_private(tmp_path):
    key = environment.secret_key(tmp_path)
    assert (len(key) >= 50, environment.secret_key(tmp_path)) == (True, key)
    assert [path.stat().st_mode & 0o077 for path in tmp_path.iterdir()] == [0]


@pytest.mark.parametrize(
    ("given", "origin"),
    [("HTTPS://Dominoes.Example:443/", PUBLIC), ("http://[::1]:8000", "http://[::1]:8000"), (f"{PUBLIC}/play", None)],
)
def test_a_public_url_is_reduced_to_its_origin(monkeypatch, given, origin):
    monkeypatch.setenv("URL", given)
    if origin:
        assert environment.origin("URL") == origin
    else:
        with pytest.raises(SetupError, match="no path"):
            environment.origin("URL")


def test_on_all_interfaces_links_use_the_lan_address_even_from_localhost(monkeypatch, settings, rf):
    monkeypatch.setattr(network, "lan_address", lambda: "192.0.2.7")
    assert network.site_urls("127.0.0.1", 8000) == ("http://127.0.0.1:8000", "")
    request = rf.get("/", headers={"Host": "localhost:8000"})
    assert links.is_local_only(request)
    settings.LOCAL_URL, settings.LAN_URL = network.site_urls("0.0.0.0", 8000)
    assert (links.absolute_url(request, "/r/X"), links.is_local_only(request)) == ("http://192.0.2.7:8000/r/X", False)


def test_behind_an_https_proxy_links_cookies_and_sockets_use_the_public_url(start_server):
    site = start_server("--public-url", PUBLIC)
    assert site.api("rooms", {"variant": "draw"}, site.guest())["url"].startswith(f"{PUBLIC}/r/")
    assert site.request("GET", "/", headers={"Host": "dominoes.example", "X-Forwarded-Proto": "https"})[0] == 200
    assert site.request("GET", "/", headers={"Host": "elsewhere.example"})[0] == 400
    deal(seat_guests(site))
    assert f"Friends can reach it at {PUBLIC}" in site.log


def test_check_deploy_is_clean_with_an_https_public_url(tmp_path):
    done = Server(tmp_path, DOMINOES_PUBLIC_URL=PUBLIC).manage("check", "--deploy", "--fail-level", "WARNING")
    assert "no issues (3 silenced)" in done.stdout


@pytest.mark.parametrize("path", ["/r/BCDFGH", "/api/v1/rooms/BCDFGH/record", "/reset/MQ/BCDFGH", "/seat/BCDFGH"])
def test_links_that_grant_something_stay_out_of_the_log(path):
    record = logging.makeLogRecord({"msg": "Internal Server Error: %s", "args": (path,)})
    SecretFilter().filter(record)
    assert record.getMessage().startswith("Internal Server Error: /")
    assert "BCDFGH" not in record.getMessage()
