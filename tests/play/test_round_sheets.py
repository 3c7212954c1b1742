"""The sheet of an earlier round, in a match that may still be in play."""

import json

import pytest

from games.protocol.seat_state import state_for
from tests.support.tables import dealt, guest, round_played, started

pytestmark = pytest.mark.django_db(transaction=True)


def test_an_earlier_round_reads_as_a_spectator_saw_it_at_its_end(client):
    room, seen = started([guest("Ada"), guest("Ben")], "mexican_train", options={"set": 6}), []
    for _ in range(2):
        room = round_played(room)
        seen.append(json.loads(json.dumps(state_for(room, None))))
        room = dealt(room)
    for number, state in enumerate(seen, 1):
        answer = client.get(f"/r/{room.code}/rounds/{number}").json()
        assert answer == {name: state[name] for name in ("round", "rules", "moves", "movers", "lot", "sheet")}


def test_a_round_in_play_has_no_sheet_for_anyone(client):
    players = [guest("Ada"), guest("Ben")]
    room = started(players, "draw")
    assert client.get(f"/r/{room.code}/rounds/1").status_code == 404
    room = dealt(round_played(room))
    client.force_login(players[0])
    for number in (0, 2, 3):
        response = client.get(f"/r/{room.code}/rounds/{number}")
        assert response.status_code == 404
        assert response.json() == {"code": "not_found", "message": f"This match has no finished round {number}."}
