"""Saved rules keep their name on whatever is set up from them, for as long as it is true."""

import re

import pytest
from django.test import Client
from django.urls import reverse
from django.utils.html import escape

from dominoes_site.accounts.services.players import delete_player
from dominoes_site.clubs.models import Club
from dominoes_site.common.forms import RoomForm
from dominoes_site.lobby.models import SavedRules
from dominoes_site.scorepads.models import Pad
from dominoes_site.tournaments.models import Tournament
from dominoes_site.tournaments.services import entries, organiser
from games.models import Room
from games.notices import outbox
from games.player_data.matches import Matches
from games.rooms import seating
from games.storage import rematches
from games.storage.commit import perform
from games.storage.loading import load_room
from tests.support.tables import dealt, finished, guest, member, seated, send
from tests.support.visitors import browser_of, merged

pytestmark = pytest.mark.django_db
NAME = "<b>Abuela's</b> rules"
TITLE = f"“{NAME}”"
OURS = {"preset": "all_fives", "seats": "2", "clock": "none", "hand": "6"}


@pytest.fixture
def ada():
    return guest("Ada")


@pytest.fixture
def ours(ada):
    """What picks Ada's saved rules."""
    return f"saved-{SavedRules.objects.create(player=ada, title=NAME, choices=OURS).pk}"


def shows_name(page):
    assert "<b>Abuela" not in page.text
    return escape(NAME) in page.text


def open_ours(ada, ours, **fields):
    return Room.objects.get(code=browser_of(ada).post("/new", {"preset": ours, **fields}).url.split("/")[-1])


def as_drawn(browser, query):
    """What the form sends once the server has drawn it for these choices."""
    form = browser.get("/new/fields", query).context["form"]
    named = {"preset": "named", "rules_name": form.name, "named_rules": form.query}
    return form.rule_choices | named | {"shown_preset": form.house.preset.key}


def test_they_are_on_the_home_page_and_stay_chosen_once_played(ada, ours):
    browser = browser_of(ada)
    assert shows_name(browser.get("/"))
    page = browser.get(browser.post("/", {"game": ours, "level": "easy"}).url)
    assert (page.context["state"]["options"]["hand"], page.context["title"]) == (6, TITLE)
    assert re.findall(r'value="(house|saved-\d+)"[^>]* checked', browser.get("/").text) == [ours]
    assert browser.get("/new", {"game": ours}).context["form"].name == NAME
    assert Client().post("/", {"game": ours, "level": "easy"}).status_code == 400


def test_the_variant_that_they_were_made_from_does_not_join_them_there(ada, ours):
    browser = browser_of(ada)
    for game in (ours, "draw"):
        browser.post("/", {"game": game, "level": "easy"})
    assert [(key, title) for key, title, _card in browser.get("/").context["own_games"]] == [(ours, NAME)]


def test_a_match_and_its_rematch_keep_the_name_when_the_saved_rules_are_gone(ada, ours):
    room, bob = open_ours(ada, ours), guest("Bob")
    SavedRules.objects.all().delete()
    assert shows_name(Client().get(f"/r/{room.code}"))
    browser = browser_of(bob)
    browser.post(f"/r/{room.code}/join")
    assert shows_name(browser.get("/matches"))
    send(dealt(load_room(room.pk)), ada, "resign")
    for path in ("/history", f"/r/{room.code}/replay", "/lobby"):
        assert shows_name(browser.get(path)), path
    assert not shows_name(browser.get(f"/players/{ada.public_id}"))
    perform(room.pk, lambda latest: rematches.offer_rematch(latest, bob.pk))
    assert shows_name(browser_of(ada).get("/invitations"))


def test_a_public_list_leaves_the_name_out(ada, ours):
    open_ours(ada, ours, public="true")
    fields = {"title": "Cup", "format": "swiss", "wait": "60", "break": "60", "listed": "on", "preset": ours}
    browser_of(ada).post("/tournaments/new", fields)
    page = Client().get("/")
    assert (page.text.count("All Fives, house rules"), shows_name(page)) == (2, False)


