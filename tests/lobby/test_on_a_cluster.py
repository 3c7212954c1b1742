import json

from tests.support.site_socket import ask, site_socket


def test_a_room_opened_on_one_process_reaches_the_pages_of_another(start_cluster):
    one, two = start_cluster()
    with site_socket(one) as page:
        assert ask(page, type="watch", page="home")["rows"] == {"open-rooms": [], "playing-rooms": []}
        code = two.api("rooms", {"variant": "draw", "public": True}, two.guest("Ada"))["code"]
        (row,) = json.loads(page.recv(30))["rows"]["open-rooms"]
    assert (row["id"], "Ada" in row["html"]) == (f"open-row-{code}", True)
    assert code in one.request("GET", "/")[1]
