"""Nobody loses a match that they never saw, and nobody buys time."""

from random import Random

import pytest

from games.base.refusals import Refusal
from games.rooms import leaving, permissions, playing, timing, voting
from games.storage import downtime, membership, settling
from games.storage.commit import RoomAction, commit, perform
from games.storage.loading import load_room
from tests.games.rooms.random_rooms import TO_THE_ROOM, as_action, messages_of, random_room, wander
from tests.support.tables import act, dealt, guest, paired_room, seated, started
from tests.tournaments.helpers import Cup

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("fake_clock")]


@pytest.mark.parametrize(("turn_seconds", "waits"), [(15, True), (3599, True), (3600, False), (None, False)])
def test_with_a_live_clock_the_first_deal_waits_until_everyone_is_there(attendance, turn_seconds, waits):
    host, friend = guest(), guest()
    attendance.come(friend)
    room = dealt(seated([host, friend], turn_seconds=turn_seconds, bots=["easy"]))
    assert room.is_unstarted == waits
    assert perform(room.id, settling.go_on_if_due) == room
    attendance.come(host)
    assert perform(room.id, settling.go_on_if_due).match.rounds[0].deal.nonces == ("ab", "ab", "")


def test_resuming_a_live_clock_waits_for_everyone_and_gives_back_the_time_that_was_left(attendance, fake_clock):
    players = [guest(), guest()]
    attendance.come(*players)
    room = started(players, turn_seconds=30)
    fake_clock.advance(10)
    for player in players:
        room = act(room, voting.adjourn, player)
    assert (room.is_adjourned, room.deadline) == (True, None)
    downtime.write_heartbeat()
    fake_clock.advance(days=6)
    downtime.write_heartbeat()
    attendance.go(players[0])
    for player in players:
        room = act(room, voting.resume, player)
    assert room.is_adjourned
    attendance.come(players[0])
    room = perform(room.id, settling.go_on_if_due)
    assert (room.is_adjourned, room.deadline - fake_clock.now) == (False, 20_000)


def test_leaving_and_coming_back_does_not_restart_a_turn(fake_clock):
    players = [guest() for _ in range(3)]
    room = started(players, turn_seconds=30)
    fake_clock.advance(25)
    mover = players[room.match.turn]
    assert act(act(room, leaving.resign, mover), leaving.take_back, mover).deadline == room.deadline


def test_a_new_name_does_not_extend_the_time_to_come(fake_clock):
    player = guest()
    room = paired_room(player, guest())
    fake_clock.advance(20)
    player.name = "Someone else"
    membership.refresh_player(player)
    assert load_room(room.id).deadline == room.deadline


def time_left(room, now):
    """For whoever the room waits for, were they playing in person and the match in session."""
    if room.is_unstarted:
        return room.deadline - now if room.policy.has_time_to_come else None
    if room.match.phase == "finished":
        return None
    whole = room.setup.turn_seconds * 1000 if room.setup.turn_seconds else timing.PRIVATE_SILENCE_BEFORE_CLAIM
    if room.is_adjourned:
        return whole - room.setup.paused_after
    if room.bot_to_move:
        return room.active_at + whole - now
    return (room.deadline or timing.claim_at(room)) - now


def wait_of(room):
    """With no clock it is silence that is timed, and any move breaks that."""
    match = room.match
    return match.phase, len(match.rounds), match.turn, None if room.setup.turn_seconds else match.seq


