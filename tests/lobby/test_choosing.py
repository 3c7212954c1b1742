"""The games in front, all of them by family, and the questions that find one."""

import html
import re

import pytest

from dominoes_site.clubs.models import Club
from games.engine.catalog import PRESETS
from games.words import catalog

pytestmark = pytest.mark.django_db
FAMILIES = [family.key for family in catalog.FAMILIES]


def in_front(client, path="/"):
    text = client.get(path).text
    return re.findall(r'name="game" value="(\w+)"', text), re.search(r'value="(\w+)"[^>]* checked', text)[1]


def test_a_newcomer_sees_the_families_and_the_rest_one_step_away(client):
    assert in_front(client) == in_front(client, "/?game=chess") == (FAMILIES, "draw")
    assert 'href="/games"' in client.get("/").text
    assert sorted(re.findall(r'href="/\?game=(\w+)', client.get("/games").text)) == sorted(PRESETS)


@pytest.mark.parametrize("preset", PRESETS)
def test_any_game_comes_to_the_front_and_starts_in_one_click(client, preset):
    games, chosen = in_front(client, f"/?game={preset}")
    assert (set(games), chosen) == ({*FAMILIES, preset}, preset)
    assert client.get(client.post("/", {"game": preset, "level": "easy"}).url).context["state"]["preset"] == preset


def test_my_last_three_games_stay_in_front(client):
    for game in ("cuban", "block", "dominican", "train_chain", "dominican"):
        client.post("/", {"game": game, "level": "easy"})
    assert in_front(client) == (["dominican", "train_chain", *FAMILIES], "dominican")
    assert in_front(client, "/?game=cuban")[0] == ["cuban", "dominican", "train_chain", *FAMILIES]


OURS = {"preset": "fives", "seats": "3", "clock": "60", "hand": "6", "name": "Ada"}


def opened(client, response):
    state = client.get(response.url).context["state"]
    bots = [player["bot"] for player in state["players"]]
    return state["variant"], state["options"]["hand"], state["turn_seconds"], bots, state["public"]


def shown_rules(client):
    found = re.search(r'name="house_rules" value="([^"]+)"', client.get("/").text)
    return {"game": "house", "house_rules": html.unescape(found[1])}


def test_the_last_house_rules_are_a_card_of_their_own_that_opens_them(client):
    client.post("/new", OURS | {"public": "true", "bots": "1"})
    assert in_front(client) == (["house", *FAMILIES], "house")
    assert in_front(client, "/?game=fives")[1] == "fives"
    assert client.get("/new?game=house").context["form"].choices["options"] == {"hand": 6}
    ours = shown_rules(client)
    assert opened(client, client.post("/", ours)) == ("fives", 6, 60, [None] * 3, False)
    assert client.post("/", ours | {"pair": "1"}).url == "/pairing"

    client.post("/", {"game": "draw"})
    assert in_front(client) == (FAMILIES, "draw")
    # An older tab still shows them.
    assert opened(client, client.post("/", ours | {"level": "easy"})) == ("fives", 6, 60, [None, "easy", "easy"], False)


@pytest.mark.parametrize("rules", ["", "preset=chess", "preset=fives&hand=99"])
def test_house_rules_that_cannot_be_played_open_no_room(client, rules):
    assert client.post("/", {"game": "house", "house_rules": rules, "name": "Ada"}).status_code == 400


def test_rules_that_were_changed_in_the_room_are_the_ones_remembered_and_found_a_club(client):
    room = client.post("/", {"game": "draw", "name": "Ada"}).url
    client.post(f"{room}/setup", OURS)
    assert shown_rules(client)["house_rules"] == "preset=fives&seats=3&clock=60&hand=6"
    client.post("/clubs", {"club": "Sundays"})
    assert Club.objects.get().rules["hand"] == "6"


def results(client, path="/games/ours", asked=0):
    page = client.get(path)
    answers = re.findall(r'class="pick" href="([^"]+)"', page.text)
    assert len(answers) != 1
    return [found for answer in answers for found in results(client, answer, asked + 1)] or [(path, asked, page)]


def test_the_questions_reach_every_game_within_four_and_keep_partners_partners(client):
    found = results(client)
    assert {page.context["card"].key for _path, _asked, page in found} == set(PRESETS)
    for path, asked, page in found:
        assert asked <= 4, path
        onward = client.get(html.unescape(re.search(r'class="button gold" href="([^"#]+)', page.text)[1])).context
        key = page.context["card"].key
        if "form" in onward:
            assert (onward["form"].house.preset.key, onward["form"].errors) == (key, [])
            has_teams = onward["form"].house.rules().has_teams
        else:
            assert onward["game"] == key
            has_teams = PRESETS[key].options.get("teams", False)
        assert has_teams == ("/pairs/" in path), path


@pytest.mark.parametrize(
    ("answers", "preset"),
    [("pairs/pips/200/yes", "dominican"), ("trains/box", "train_box"), ("alone/pips/pass", "block")],
)
def test_answers_lead_to_their_game(client, answers, preset):
    assert client.get(f"/games/ours/{answers}").context["card"].key == preset


@pytest.mark.parametrize("answers", ["chess", "trains/chain/more", "trains//"])
def test_answers_that_were_never_offered_are_not_found(client, answers):
    assert client.get(f"/games/ours/{answers}").status_code == 404
