import random
import re

import pytest
from django.urls import reverse

from dominoes_site.common.forms import RoomForm
from games.bots.levels import LEVELS
from games.engine.catalog import PRESETS
from games.models import Room
from games.rooms import seating
from games.storage.loading import load_room
from games.words.catalog import BOTS
from tests.support.tables import act, guest, seated
from tests.support.visitors import browser_of

pytestmark = pytest.mark.django_db


def open_room(client, **sent):
    response = client.post("/new", {"name": "Ada", **sent})
    assert response.status_code == 302, response.context["errors"]
    return Room.objects.get(code=response.url.removeprefix("/r/"))


def choices(name, **sent):
    form = RoomForm(sent)
    field = {setting.name: setting for setting in [*form.fields.values(), *form.settings]}.get(name)
    return field and [value for value, _ in field.choices]


@pytest.mark.parametrize("preset", PRESETS)
def test_every_preset_can_be_opened(client, preset):
    assert open_room(client, preset=preset).preset == preset


def test_every_level_and_clock_is_offered():
    assert tuple(BOTS) == LEVELS
    assert choices("clock") == ["none", "15", "30", "60", "86400", "259200", "604800"]


def test_seats_clock_bots_and_listing_reach_the_room(client):
    room = open_room(client, preset="mexican_train", seats=8, clock=86400, bots=5, level="easy", public="true")
    assert (room.seat_count, room.turn_seconds, room.is_public) == (8, 86400, True)
    assert [seat.bot for seat in room.seats.all()] == [""] * 3 + ["easy"] * 5


def test_only_changed_rules_are_kept_so_the_hand_follows_the_seats(client):
    room = open_room(client, preset="draw", seats=4, bots=1, spinners="none", hand="")
    assert (room.chosen_options, room.options["hand"], room.preset) == ({"spinners": "none"}, 5, "")
    assert act(load_room(room.pk), seating.start, room.seats.first().player).match.rules.options["hand"] == 7


@pytest.mark.parametrize(
    ("sent", "rounds", "target"),
    [
        ({"preset": "fives", "length": "61"}, None, 61),
        ({"preset": "fives", "ends": "rounds"}, 5, None),
        ({"preset": "fives_one_round", "ends": "target"}, None, 100),
        ({"preset": "draw_one_line", "ends": "rounds", "length": " 3 "}, 3, None),
    ],
)
def test_a_match_ends_by_rounds_or_by_score(client, sent, rounds, target):
    options = open_room(client, **sent).options
    assert (options["rounds"], options["target"]) == (rounds, target)


def test_what_is_offered_follows_the_other_choices():
    assert choices("seats", preset="partners") == ["4"]
    assert choices("teams", preset="block", seats=3) is None
    assert choices("teams", preset="block", seats=4) == ["", "true"]
    assert choices("hand", preset="draw", seats=4) == ["3", "4", "", "6", "7"]
    assert choices("set", preset="mexican_train", seats=5) is None
    assert choices("last_engine", preset="mexican_train", first_engine=2) == ["0", "", "2"]
    assert choices("lead_scores", preset="draw") is None


def test_any_offered_choice_is_kept_and_leads_to_a_form_that_can_be_sent():
    chance = random.Random(7)
    for preset in PRESETS:
        sent = {"preset": preset}
        for _ in range(25):
            form = RoomForm(sent)
            shown = [*form.fields.values(), *form.settings]
            sent = {field.name: field.value for field in shown}
            assert RoomForm(sent).errors == [], sent
            assert all(field.value in dict(field.choices) for field in shown), sent
            field = chance.choice([field for field in shown if field.name != "preset"])
            sent[field.name] = value = chance.choice(field.choices)[0]
            after = RoomForm(sent)
            assert {new.name: new.value for new in [*after.fields.values(), *after.settings]}[field.name] == value


@pytest.mark.parametrize(
    ("sent", "named"),
    [
        ({"preset": "draw", "seats": 4, "hand": 10}, "Tiles in a hand"),
        ({"preset": "draw", "seats": 5}, "Seats"),
        ({"preset": "draw", "bots": 2}, "Bots"),
        ({"preset": "draw", "lead_scores": "true"}, "The lead can score"),
        ({"preset": "fives", "length": "4"}, "from 5 to 1000"),
        ({"preset": "draw", "length": "true"}, "from 1 to 50"),
        ({"preset": "draw", "hand": "9" * 5000}, "Tiles in a hand"),
        ({"preset": "draw", "clock": "1"}, "Clock"),
        ({"preset": "\x00"}, "Game"),
    ],
)
def test_an_impossible_choice_is_refused_by_name(client, sent, named):
    response = client.post("/new", {"name": "Ada", **sent})
    assert response.status_code == 400
    assert named in " ".join(response.context["errors"])
    assert 'value="Ada"' in response.text
    assert not Room.objects.exists()


