import pytest

from games.models import Seat
from games.notices import outbox
from games.protocol.seat_state import state_for
from games.storage import finding, membership
from games.storage.loading import load_room
from tests.support.tables import dealt, guest, seated, send, started
from tests.support.visitors import browser_of

pytestmark = pytest.mark.django_db


def as_told(room):
    outbox.carry_out_due()
    return state_for(load_room(room.id), None)


@pytest.fixture
def players():
    return [guest("Ada"), guest("Ben")]


@pytest.fixture
def over(players):
    return send(started(players, options={"target": 100}), players[1], "resign")


def test_the_old_room_is_told_how_its_rematch_stands(over, players):
    code = send(over, players[0], "rematch").setup.rematch["code"]
    offer = {"code": code, "seat": 0, "kept": [1], "seated": [0], "begun": False, "changed": False}
    assert as_told(over)["rematch"] == offer
    send(finding.room_state(code), players[0], "setup", turn_seconds=60)
    assert as_told(over)["rematch"] == offer | {"changed": True}
    membership.join(code, players[1])
    dealt(finding.room_state(code))
    assert as_told(over)["rematch"] == offer | {"kept": [], "seated": [0, 1], "begun": True, "changed": True}


def test_a_declined_or_cancelled_rematch_is_no_longer_on_offer(over, players):
    membership.decline(send(over, players[0], "rematch").setup.rematch["code"], players[1])
    state = as_told(over)
    assert (state["rematch"], state["declined"]["seat"], state["declined"]["votes"]) == (None, 1, ["rematch"])
    membership.cancel(send(over, players[1], "rematch").setup.rematch["code"], players[1])
    state = as_told(over)
    assert (state["rematch"], state["declined"]) == (None, None)


def test_a_rematch_can_change_the_rules_first_and_keeps_the_series(over, players):
    browser = browser_of(players[1])
    assert 'name="length" type="number" inputmode="numeric" value="100"' in browser.get(f"/r/{over.code}/rematch").text
    url = browser.post(f"/r/{over.code}/rematch", {"preset": "mexican_train", "seats": "3", "clock": "60"}).url
    state = state_for(finding.room_state(url.rpartition("/")[2]), players[1].pk)
    assert (state["preset"], state["turn_seconds"], state["host"]) == ("mexican_train", 60, 1)
    assert [(player["name"], player["series"]) for player in state["players"]] == [("Ada", 1), ("Ben", 0), (None, 0)]
    assert as_told(over)["rematch"]["changed"]
    assert "Ben</bdi> wants a rematch" in browser_of(players[0]).get("/invitations").text
    assert "on offer already" in browser_of(players[0]).post(f"/r/{over.code}/rematch", {"preset": "draw"}).text


@pytest.mark.parametrize(
    ("variant", "seats", "options", "turn_seconds"),
    [
        ("fives", 2, {"rounds": 3, "hand": 4}, 7),
        ("draw", 3, {"target": 77, "spinners": "none"}, None),
        ("block", 4, {"teams": True}, 30),
        ("mexican_train", 5, {"last_engine": 9}, 86400),
    ],
)
def test_saving_the_form_as_it_is_drawn_changes_no_rule(players, variant, seats, options, turn_seconds):
    room = seated(players[:1], variant, seats=seats, options=options, turn_seconds=turn_seconds)
    browser = browser_of(players[0])
    form = browser.get(f"/r/{room.code}/setup").context["form"]
    assert browser.post(f"/r/{room.code}/setup", form.remembered).url == f"/r/{room.code}"
    saved = load_room(room.id)
    assert (saved.match.rules.options, saved.setup.turn_seconds) == (room.match.rules.options, turn_seconds)
    assert browser_of(players[1]).get(f"/r/{room.code}/setup").url == f"/r/{room.code}"
    assert browser_of(players[1]).post(f"/r/{room.code}/setup", form.remembered).status_code == 403


def test_swapping_two_like_bots_moves_their_series_wins_in_the_database_too():
    host = guest()
    room = seated([host], seats=4, bots=["easy", "easy"])
    Seat.objects.filter(room=room.id, number=(bot := [seat.bot for seat in room.seats].index("easy"))).update(
        series_wins=2
    )
    swapped = send(load_room(room.id), host, "swap", seats=[bot, bot + 1])
    assert load_room(room.id).seats == swapped.seats
    assert swapped.seats[bot + 1].series_wins == 2