def test_nothing_that_anyone_sends_gives_a_wait_more_time(fake_clock):
    tried = set()
    for seed in range(30):
        chance, turn_seconds = Random(seed), [30, 30, None][seed % 3]
        if seed % 5:
            room, people = random_room(chance, turn_seconds=turn_seconds)
            *_, room = room, *wander(room, people, chance, fake_clock, TO_THE_ROOM, steps=25)
        else:  # Few random rooms reach play with enough people for a bot to stand in.
            room = started([guest() for _ in range(3)], turn_seconds=turn_seconds)
        for _ in range(60):
            fake_clock.advance(0.25)
            sender = chance.choice(room.player_ids)
            gentle = [name for name in TO_THE_ROOM if name not in ("leave", "call_off", "finish", "rematch", "claim")]
            names = gentle if len(room.people_playing()) > 2 else [name for name in gentle if name != "resign"]
            welcome = [name for name in names if name in permissions.allowed(room, sender)]
            message = chance.choice(messages_of(chance.choice(chance.choice([names, welcome, welcome])), room))
            (result,) = commit([RoomAction(room.id, as_action(message, sender))], {room.id: room}.get)
            before, after = time_left(room, fake_clock.now), time_left(result.room, fake_clock.now)
            if wait_of(result.room) == wait_of(room) and result.room.rev > room.rev and None not in (before, after):
                assert after <= before, (seed, message)
                tried.add(message["type"])
            room = result.room
    assert tried >= {"resign", "take_back", "adjourn", "resume", "move", "ready", "replace", "withdraw", "decline"}


def test_downtime_is_not_silence_in_a_room_that_is_in_memory(fake_clock, runtime):
    players = [guest(), guest()]
    room = started(players)
    runtime.hub.enter(room, None)
    downtime.write_heartbeat()
    fake_clock.advance(days=40)
    downtime.write_heartbeat()
    with pytest.raises(Refusal, match="illegal"):
        act(room, leaving.claim, players[1 - room.match.turn])


def test_an_expired_pairing_names_who_was_ready_but_had_gone(attendance, fake_clock):
    stayer, leaver = guest(), guest()
    attendance.come(stayer)
    room = dealt(paired_room(stayer, leaver))
    fake_clock.advance(31)
    assert perform(room.id, playing.meet_deadline).setup.closed == {"reason": "expired", "seat": 1}


def test_an_open_socket_that_has_not_answered_starts_no_clock(attendance, fake_clock):
    players = [guest(), guest()]
    attendance.come(*players)

    def waits_for_an_answer(room):
        assert settling.people_to_confirm(room, fake_clock.now) == room.player_ids
        assert perform(room.id, settling.go_on_if_due) == room
        attendance.silent.clear()
        going = perform(room.id, settling.go_on_if_due)
        assert (going.deadline - fake_clock.now, settling.people_to_confirm(going, fake_clock.now)) == (30_000, [])
        attendance.silent = {players[0].pk}
        return going

    attendance.silent = {players[0].pk}
    room = waits_for_an_answer(dealt(seated(players, turn_seconds=30)))
    for vote in (voting.adjourn, voting.resume):
        for player in players:
            room = act(room, vote, player)
    waits_for_an_answer(room)


@pytest.mark.parametrize("turn_seconds", [30, None])
@pytest.mark.parametrize("answers", [True, False])
def test_no_walkover_is_given_until_a_silent_socket_has_answered_or_not(attendance, fake_clock, turn_seconds, answers):
    cup = Cup(2, turn_seconds=turn_seconds)
    (room,) = cup.rooms()
    attendance.come(*cup.players)
    attendance.silent = {room.player_ids[0]}
    dealt(room)
    fake_clock.advance(60)
    assert perform(room.id, playing.meet_deadline).is_unstarted
    (attendance.silent if answers else attendance.present).remove(room.player_ids[0])
    fake_clock.advance(1)
    room = perform(room.id, playing.meet_deadline)
    assert (room.is_under_way, (room.setup.closed or {}).get("absent")) == ((True, None) if answers else (False, [0]))


def test_a_pairing_does_not_expire_on_someone_who_may_be_there(attendance, fake_clock):
    players = [guest(), guest()]
    attendance.come(*players)
    attendance.silent = {players[1].pk}
    room = dealt(paired_room(players[0], players[1]))
    fake_clock.advance(31)
    assert perform(room.id, playing.meet_deadline).is_unstarted
    attendance.silent.clear()
    assert perform(room.id, settling.go_on_if_due).is_under_way
