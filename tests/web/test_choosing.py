"""The games in front, all of them by family, and the questions that find one."""

import html
import re

import pytest

from games import catalog
from games.engine.catalog import PRESETS

pytestmark = pytest.mark.django_db


def in_front(client, path="/"):
    text = client.get(path).text
    return re.findall(r'name="game" value="(\w+)"', text), re.search(r'value="(\w+)"[^>]* checked', text)[1]


def test_a_newcomer_sees_a_few_games_and_the_rest_one_step_away(client):
    assert in_front(client) == in_front(client, "/?game=chess") == (list(catalog.IN_FRONT), "draw")
    assert 'href="/games"' in client.get("/").text
    assert sorted(re.findall(r'href="/\?game=(\w+)', client.get("/games").text)) == sorted(PRESETS)


@pytest.mark.parametrize("preset", PRESETS)
def test_any_game_comes_to_the_front_and_starts_in_one_click(client, preset):
    games, chosen = in_front(client, f"/?game={preset}")
    assert (len(games), chosen) == (5, preset)
    assert client.get(client.post("/", {"game": preset, "level": "easy"}).url).context["state"]["preset"] == preset


def test_my_last_three_games_stay_in_front(client):
    for game in ("cuban", "block", "dominican", "train_chain", "dominican"):
        client.post("/", {"game": game, "level": "easy"})
    assert in_front(client) == (["dominican", "train_chain", "draw", "fives", "block"], "dominican")
    assert in_front(client, "/?game=cuban")[0] == ["cuban", "dominican", "train_chain", "draw", "block"]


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
        onward = client.get(html.unescape(re.search(r'class="button go" href="([^"#]+)', page.text)[1])).context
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
    [("pairs/pips/200/yes", "dominican"), ("trains/chain", "train_chain"), ("alone/pips/pass", "block")],
)
def test_answers_lead_to_their_game(client, answers, preset):
    assert client.get(f"/games/ours/{answers}").context["card"].key == preset


@pytest.mark.parametrize("answers", ["chess", "trains/chain/more", "trains//"])
def test_answers_that_were_never_offered_are_not_found(client, answers):
    assert client.get(f"/games/ours/{answers}").status_code == 404