def test_my_last_choice_is_remembered(client):
    open_room(client, preset="all_fives", seats=3, clock=60, hand=6, length=150)
    for path in ("/new", "/new?game=all_fives"):
        form = client.get(path).context["form"]
        assert (form.house.preset.key, form.house.seats, form.turn_seconds) == ("all_fives", 3, 60)
        assert form.house.changes == {"hand": 6, "target": 150}
    form = client.get("/new?game=block").context["form"]
    assert (form.house.preset.key, form.house.changes, form.turn_seconds, form.public) == ("block", {}, 60, False)


@pytest.mark.parametrize(
    ("earlier", "sent", "changes", "lost"),
    [
        ("draw", {"preset": "fives", "hand": 6, "lead": "lot"}, {"hand": 6, "lead": "lot"}, []),
        ("fives", {"preset": "draw", "length": 40}, {"target": 40}, []),
        ("draw", {"preset": "fives", "length": 7}, {"rounds": 7}, []),
        ("draw", {"preset": "draw_nine", "set": 9}, {}, []),
        ("fives", {"preset": "fives_one_round", "length": 150}, {}, ["own rule for “Rounds to play”. It is now: 1."]),
        ("draw", {"preset": "draw_one_line", "spinners": "first"}, {}, ["It is now: No double."]),
        (
            "fives",
            {"preset": "mexican_train", "length": 150, "hand": 9, "lead": "lot"},
            {"hand": 9},
            ["“Points to win” does not apply", "“Who leads” does not apply"],
        ),
        ("block", {"preset": "block", "seats": 3, "teams": "true"}, {}, ["“Play as partners” is not possible here"]),
    ],
)
def test_another_game_keeps_what_it_can_and_names_the_rest(client, earlier, sent, changes, lost):
    response = client.get(reverse("room-fields"), {"shown_preset": earlier, **sent})
    form = response.context["form"]
    assert (form.house.changes, len(form.errors)) == (changes, len(lost))
    assert [text for text in lost if text not in response.text] == []


def test_too_many_seats_and_bots_become_the_most_there_can_be():
    form = RoomForm({"preset": "draw", "seats": 8, "bots": 7, "level": "easy"})
    assert (form.house.seats, form.bots) == (4, ["easy"] * 3)
    assert form.errors == [
        "Your choice for “Seats” is not possible here. It is now: 4.",
        "Your choice for “Bots” is not possible here. It is now: 3.",
    ]


def test_a_choice_that_has_become_the_standard_is_no_change():
    assert [RoomForm({"preset": "draw", "seats": seats, "hand": 5}).change_count for seats in (2, 4)] == [1, 0]


def test_the_games_are_grouped_by_family_and_a_duel_offers_those_for_two():
    picker, for_two = RoomForm({}).picker, RoomForm({}, duel=True).picker
    families = [key for key, _title in picker["games"].choices]
    assert len(families) == 8
    assert {*families, *(key for kinds in picker["versions"].values() for key, _title in kinds)} == set(PRESETS)
    assert picker["versions"]["draw"][0] == ("draw", "Standard")
    assert set(families) - dict(for_two["games"].choices).keys() == {"partners", "six_love"}
    assert RoomForm({"preset": "partners", "version": "cuban"}).title == "Cuban double-nine"
    assert RoomForm({"preset": "fives", "version": "cuban"}).title == "Fives"


@pytest.mark.parametrize("preset", PRESETS)
def test_a_game_shows_only_its_own_options_and_all_in_words(preset):
    form = RoomForm({"preset": preset, "seats": 4})
    shown = [setting for _title, settings in form.sections for setting in settings]
    assert sorted(shown) == sorted(form.settings)
    assert {setting.name for setting in shown} <= form.house.rules().options.keys()
    labels = [label for setting in shown for _value, label in setting.choices]
    assert [label for label in labels if label[0].islower()] == []


