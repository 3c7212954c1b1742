import pytest

from dominoes_site.accounts.models import Token
from games.engine.records import final_match
from games.models import Player, PlayerBlock, Room
from games.storage import finding
from tests.support.seeds import use_seed
from tests.support.tables import dealt, finished, guest, member, round_played, seated, started
from tests.support.visitors import call, refusal_of

pytestmark = pytest.mark.django_db


def test_a_guest_gets_a_token_that_is_stored_only_as_a_digest():
    response = call("POST", "guests", {"name": "  Ada   L "})
    token = response.json()["token"]
    assert response.status_code == 201
    assert not response.cookies
    assert (Token.holder(token).name, Token.holder(token).is_guest) == ("Ada L", True)
    assert token[4:] not in str(list(Token.objects.values()))


def test_guests_may_share_a_name():
    member("Ada")
    assert [call("POST", "guests", {"name": "Ada"}).status_code for _ in range(2)] == [201, 201]


@pytest.mark.parametrize("name", ["", "  ", "a" * 33, "a\nb", "a\0b", "\u202eabc", "\ud800", 7, None, ["Ada"]])
def test_a_bad_name_is_refused(name):
    assert refusal_of(call("POST", "guests", {"name": name})) == (400, "malformed")
    assert not Player.objects.exists()


def test_opening_a_room_seats_the_caller_first():
    ada = guest()
    choices = {"variant": "draw", "seats": 3, "bots": ["easy"], "turn_seconds": 5, "options": {"rounds": 2}}
    response = call("POST", "rooms", {**choices, "public": True}, ada)
    code = response.json()["code"]
    state = call("GET", f"rooms/{code}", player=ada).json()
    assert (response.status_code, response.json()["url"]) == (201, f"http://testserver/r/{code}")
    assert (state["seat"], state["turn_seconds"], state["options"]["rounds"], state["public"]) == (0, 5, 2, True)
    assert [player["bot"] for player in state["players"]] == [None, None, "easy"]


def test_a_room_is_private_and_has_no_clock_by_default():
    call("POST", "rooms", {"variant": "fives", "turn_seconds": None}, guest())
    assert Room.objects.values_list("is_public", "turn_seconds", "seat_count").get() == (False, None, 2)


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"variant": "chess"}, "variant"),
        ({"options": {"colour": "red"}}, "colour"),
        ({"options": {"target": -5}}, "target"),
        ({"options": []}, "options"),
        ({"seats": 9}, "seats"),
        ({"seats": "2"}, "seats"),
        ({"seats": True}, "seats"),
        ({"bots": ["genius"]}, "bots"),
        ({"bots": ["easy", "easy"]}, "bots"),
        ({"turn_seconds": 4}, "turn_seconds"),
        ({"turn_second": 30}, "turn_second"),
        ({"public": "yes"}, "public"),
    ],
)
def test_a_bad_choice_is_refused_by_name(change, named):
    response = call("POST", "rooms", {"variant": "fives", **change}, guest())
    assert refusal_of(response) == (400, "malformed")
    assert named in response.json()["message"]
    assert not Room.objects.exists()


def test_joining_gives_the_lowest_seat_again_and_then_409():
    room, bo = seated([guest()], seats=2), guest("Bo")
    assert call("POST", f"rooms/{room.code.lower()}/join", {}, bo).json() == {"seat": 1}
    assert call("POST", f"rooms/{room.code}/join", None, bo).json() == {"seat": 1}
    assert refusal_of(call("POST", f"rooms/{room.code}/join", {}, guest("Cy")))[0] == 409


def test_the_state_shows_only_the_callers_hand():
    players = [guest(), guest("Bo")]
    code = started(players).code
    answers = [call("GET", f"rooms/{code}", player=player) for player in [*players, guest("Cy"), None]]
    assert [answer.json()["seat"] for answer in answers] == [0, 1, None, None]
    hidden = set(answers[1].json()["hand"]) - set(answers[1].json()["lot"])
    assert hidden
    for answer in (answers[0], *answers[2:]):
        assert not [tile for tile in hidden if f'"{tile}"' in answer.text]
    assert "no-store" in answers[0]["Cache-Control"]


def test_the_record_has_only_the_rounds_that_are_over():
    room = started([guest(), guest("Bo")], "draw")
    assert call("GET", f"rooms/{room.code}/record").json()["rounds"] == []
    room = dealt(round_played(room))
    record = call("GET", f"rooms/{room.code}/record").json()
    assert len(record["rounds"]) == 1
    assert final_match(record).scores == room.match.scores


def test_the_leaderboard_is_best_first():
    players = [member("Ada"), guest("Bo")]
    use_seed(0)
    [winner] = finished(seated(players, options={"rounds": 1})).match.winners
    rows = call("GET", "leaderboards/Fives?period=week").json()["players"]
    best = players[winner]
    played = Room.objects.count()
    assert rows[0] == {
        "id": best.public_id,
        "name": best.name,
        "guest": best.is_guest,
        "wins": rows[0]["wins"],
        "played": played,
    }
    assert rows[0]["wins"] == rows[1]["wins"] + 1
    assert call("GET", "leaderboards/fives?page=2").json() == call("GET", "leaderboards/draw").json() == {"players": []}


def test_blocking_can_be_repeated_and_undone_and_leaves_a_match_alone():
    ada, bo = guest(), guest("Bo")
    room = started([ada, bo])
    for _ in range(2):
        assert call("POST", f"players/{bo.public_id}/block", {}, ada).json() == {"blocked": True}
    assert list(PlayerBlock.objects.values_list("blocker", "blocked")) == [(ada.pk, bo.pk)]
    assert finding.room_state(room.code).match.phase == "playing"
    assert call("POST", f"players/{bo.public_id}/unblock", {}, ada).json() == {"blocked": False}
    assert refusal_of(call("POST", f"players/{ada.public_id}/block", {}, ada)) == (400, "malformed")
    assert not PlayerBlock.objects.exists()
