"""The site is started with this folder in INSTALLED_APPS, and is then used as a player would use it."""

import io
import json
import re
import zipfile

import pytest

from games.engine.catalog import make_rules
from games.engine.tiles import pips_in
from tests.support.forms import Browser
from tests.support.server import ROOT, Server
from tests.support.sockets import deal, play_round
from tests.support.visitors import PASSWORD

pytestmark = pytest.mark.xdist_group("toy kind")


@pytest.fixture(scope="module")
def site(tmp_path_factory, head_start):
    settings = {"DJANGO_SETTINGS_MODULE": "tests.toy_kind.settings", "PYTHONPATH": str(ROOT)}
    with Server(head_start(tmp_path_factory.mktemp("toy-kind")), **settings) as running:
        yield running
    assert "Traceback" not in running.log, running.log


def start_sprint(browser):
    """The new room's code, and its page."""
    page = browser.submit("/sprints")
    return re.search(r'"code": "(\w+)"', page)[1], page


def run_sprint(browser):
    """The last state of a sprint that is played to its end."""
    with browser.socket(start_sprint(browser)[0]) as socket:
        deal([socket])
        play_round([socket])
        return socket.state


def test_its_migration_is_the_only_one_that_it_needs(site):
    site.manage("makemigrations", "--check", "--dry-run")


def test_it_has_a_page_a_link_in_the_menu_and_a_part_of_the_rooms_page(site):
    browser = Browser(site)
    assert '<a href="/sprints">' in browser.get("/").decode()
    code, page = start_sprint(browser)
    assert "<h1>Sprint: Block</h1>" in page
    assert "Your sprints (1)" in page
    assert f"{code}: unfinished" in browser.get("/sprints").decode()
    assert "Sprint: Block" in browser.get("/").decode()


def test_it_is_played_under_its_own_policy_dealer_refusals_and_state(site):
    browser = Browser(site)
    code, _ = start_sprint(browser)
    assert site.request("GET", f"/r/{code}")[0] == 403
    with browser.socket(code) as socket:
        assert (socket.state["kind"], socket.state["pips_held"]) == ("sprint", None)
        deal([socket])
        state = socket.until(lambda state: state["legal"])
        assert sorted(state["hand"]) == sorted(make_rules("block", 2, {}).tiles(1)[:7])
        assert state["pips_held"] == pips_in(state["hand"])
        assert {"hint", "resign"}.isdisjoint(state["allowed"])
        socket.send("resign")
        assert socket.next("error")["message"] == "A sprint is too short to resign."
        play_round([socket])
        assert (socket.state["phase"], socket.state["round"]) == ("finished", 1)
        socket.send("rematch")
        assert socket.next("error")["message"] == "Start another sprint from the list."
    assert f"{code}: {socket.state['scores'][0]}" in browser.get("/sprints").decode()
    assert site.shell("from games.models import MatchScore; print(MatchScore.objects.count())") == "0"


def test_its_player_data_is_described_merged_exported_and_deleted(site):
    at_home, elsewhere = Browser(site), Browser(site)
    at_home.submit("/signup", username="Sprinter", password=PASSWORD)
    played = [run_sprint(at_home), run_sprint(elsewhere)]
    assert "Sprints run: 1" in elsewhere.get("/logout").decode()

    elsewhere.submit("/login", username="Sprinter", password=PASSWORD)
    with zipfile.ZipFile(io.BytesIO(at_home.get("/account/data.zip"))) as download:
        exported = json.loads(download.read("sprints.json"))["sprints"]
    assert exported == [{"room__code": state["code"], "points": state["scores"][0]} for state in played]

    assert "Your account is deleted." in at_home.submit("/account/delete", password=PASSWORD)
    rows = f"Sprint.objects.filter(room__code__in={[state['code'] for state in played]})"
    assert site.shell(f"from tests.toy_kind.models import Sprint; print({rows}.count())") == "0"
