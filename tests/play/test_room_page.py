"""The room's page as the server sends it."""

import json
import re

import pytest

from games.storage.finding import room_state
from tests.support import tables

pytestmark = pytest.mark.django_db(transaction=True)


def embedded_state(response):
    return json.loads(re.search(r'id="initial-state"[^>]*>(.*?)</script>', response.text)[1])


def invitation(client, name="Ada"):
    return client.post("/", {"game": "fives", "name": name}).url


def test_opening_the_invitation_takes_no_seat_and_previews_well(client):
    address = invitation(client, '<b>"Ada"</b>')
    client.logout()
    response = client.get(address)
    assert [player["taken"] for player in embedded_state(response)["players"]] == [True, False]
    assert 'og:title" content="&lt;b&gt;&quot;Ada&quot;&lt;/b&gt; invites you to play Fives"' in response.text
    assert '<b>"Ada"' not in response.text
    assert '<meta name="robots" content="noindex">' in response.text


@pytest.mark.parametrize(("level", "is_on_the_felt"), [("easy", True), ("", False)])
def test_a_match_against_a_bot_is_sent_with_its_felt_showing(client, level, is_on_the_felt):
    page = client.post("/", {"game": "draw", "name": "Ada", "level": level}, follow=True).text
    shown = ['<div id="play">' in page, '"headline">Dealing…<' in page, 'id="waiting"' not in page]
    assert shown == [is_on_the_felt] * 3


def test_a_code_forgives_case_spaces_and_a_last_slash(client):
    address = invitation(client)
    code = address.rsplit("/", 1)[1]
    assert client.get(f"/r/{code[:3].lower()} {code[3:]}").url == address
    assert client.get(f"{address}/").url == address


@pytest.mark.parametrize("suffix", ["", "/rules", "/qr.svg"])
def test_an_unknown_code_is_not_found(client, suffix):
    assert client.get(f"/r/NOSUCH{suffix}").status_code == 404


def test_the_link_and_its_qr_code_follow_the_public_address(client, settings):
    address = invitation(client)
    local = client.get(f"{address}/qr.svg", headers={"Host": "localhost"})
    assert local["Content-Type"] == "image/svg+xml"
    assert "Only this computer" in client.get(address, headers={"Host": "localhost"}).text
    settings.PUBLIC_URL = "https://dominoes.example"
    page = client.get(address, headers={"Host": "localhost"}).text
    assert f'id="room-url" value="https://dominoes.example{address}?k=' in page
    assert "Only this computer" not in page
    assert client.get(f"{address}/qr.svg", headers={"Host": "localhost"}).content != local.content


def test_a_room_with_no_free_seat_does_not_ask_to_send_its_link(client):
    assert '<section id="invitation" class="card">' in client.get(invitation(client)).text
    ada = tables.guest("Ada")
    client.force_login(ada)
    page = client.get(f"/r/{tables.seated([ada, tables.guest('Ben')]).code}").text
    assert '<section id="invitation" class="card" hidden>' in page


@pytest.mark.parametrize("game", ["fives", "mexican_train"])
def test_only_mexican_train_fetches_the_styles_of_its_lanes(client, game):
    page = client.post("/", {"game": game, "name": "Ada"}, follow=True).text
    assert ("css/board/trains" in page) == (game == "mexican_train")


def test_a_refused_name_comes_back_with_the_reason(client):
    address = invitation(client)
    client.logout()
    page = client.post(f"{address}/join", {"name": "N" * 40}, follow=True).text
    assert f'value="{"N" * 40}"' in page
    assert "at most 32 characters" in page


def test_the_page_names_no_tile_but_the_visitors_own(client):
    ada, ben = tables.guest("Ada"), tables.guest("Ben")
    code = tables.started([ada, ben]).code
    client.force_login(ada)
    response = client.get(f"/r/{code}")
    current = room_state(code).match.rounds[-1]
    assert set(re.findall(r'"(\d-\d)"', response.text)) == {*current.position.hands[0], *current.deal.lot}
    assert "no-store" in response["Cache-Control"]


@pytest.mark.parametrize(
    ("fields", "is_ready"),
    [
        ({"nonce": "ab12"}, True),
        ({}, False),
        ({"nonce": "not hex"}, False),
        ({"nonce": "ab", "commitment": "0"}, False),
    ],
)
def test_joining_with_a_good_nonce_says_ready_too_and_a_bad_one_still_gives_the_seat(client, fields, is_ready):
    address = invitation(client)
    client.logout()
    commitment = embedded_state(client.get(address))["commitment"]
    response = client.post(f"{address}/join", {"name": "Ben", "commitment": commitment, **fields}, follow=True)
    state = embedded_state(response)
    assert (state["seat"], state["players"][1]["ready"]) == (1, is_ready)
    assert room_state(state["code"]).seats[1].nonce == ("ab12" if is_ready else None)
