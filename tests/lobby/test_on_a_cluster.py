import json

from tests.support.site_socket import ask, site_socket


def test_a_room_opened_on_one_process_reaches_the_pages_of_another(start_cluster):
    one, two = start_cluster()
    with site_socket(one) as page:
        assert ask(page, type="watch_lobby") == {"type": "lobby_rows", "open": [], "playing": []}
        code = two.api("rooms", {"variant": "draw", "public": True}, two.guest("Ada"))["code"]
        (row,) = json.loads(page.recv(30))["open"]
    assert (row["code"], "Ada" in row["html"]) == (code, True)
    assert code in one.request("GET", "/")[1]
