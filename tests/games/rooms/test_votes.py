import pytest

from games.base.refusals import Refusal
from games.engine.records import final_match, write_record
from games.models import MatchScore
from games.protocol.seat_state import state_for
from games.queries import lobby
from games.storage.loading import load_room
from tests.support.tables import dealt, guest, member, moved, round_played, seated, send, started

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("fake_clock")]


def all_send(room, players, message_type):
    for player in players:
        room = send(room, player, message_type)
    return room


def votes(room):
    return [player["vote"] for player in state_for(load_room(room.id), None)["players"]]


def test_while_adjourned_nothing_is_played_timed_or_claimed(fake_clock):
    players = [guest(), guest()]
    room = send(started(players), players[0], "adjourn")
    assert (room.is_adjourned, votes(room)) == (False, ["adjourn", None])
    room = send(room, players[1], "adjourn")
    fake_clock.advance(days=400)
    for player in players:
        state = state_for(load_room(room.id), player.pk)
        assert (state["adjourned"], state["deadline"], state["claim_at"], state["legal"]) == (True, None, None, ())
        assert {"move", "claim", "adjourn"}.isdisjoint(state["allowed"])
    assert [match.status for match in lobby.my_matches(players[0])] == ["adjourned"]
    room = send(room, players[0], "resume")
    assert [len(lobby.awaited_at(player.pk)) for player in players] == [0, 1]
    room = send(room, players[1], "resume")
    assert "claim" not in state_for(room, players[1 - room.match.turn].pk)["allowed"]
    assert moved(room).match.seq == 1


def test_an_adjourned_match_deals_no_round_and_moves_no_bot():
    player = guest()
    room = send(round_played(started([player], "draw", bots=["easy"], turn_seconds=30)), player, "adjourn")
    assert dealt(room).match.phase == "waiting"
    room = send(room, player, "resume")
    assert len(room.match.rounds) == 2
    while not room.bot_to_move:
        room = moved(room)
    assert not send(room, player, "adjourn").bot_to_move
    assert send(room, player, "resume").bot_to_move


def test_finishing_gives_the_match_to_the_best_totals_without_the_round_in_play():
    players = [guest() for _ in range(3)]
    first = round_played(started(players, "mexican_train"))
    room = all_send(moved(dealt(first)), players, "finish")
    best = first.match.scores.index(min(first.match.scores))
    record = write_record(load_room(room.id).match)
    assert record["end"] == {"reason": "agreed", "seat": None, "winners": [best]}
    assert final_match(record).scores == first.match.scores
    assert list(MatchScore.objects.filter(won=True, counted=True).values_list("seat", flat=True)) == [best]


def test_a_vote_to_finish_lapses_when_the_scores_change():
    players = [guest(), guest()]
    room = round_played(send(started(players, "mexican_train"), players[0], "finish"))
    assert votes(room) == [None, None]


@pytest.mark.parametrize("message_type", ["adjourn", "resume", "finish", "call_off", "decline"])
def test_a_rated_match_takes_no_votes(message_type):
    players = [member("Ada"), member("Ben")]
    with pytest.raises(Refusal, match="illegal"):
        send(started(players, turn_seconds=30), players[0], message_type)


def test_a_no_ends_the_vote_and_reaches_whoever_asked():
    players = [guest() for _ in range(3)]
    room = send(all_send(started(players), players[:2], "call_off"), players[2], "decline")
    assert votes(room) == [None] * 3
    assert state_for(load_room(room.id), players[0].pk)["declined"] == {
        "seat": 2,
        "votes": ["call_off"],
        "rev": room.rev,
    }
    assert send(room, players[0], "adjourn").setup.declined is None


def test_nobody_can_decline_their_own_replacing():
    players = [guest() for _ in range(3)]
    room = send(started(players), players[0], "replace", seat=1)
    with pytest.raises(Refusal, match="illegal"):
        send(room, players[1], "decline")
    assert send(room, players[2], "decline").setup.declined["votes"] == [1]


@pytest.mark.parametrize(("public", "days"), [(True, 7), (False, 30)])
def test_a_claim_waits_longer_among_friends_and_says_who_would_win(fake_clock, public, days):
    players = [guest() for _ in range(3)]
    room = dealt(round_played(started(players, "mexican_train", public=public)))
    waiting = [seat for seat in range(3) if seat != room.match.turn]
    leader, trailer = sorted(waiting, key=room.match.scores.__getitem__)
    fake_clock.advance(days=days, seconds=-1)
    assert state_for(room, players[trailer].pk)["claim_winners"] is None
    fake_clock.advance(1)
    assert state_for(room, players[trailer].pk)["claim_winners"] == (leader,)
    assert send(room, players[trailer], "claim").match.winners == (leader,)


def test_a_no_ends_the_vote_that_it_names_or_else_all_and_says_which():
    ada, ben, cy = players = [guest() for _ in range(3)]
    room = send(send(started(players), ada, "adjourn"), ben, "call_off")
    assert votes(send(room, cy, "decline", vote="adjourn")) == [None, "call_off", None]
    room = send(room, ada, "adjourn")
    assert send(room, cy, "decline").setup.declined["votes"] == ["adjourn", "call_off"]


def test_a_side_cannot_vote_its_opponents_out_and_then_finish():
    ada, ben, cy = players = [guest() for _ in range(3)]
    room = started(players, "block", bots=["easy"], options={"teams": True})
    room = send(send(room, ada, "replace", seat=1), cy, "replace", seat=1)
    assert room.seats[room.seat_of(ben.pk)].bot
    with pytest.raises(Refusal, match="illegal"):
        send(room, ada, "finish")


def test_opponents_who_stayed_can_finish_without_one_who_left():
    *stayers, leaver = players = [guest() for _ in range(3)]
    room = send(round_played(started(players, "mexican_train")), leaver, "resign")
    assert all_send(room, stayers, "finish").match.end.reason == "agreed"


@pytest.mark.parametrize(("people", "bots", "leavers"), [(2, 0, 0), (2, 1, 0), (3, 0, 1)])
def test_finishing_with_nobody_ahead_is_a_call_off(people, bots, leavers):
    players = [guest() for _ in range(people)]
    room = all_send(started(players, bots=["easy"] * bots), players[:leavers], "resign")
    room = all_send(room, players[leavers:], "finish")
    assert (room.match.end.reason, room.match.winners, room.setup.uncounted) == ("called_off", (), "called_off")
    assert not MatchScore.objects.exists()


def test_partners_cannot_agree_with_each_other_to_stop_a_match_against_bots():
    ada, ben = players = [guest(), guest()]
    room = send(seated(players, "block", bots=["easy"] * 2, options={"teams": True}), ada, "swap", seats=[1, 2])
    room = round_played(dealt(room))
    assert room.seat_of(ben.pk) == 2
    for way_out in ("finish", "call_off"):
        with pytest.raises(Refusal, match="illegal"):
            send(room, ada, way_out)
