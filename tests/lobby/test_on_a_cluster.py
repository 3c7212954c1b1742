import json

from tests.support.site_socket import ask, site_socket


def test_a_room_opened_on_one_process_reaches_the_pages_of_another(start_cluster):
    one, two = start_cluster()
    with site_socket(one) as page, site_socket(one) as released:
        assert ask(page, type="watch_lobby", rows=True) == {"type": "lobby_rows", "open": [], "playing": []}
        assert ask(released, type="watch_lobby") == {"type": "lobby"}
        code = two.api("rooms", {"variant": "draw", "public": True}, two.guest("Ada"))["code"]
        assert json.loads(released.recv(30)) == {"type": "lobby"}
        (row,) = json.loads(page.recv(30))["open"]
    assert (row["code"], "Ada" in row["html"]) == (code, True)
    assert code in one.request("GET", "/lobby")[1]