@pytest.mark.parametrize(
    ("change", "name"),
    [({"clock": "60"}, NAME), ({"seats": "3"}, NAME), ({"hand": "5"}, ""), ({"length": "100"}, "")],
)
def test_the_form_keeps_the_name_only_while_the_rules_are_the_same(ada, ours, change, name):
    assert RoomForm(as_drawn(browser_of(ada), {"preset": ours}) | change).name == name


def test_another_game_in_their_place_starts_from_its_own_rules(ada, ours):
    form = RoomForm(as_drawn(browser_of(ada), {"preset": ours}) | {"preset": "fives"})
    assert (form.title, form.errors) == ("Fives", [])


@pytest.mark.parametrize(
    ("choices", "name"), [({"seats": 3}, NAME), ({"options": {"hand": 5}}, None), ({"variant": "draw"}, None)]
)
def test_a_table_keeps_the_name_only_while_the_rules_are_the_same(ada, ours, choices, name):
    room = open_ours(ada, ours)
    assert perform(room.pk, lambda latest: seating.set_up(latest, ada.pk, choices)).setup.rules_name == name


@pytest.mark.parametrize("name", ["fives", "Partners Dominican!", "TREN MEXICANO"])
def test_they_cannot_take_the_name_of_one_of_the_games(client, name):
    assert client.post("/house-rules/save?preset=draw&hand=6", {"title": name}).status_code == 400
    assert RoomForm({"preset": "draw", "hand": "6", "rules_name": name}).title == "Draw, house rules"


def test_the_name_follows_a_merge_and_goes_with_the_account(ada, ours):
    room, heir = open_ours(ada, ours), member("ada")
    merged(ada, heir)
    assert NAME in Matches().export(heir)["matches.json"].decode()
    over = finished(seated([heir], options={"rounds": 1}, bots=["easy"], rules_name=NAME))
    delete_player(heir)
    outbox.carry_out_due("merges")
    assert Room.objects.get(pk=room.pk).title == "All Fives, house rules"
    assert Room.objects.get(pk=over.id).title == "Fives, one round"


def test_a_club_a_pad_and_a_tournament_keep_the_name(ada, ours):
    browser, bob = browser_of(ada), guest("Bob")
    club = browser.post("/clubs", {"club": "Sundays", "preset": ours}).url
    assert shows_name(browser.get(club))
    assert (
        browser.get(browser.post(reverse("club-new-table", args=[Club.objects.get().code])).url).context["title"]
        == TITLE
    )

    browser.post(reverse("new-scorepad"), {"game": ours, "seats": "2"})
    assert Pad.objects.get().game == TITLE

    fields = {"title": "Cup", "format": "swiss", "wait": "60", "break": "60", "plays": "on", "preset": ours}
    assert shows_name(browser.get(browser.post("/tournaments/new", fields).url))
    cup = Tournament.objects.get()
    entries.enter(cup, bob)
    organiser.start(cup, ada)
    outbox.carry_out_due()
    assert Room.objects.get(kind="tournament").title == TITLE


@pytest.mark.parametrize(
    ("sent", "preset"),
    [
        ({}, "draw"),
        ({"preset": "partners", "version": "dominican"}, "dominican"),
        ({"preset": "block", "version": "cuban"}, "block"),
    ],
)
def test_a_new_club_plays_the_game_that_its_founder_chose(ada, sent, preset):
    browser_of(ada).post("/clubs", {"club": "Sundays", **sent})
    assert Club.objects.get().rules["preset"] == preset


def test_a_club_cannot_be_founded_on_the_rules_of_someone_else(ours):
    assert browser_of(guest()).post("/clubs", {"club": "Sundays", "preset": ours}).status_code == 400
    assert not Club.objects.exists()


@pytest.mark.parametrize(
    ("sent", "title"),
    [
        ({"preset": "dominican", "capicua": "30", "length": "150"}, "Partners, Dominican, house rules"),
        ({"preset": "puerto_rican", "length": "400"}, "Partners, house rules"),
        ({"preset": "train_box", "double_blank": "50"}, "Mexican Train, as in the box, house rules"),
        ({"preset": "train_12_to_6", "last_engine": "7"}, "Mexican Train, house rules"),
        ({"preset": "all_fives", "hand": "6", "set": "9", "length": "400"}, "Fives, house rules"),
    ],
)
def test_small_changes_with_no_name_keep_a_title_that_is_still_true(sent, title):
    assert RoomForm(sent).title == title
