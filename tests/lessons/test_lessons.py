"""A lesson is a real room that counts for nothing."""

import pytest
from django.test import Client

from dominoes_site.lessons.catalog import BOT_LEVEL, LESSONS
from games.base.refusals import Refusal
from games.bots.choice import choose_move
from games.engine.records import final_match, write_record
from games.engine.view import seat_view
from games.models import MatchScore, Player, Room
from games.protocol.seat_state import state_for
from games.storage.loading import load_room
from games.words import catalog
from tests.support.tables import dealt, guest, moved, send, started

pytestmark = pytest.mark.django_db


def begin(client, game):
    code = client.post(f"/learn/{game}").url.rpartition("/")[2]
    return load_room(Room.objects.get(code=code).pk)


def played_out(room):
    said = []
    while (match := room.match).phase != "finished":
        if match.turn is None:
            room = dealt(room)
        elif room.bot_to_move:
            assert state_for(room, room.player_ids[0])["coach"] is None
            room = moved(room, choose_move(seat_view(match, match.turn), BOT_LEVEL, 0))
        else:
            said.append(state_for(room, room.player_ids[0])["coach"]["idea"])
            room = moved(room)
    return room, said


@pytest.mark.parametrize("game", ["fives", "six_love", "counting"])
def test_a_lesson_is_stored_like_any_match_and_leaves_no_trace(client, game):
    room, said = played_out(begin(client, game))
    assert LESSONS[game].ideas[-1].__name__ in said
    stored = load_room(room.id).match
    assert (stored.rounds, stored.winners) == (room.match.rounds, room.match.winners)
    assert final_match(write_record(stored)).pad == stored.pad
    for page in ("", "/replay", "/rounds/1"):
        assert client.get(f"/r/{room.code}{page}").status_code == 200
    assert not MatchScore.objects.exists()
    assert room.code not in client.get("/history").text


def test_the_home_page_still_takes_a_learner_for_a_newcomer(client):
    room = moved(dealt(begin(client, "chicken_foot")))
    home = client.get("/")
    assert (home.context["my_matches"], home.context["game"], home.context["needs_name"]) == ([], "draw", True)
    assert room.code not in home.text
    assert 'href="/learn"' in home.text


def test_two_taps_open_one_room_and_starting_again_starts_afresh(client):
    first = begin(client, "draw")
    assert begin(client, "draw").id == first.id
    moved(dealt(first))
    second = begin(client, "draw")
    assert list(Room.objects.exclude(phase="finished").values_list("pk", flat=True)) == [second.id] != [first.id]


def test_the_second_partners_lesson_is_a_room_of_its_own_and_is_offered_where_partners_is_learnt(client):
    first = begin(client, "partners")
    after_the_first = client.get(f"/r/{first.code}")
    second = begin(client, "counting")
    assert (first.title, second.title) == ("Lesson: Partners", "Lesson: Counting and passes")
    assert begin(client, "counting").id == second.id != first.id
    puzzles = [client.get(f"/puzzles/next?theme={theme}", follow=True) for theme in ("passes", "partner", "train")]
    pages = [after_the_first, *map(client.get, ("/learn", "/rules/partners")), *puzzles, client.get("/rules/draw")]
    assert ['action="/learn/counting"' in page.text for page in pages] == [True] * 5 + [False] * 2
    assert len(pages[1].context["lessons"]) == 6


def test_a_lesson_is_its_learners_alone_with_no_hints_or_votes(client):
    room = dealt(begin(client, "draw"))
    assert Client().get(f"/r/{room.code}").status_code == 403
    for message in ("hint", "call_off", "finish", "rematch"):
        with pytest.raises(Refusal) as refused:
            send(room, Player.objects.get(), message)
        assert ("No hints" if message == "hint" else "a lesson") in refused.value.message
    assert client.post("/learn/all_fives").status_code == 404
    assert client.get("/learn/draw").url == "/learn"


def test_every_rules_page_offers_its_familys_lesson_and_no_other_table_has_its_words(client):
    for family in catalog.FAMILIES:
        lesson = {"block": "draw", "fives_threes": "fives"}.get(family.key, family.key)
        assert f'"/learn/{lesson}"' in client.get("/learn").text
        for game in catalog.GAMES.keys() & family.presets:
            assert f'action="/learn/{lesson}"' in client.get(f"/rules/{game}").text
    room = started([guest()], bots=["easy"])
    assert "coach" not in state_for(room, room.player_ids[0])
    assert "lesson" not in client.get(f"/r/{room.code}").text