def test_a_bonus_has_a_short_list_which_keeps_any_other_number():
    assert choices("capicua", preset="dominican") == ["0", "10", "20", "", "30", "40", "50", "75", "100"]
    assert "33" in choices("capicua", preset="dominican", capicua=33)


def test_the_two_rules_for_later_leads_are_never_both_in_force(client):
    assert choices("later_lead", preset="partners") is None
    assert choices("winner_leads", preset="dominican") is None
    assert choices("later_lead", preset="dominican", winner_leads="true", later_lead="as_first") == ["as_first"]
    sent = {"name": "Ada", "preset": "block", "winner_leads": "true", "later_lead": "next_seat"}
    response = client.post("/new", sent, headers={"Accept-Language": "es"})
    assert response.status_code == 400
    assert "Quién sale en las demás rondas" in response.context["errors"][0]


@pytest.mark.parametrize(
    ("earlier", "preset", "length", "now"),
    [("fives", "six_love", 150, 6), ("six_love", "fives", 5, 250), ("draw", "fives_threes", 7, 61)],
)
def test_a_length_is_not_carried_to_a_game_that_measures_it_otherwise(earlier, preset, length, now):
    form = RoomForm({"shown_preset": earlier, "preset": preset, "length": length})
    assert form.errors == [f"This game has its own rule for “Points to win”. It is now: {now}."]
    assert form.house.changes == {}


def test_a_game_that_ends_only_at_a_score_offers_no_other_ending(client):
    assert choices("ends", preset="six_love") is None
    assert open_room(client, preset="six_love", length=3).options["target"] == 3
    assert "The match ends" in RoomForm({"preset": "fives_threes", "ends": "rounds"}).errors[0]


@pytest.mark.parametrize(
    ("preset", "said", "unsaid"),
    [
        ("partners", {"Whoever went out leads the next round": "Yes"}, ["Who leads later rounds", "Capicúa"]),
        (
            "dominican",
            {"Who leads later rounds": "The last winner", "Making everyone else pass": "25 points"},
            ["Whoever went out", "Chuchazo", "Bonus for"],
        ),
        ("cut_throat", {"Tiles in a hand": "14", "Points to win": "6"}, ["Play as partners"]),
        ("train_chain", {"The first turn": "A chain, on your train"}, ["The double blank"]),
        ("chicken_foot", {"The double blank counts": "50 points", "Tiles on the engine": "4"}, []),
    ],
)
def test_a_room_tells_the_rules_that_it_has_and_no_others(client, preset, said, unsaid):
    code = open_room(client, preset=preset).code
    rules = dict(client.get(f"/r/{code}/rules").json()["rules"])
    assert said.items() <= rules.items()
    assert [name for name in rules if name.startswith(tuple(unsaid))] == []
    assert f'href="/rules/{preset}"' in client.get(f"/r/{code}").text


@pytest.mark.parametrize(
    ("sent", "label", "seats"),
    [
        ({"preset": "chicken_foot", "seats": "2"}, "2+", 8),
        ({"preset": "train_box", "seats": "3"}, "2+", 3),
        ({"preset": "chicken_foot", "seats": "2", "bots": "1"}, "2", 2),
        ({"preset": "draw", "seats": "2"}, "2", 2),
    ],
)
def test_a_game_for_a_crowd_has_room_for_whoever_comes_and_says_so(client, sent, label, seats):
    assert client.get("/new/fields", sent).context["form"].fields["seats"].choices[0] == ("2", label)
    assert open_room(client, **sent).seat_count == seats


@pytest.mark.parametrize(
    ("opened", "label", "seats"),
    [({}, "2+", 8), ({"bots": ["easy"]}, "2", 2), ({"variant": "mexican_train"}, "2", 2)],
)
def test_a_table_that_changes_to_a_game_for_a_crowd_has_room_for_whoever_comes(opened, label, seats):
    ada = guest()
    room, browser = seated([ada], seats=2, **opened), browser_of(ada)
    hidden = dict(re.findall(r'name="(existing|for_friends)" value="(1)"', browser.get(f"/r/{room.code}/setup").text))
    sent = hidden | {"preset": "chicken_foot", "seats": "2"}
    assert browser.get("/new/fields", sent).context["form"].fields["seats"].choices[0] == ("2", label)
    browser.post(f"/r/{room.code}/setup", sent)
    rules = load_room(room.id).match.rules
    assert (rules.variant, rules.seats) == ("chicken_foot", seats)
