import pytest

from games.base.refusals import Refusal
from games.engine.records import write_record
from games.engine.shuffle import commitment_to
from games.models import MatchScore, PlayerBlock, Standing
from games.protocol.seat_state import state_for
from games.rooms import leaving, playing, seating, voting
from games.storage import finding, membership, opening, rematches
from games.storage.commit import perform
from games.storage.loading import load_room
from tests.support.seeds import use_seed
from tests.support.tables import act, dealt, finished, guest, member, round_played, seated, started
from tests.support.visitors import merged

pytestmark = pytest.mark.django_db
ONE_ROUND = {"variant": "fives", "options": {"rounds": 1}}


def guests(count):
    return [guest(f"Player {number}") for number in range(count)]


def test_joining_gives_the_lowest_free_seat_and_the_same_one_again():
    host, friend, late = guests(3)
    room = opening.open_room(host, "draw", seats=3, bots=["easy"])
    assert [membership.join(room.code, player) for player in (friend, friend, host)] == [1, 1, 0]
    with pytest.raises(Refusal, match="full"):
        membership.join(room.code, late)


def test_choosing_a_partner_swaps_with_a_bot_and_the_host_stays_host():
    host, friend = guests(2)
    room = seated([host, friend], "block", seats=4, bots=["easy"], options={"teams": True})
    room = act(act(room, seating.sit, friend, 2), seating.sit, host, 3)
    assert (room.seat_of(friend.pk), room.seat_of(host.pk), room.seats[0].bot) == (2, 3, "easy")
    assert load_room(room.id).setup.host_seat == 3
    with pytest.raises(Refusal, match="illegal"):
        act(room, seating.sit, friend, 3)


def test_only_the_host_removes_and_whoever_is_removed_stays_out():
    host, stranger = guests(2)
    room = seated([host, stranger], seats=3)
    for action, arguments in [(seating.remove, [0, True]), (seating.add_bot, [2, "easy"]), (seating.start, [])]:
        with pytest.raises(Refusal, match="illegal"):
            act(room, action, stranger, *arguments)
    act(room, seating.remove, host, 1, True)
    with pytest.raises(Refusal, match="forbidden"):
        membership.join(room.code, stranger)


def test_starting_with_those_who_came_fits_the_rules_to_their_number():
    players = guests(3)
    room = act(seated(players, "mexican_train", seats=8), seating.sit, players[0], 7)
    room = dealt(act(room, seating.start, players[0]))
    assert load_room(room.id)[2:3] == room[2:3]
    assert (len(room.seats), room.setup.host_seat, room.setup.preset) == (3, 2, "mexican_train")
    assert (room.match.phase, room.match.rules.hand_size, room.match.rules.options["public_trains"]) == (
        "playing",
        16,
        5,
    )


def test_resigning_before_the_deal_calls_the_match_off():
    players = guests(2)
    assert act(seated(players), leaving.resign, players[1]).match.winners == ()
    assert not MatchScore.objects.exists()


def test_an_unrated_match_is_called_off_only_when_all_agree():
    players = guests(2)
    room = act(started(players), voting.call_off, players[0])
    room = act(act(room, voting.withdraw, players[0]), voting.call_off, players[1])
    assert room.match.phase == "playing"
    assert act(room, voting.call_off, players[0]).match.end.reason == "called_off"
    assert not MatchScore.objects.exists()


def test_a_rated_match_cannot_be_called_off_and_the_leavers_side_loses():
    players = [member(f"Member {number}") for number in range(4)]
    room = started(players, "block", options={"teams": True, "winner_leads": True}, turn_seconds=30)
    for action, arguments in [(voting.call_off, []), (voting.replace, [1])]:
        with pytest.raises(Refusal, match="illegal"):
            act(room, action, players[0], *arguments)
    assert act(room, leaving.resign, players[2]).match.winners == (1, 3)
    assert set(Standing.objects.values_list("board", flat=True)) == {"partners"}


def test_a_bot_stands_in_for_someone_who_resigns_and_the_seat_earns_no_win():
    use_seed(2)
    players = guests(3)
    room = act(started(players, **ONE_ROUND), leaving.resign, players[0])
    assert (room.match.phase, room.seats[0].bot) == ("playing", voting.STAND_IN_LEVEL)
    room = finished(room)
    assert 0 in room.match.winners
    score = MatchScore.objects.get(room=room.id, seat=0)
    assert (score.player, score.won, score.was_replaced) == (players[0], False, True)
    assert write_record(load_room(room.id).match)["rounds"][0]["events"] == [{"type": "takeover", "seat": 0, "move": 0}]


