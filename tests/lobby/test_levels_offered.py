"""Master is offered only where there is one. Elsewhere, a program that asks for it gets an expert."""

import re

import pytest

from dominoes_site.common.forms import RoomForm
from games.bots.levels import LEVELS
from games.models import Seat, SoloStanding
from games.protocol.seat_state import state_for
from games.storage.commit import perform
from games.storage.loading import load_room
from tests.support.tables import guest, moved, seated, send, started
from tests.support.visitors import browser_of, call

pytestmark = pytest.mark.django_db
ODD = {"set": 9, "hand": 3}


def bots_at(room):
    return [seat.bot for seat in room.seats]


def test_the_form_offers_the_levels_of_its_rules_and_settles_on_the_expert():
    standard, odd = (RoomForm({"preset": "draw", "bots": 1, "level": "master", **rules}) for rules in ({}, ODD))
    assert [value for value, _label in standard.fields["level"].choices] == list(LEVELS)
    assert [value for value, _label in odd.fields["level"].choices] == list(LEVELS[:-1])
    assert (standard.bots, odd.bots, odd.errors) == (["master"], ["expert"], [])


def test_the_home_page_shows_master_for_the_games_that_have_one():
    browser = browser_of(guest())
    browser.post("/new", {"preset": "draw", "bots": 1, **ODD})

    def master_at(path):
        return re.search(
            r'<button class="([^"]*)" name="level" value="master" data-for="([^"]*)"', browser.get(path).text
        )

    classes, games = master_at("/").groups()
    assert (classes, "draw" in games.split(), "house" in games.split()) == ("button unchosen", True, False)
    assert master_at("/?game=draw")[1] == "button"


def test_a_board_with_no_master_offers_none_in_its_queue_or_its_ladder(monkeypatch):
    browser = browser_of(ada := guest())
    SoloStanding.objects.create(board="draw", player=ada, strength=LEVELS.index("expert"), wins=1)

    def offered():
        pages = (browser.get(path).text for path in ("/pairing/draw", "/leaderboards/draw?by=computer"))
        return [re.findall(r'name="level" value="(\w+)"', page)[-1] for page in pages]

    assert offered() == ["master", "master"]
    for module in ("pairing", "leaderboards"):
        monkeypatch.setattr(f"dominoes_site.{module}.views.levels_for", lambda rules: LEVELS[:-1])
    assert offered() == ["expert", "expert"]


def test_a_program_that_asks_for_a_master_gets_an_expert():
    ada = guest()
    code = call("POST", "rooms", {"variant": "draw", "options": ODD, "bots": ["master"]}, ada).json()["code"]
    state = call("GET", f"rooms/{code}").json()
    assert (state["players"][1]["bot"], state["levels"]) == ("expert", ["easy", "medium", "expert"])
    waiting = seated([ada], "draw", seats=2, options=ODD)
    assert bots_at(send(waiting, ada, "add_bot", seat=1, level="master")) == ["", "expert"]


def test_a_master_becomes_an_expert_when_the_rules_change():
    ada = guest()
    room = seated([ada], "draw", bots=["master"])
    assert (bots_at(room), state_for(room, ada.pk)["levels"]) == (["", "master"], LEVELS)
    send(room, ada, "setup", options=ODD)
    assert bots_at(load_room(room.id)) == ["", "expert"]


def test_a_stored_match_keeps_its_master_and_its_rematch_does_not():
    ada = guest()
    room = started([ada], "draw", options=ODD, bots=["easy"])
    room = moved(perform(room.id, lambda latest: latest.change_seat(1, bot="master")))
    assert bots_at(load_room(room.id)) == ["", "master"]
    code = send(send(room, ada, "resign"), ada, "rematch").setup.rematch["code"]
    assert [seat.bot for seat in Seat.objects.filter(room__code=code)] == ["", "expert"]