def test_the_others_may_replace_a_player_who_can_take_the_seat_back():
    players = guests(3)
    room = started(players)
    away = room.match.turn
    first, second = (player for seat, player in enumerate(players) if seat != away)
    assert not act(room, voting.replace, first, away).seats[away].bot
    room = act(room, voting.replace, second, away)
    assert state_for(room, players[away].pk)["legal"] == ()
    with pytest.raises(Refusal, match="not_your_turn"):
        act(room, playing.move, players[away], 0, room.match.legal[0])
    room = act(room, leaving.take_back, players[away])
    assert perform(room.id, lambda latest: playing.bot_move(latest, 0, room.match.legal[0])) == room
    assert act(room, playing.move, players[away], 0, room.match.legal[0]).match.seq == 1


def test_one_person_alone_can_neither_unseat_an_opponent_who_is_playing_nor_void_the_match(fake_clock):
    players = guests(3)
    room = started(players)
    leader = room.match.turn
    loser, leaver = (player for seat, player in enumerate(players) if seat != leader)
    act(room, voting.replace, loser, leader)
    assert not act(room, leaving.resign, leaver).seats[leader].bot
    for action, arguments in [(voting.replace, [leader]), (voting.call_off, [])]:
        with pytest.raises(Refusal, match="illegal"):
            act(room, action, loser, *arguments)
    fake_clock.advance(120)
    assert act(room, voting.replace, loser, leader).seats[leader].bot
    with pytest.raises(Refusal, match="illegal"):
        act(room, voting.call_off, loser)


def test_a_takeover_that_lets_the_next_round_begin_is_in_the_record():
    players = guests(3)
    room = round_played(started(players, "draw"))
    for player in players[:2]:
        act(room, playing.ready, player, commitment_to(room.next_secret), "")
    room = act(room, leaving.resign, players[2])
    assert [len(played.events) for played in room.match.rounds] == [1, 0]
    assert load_room(room.id) == room


def test_a_forfeit_at_a_family_table_brings_in_a_bot(fake_clock):
    room = started(guests(3), turn_seconds=15)
    absent = room.match.turn
    room = perform(room.id, lambda latest: latest.change_seat(absent, timeouts=2))
    fake_clock.advance(15)
    assert perform(room.id, playing.meet_deadline).bot_to_move == voting.STAND_IN_LEVEL


def test_the_match_ends_when_the_last_person_leaves():
    players = guests(2)
    room = act(started(players, bots=["easy"]), leaving.resign, players[0])
    assert act(room, leaving.resign, players[1]).match.end == ("resigned", 1)


def test_a_rematch_keeps_the_others_seats_and_the_series_score():
    players = guests(2)
    room = act(started(players), leaving.resign, players[0])
    offer = act(room, rematches.offer_rematch, players[0]).setup.rematch
    assert act(room, rematches.offer_rematch, players[1]).setup.rematch == offer
    with pytest.raises(Refusal, match="full"):
        membership.join(offer["code"], guest())
    assert membership.join(offer["code"], players[1]) == 1
    state = state_for(finding.room_state(offer["code"]), players[0].pk)
    assert [player["series"] for player in state["players"]] == [0, 1]
    assert (state["moves"], state["hand"], state["scores"], state["sheet"]) == ((), (), (0, 0), None)


def test_a_declined_rematch_can_be_offered_again_but_not_across_a_block():
    players = guests(2)
    room = act(started(players), leaving.resign, players[0])
    first = act(room, rematches.offer_rematch, players[0]).setup.rematch["code"]
    membership.decline(first, players[1])
    second = act(room, rematches.offer_rematch, players[0]).setup.rematch["code"]
    assert second != first
    membership.decline(second, players[1])
    PlayerBlock.objects.create(blocker=players[1], blocked=players[0])
    with pytest.raises(Refusal, match="illegal"):
        act(room, rematches.offer_rematch, players[0])


def test_an_account_takes_over_a_guests_matches_but_never_two_seats_of_a_room():
    visitor, account, other = guest(), member("Grace"), guest()
    over, in_play = finished(seated([visitor, other], **ONE_ROUND)), started([other, visitor])
    against_self = started([visitor, account])
    merged(visitor, account)
    assert [load_room(room.id).seat_of(account.pk) for room in (over, in_play, against_self)] == [0, 1, 1]
    assert load_room(against_self.id).seat_of(visitor.pk) == 0
    assert set(Standing.objects.filter(period="ever").values_list("player", "played")) == {
        (account.pk, 1),
        (other.pk, 1),
    }
