"""After downtime a live clock waits for its player, and with no live clock running almost nothing is written."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from dominoes_site.common.consumers import news_for
from dominoes_site.server.tunnel import outages
from dominoes_site.tournaments.services import organiser
from games.models import Room
from games.protocol.seat_state import state_for
from games.rooms import leaving, playing, timing, voting
from games.storage import downtime, settling
from games.storage.commit import perform
from games.storage.loading import load_room
from tests.support.tables import act, dealt, guest, moved, paired_room, round_played, seated, started
from tests.tournaments.helpers import Cup

pytestmark = pytest.mark.django_db
DAYS = 3 * 24 * 60 * 60


@pytest.fixture
def players(attendance):
    attendance.come(*(people := [guest(), guest(), guest()]))
    return people


@pytest.fixture
def restart(attendance, fake_clock):
    def go_down(room, seconds=100):
        downtime.write_heartbeat(up_until=fake_clock.now)
        attendance.present.clear()
        fake_clock.advance(seconds)
        downtime.write_heartbeat()
        return load_room(room.id)

    return go_down


def timed(players, **choices):
    return started(players, "draw", **{"turn_seconds": 15, "options": {"set": 9, "hand": 10}, **choices})


def seconds_left(room, clock):
    return (room.deadline - clock.now) / 1000


def test_a_clock_runs_on_with_what_it_had_when_its_player_returns(players, restart, attendance, fake_clock):
    room = timed(players)
    fake_clock.advance(5)
    room = restart(room)
    assert (seconds_left(room, fake_clock), state_for(room, None)["held_until"]) == (70, fake_clock.now + 60_000)
    fake_clock.advance(40)
    attendance.come(players[room.match.turn - 1])
    assert perform(room.id, settling.go_on_if_due) == room
    attendance.come(players[room.match.turn])
    room = perform(room.id, settling.go_on_if_due)
    assert (seconds_left(room, fake_clock), state_for(room, None)["held_until"]) == (10, None)


def test_it_waits_for_a_minute_and_no_longer(players, restart, fake_clock):
    room = restart(timed(players))
    fake_clock.advance(74.999)
    assert perform(room.id, playing.meet_deadline) == room
    fake_clock.advance(0.001)
    after = perform(room.id, playing.meet_deadline)
    assert (after.seats[room.match.turn].timeouts, seconds_left(after, fake_clock)) == (1, 15)


@pytest.mark.parametrize(("is_next_back", "left"), [(True, 15), (False, 15 + 50)])
def test_within_that_minute_the_next_turn_waits_too(players, restart, attendance, fake_clock, is_next_back, left):
    room = restart(timed(players[:2]))
    seat = room.match.turn
    fake_clock.advance(10)
    attendance.come(*(players if is_next_back else [players[seat]]))
    while room.match.turn == seat:
        room = moved(room)
    assert seconds_left(room, fake_clock) == left


def test_going_away_again_does_not_stop_a_clock_that_runs(players, restart, attendance, fake_clock):
    room = restart(timed(players))
    attendance.come(*players)
    room = perform(room.id, settling.go_on_if_due)
    attendance.go(*players)
    assert act(room, voting.adjourn, players[0]).deadline == room.deadline


def test_two_restarts_give_one_minute(players, restart, fake_clock):
    room = restart(timed(players))
    fake_clock.advance(20)
    assert seconds_left(restart(room), fake_clock) == 75


def test_adjourning_a_held_clock_keeps_what_it_had(players, restart, attendance, fake_clock):
    room = timed(players)
    fake_clock.advance(5)
    room = restart(room)
    fake_clock.advance(20)
    for vote in (voting.adjourn, voting.resume):
        for player in players:
            room = act(room, vote, player)
    attendance.come(*players)
    assert seconds_left(perform(room.id, settling.go_on_if_due), fake_clock) == 10


def test_a_stand_in_is_not_held(players, restart, fake_clock):
    room = restart(timed(players))
    room = act(room, leaving.resign, players[room.match.turn])
    assert (room.setup.is_held, room.deadline - fake_clock.now) == (False, timing.bot_wait())


def test_the_pause_between_rounds_and_the_time_to_come_wait_too(players, restart, fake_clock):
    pausing = round_played(timed(players))
    paired = paired_room(guest(), guest())
    assert [seconds_left(restart(pausing), fake_clock), seconds_left(load_room(paired.id), fake_clock)] == [75, 90]


def test_slow_clocks_and_unused_rooms_are_only_put_off(players, restart, fake_clock):
    rooms = [timed(players, turn_seconds=DAYS), seated([guest()], seats=2, turn_seconds=15)]
    restart(rooms[0])
    assert [load_room(room.id).deadline - room.deadline for room in rooms] == [100_000, 100_000]


def test_a_bot_moves_soon_however_old_the_last_heartbeat_was(fake_clock):
    room = dealt(seated([guest()], bots=["easy"]))
    while not room.bot_to_move:
        room = moved(room)
    downtime.write_heartbeat()
    fake_clock.advance(100)
    downtime.write_heartbeat()
    assert load_room(room.id).deadline - fake_clock.now == timing.bot_wait()


def writes_while_up(uptime, fake_clock, seconds):
    with CaptureQueriesContext(connection) as queries:
        for _ in range(seconds):
            fake_clock.advance(1)
            uptime.extend()
    return sum(not query["sql"].startswith("SELECT") for query in queries)


def test_the_heartbeat_is_written_each_second_only_while_a_live_clock_runs(players, fake_clock):
    slow, uptime = timed(players, turn_seconds=DAYS), downtime.Uptime()
    uptime.extend()
    assert writes_while_up(uptime, fake_clock, 600) == 1
    assert load_room(slow.id) == slow
    timed(players)
    assert writes_while_up(uptime, fake_clock, 10) == 10


def test_a_sleep_between_resting_heartbeats_is_measured_exactly(players, fake_clock):
    slow, uptime = timed(players, turn_seconds=DAYS), downtime.Uptime()
    uptime.extend()
    writes_while_up(uptime, fake_clock, 100)
    fake_clock.advance(50)
    uptime.extend()
    assert load_room(slow.id).deadline == slow.deadline + 50_000


def test_a_crash_before_the_first_quick_heartbeat_costs_a_new_clock_nothing(players, fake_clock):
    downtime.write_heartbeat()
    fake_clock.advance(300)
    room = timed(players)
    fake_clock.advance(100)
    downtime.write_heartbeat()
    assert seconds_left(load_room(room.id), fake_clock) == 75


def test_a_restart_holds_the_clocks_however_quick_it_is(players, fake_clock):
    room = timed(players)
    downtime.write_heartbeat()
    fake_clock.advance(0.5)
    downtime.note_restart()
    assert seconds_left(load_room(room.id), fake_clock) == 74.5


def test_a_stall_that_the_heartbeat_itself_waits_out_is_downtime(players, fake_clock):
    room, uptime = timed(players), downtime.Uptime()
    uptime.extend()

    def stall(execute, statement, *arguments):
        fake_clock.advance(20 if statement.startswith("UPDATE") else 0)
        return execute(statement, *arguments)

    with connection.execute_wrapper(stall):
        uptime.extend()
    assert uptime.is_broken
    uptime.extend()
    assert seconds_left(load_room(room.id), fake_clock) == 75


def test_the_player_whose_clock_is_held_is_called_on_any_page(players, restart):
    room = restart(timed(players))
    called = [bool(news_for(player.pk)) for player in players]
    assert called == [seat == room.match.turn for seat in range(len(players))]


def test_a_socket_that_has_not_answered_since_the_gap_does_not_end_the_wait(players, restart, attendance):
    room = restart(timed(players))
    attendance.come(*players)
    attendance.silent = set(room.player_ids)
    assert perform(room.id, settling.go_on_if_due).setup.is_held


@pytest.mark.parametrize("jump", [-3600, -5, 3600])
def test_setting_the_clock_changes_nobodys_time(players, fake_clock, jump):
    uptime = downtime.Uptime()
    uptime.extend()
    live, slow, silent = timed(players, turn_seconds=20), timed(players, turn_seconds=DAYS), started(players)
    writes_while_up(uptime, fake_clock, 12)
    fake_clock.advance(jump)
    assert uptime.is_broken
    uptime.extend()
    downtime.write_heartbeat(up_until=fake_clock.now - 1000 * jump)  # Another process notices the same jump.
    assert seconds_left(perform(live.id, settling.go_on_if_due), fake_clock) == 8
    assert seconds_left(load_room(slow.id), fake_clock) == DAYS - 12
    assert timing.claim_at(load_room(silent.id)) == timing.claim_at(silent) + 1000 * jump


def test_a_clock_that_was_set_back_while_the_site_was_off_gives_no_time(players, fake_clock):
    room = timed(players)
    downtime.write_heartbeat()
    fake_clock.advance(-3600)
    downtime.note_restart()
    assert seconds_left(load_room(room.id), fake_clock) == 75


def test_a_tournaments_break_keeps_its_length_when_the_clock_is_set_back(fake_clock):
    cup = Cup(4, break_seconds=30)
    cup.play_round()
    cup.state()
    downtime.write_heartbeat()
    fake_clock.advance(-3600)
    downtime.write_heartbeat()
    assert cup.state()["next_at"] == fake_clock.now + 30_000
    fake_clock.advance(30)
    assert cup.state()["round"] == 2


def test_a_match_with_no_clock_is_not_written_and_allows_for_each_gap_once(players, restart):
    room = started(players)
    stored = Room.objects.values().get()
    restart(room)
    assert Room.objects.values().get() == stored
    act(room, voting.adjourn, players[0])
    assert timing.claim_at(restart(room)) == timing.claim_at(room) + 200_000


def test_the_time_that_a_gap_takes_to_allow_for_is_no_new_gap(players, fake_clock):
    uptime = downtime.Uptime()
    uptime.extend()
    room = timed(players)
    fake_clock.advance(100)
    delays = iter([10])

    def slowly(execute, statement, *arguments):
        fake_clock.advance(next(delays, 0) if statement.startswith('UPDATE "games_room"') else 0)
        return execute(statement, *arguments)

    with connection.execute_wrapper(slowly):
        uptime.extend()
    assert (uptime.is_broken, seconds_left(load_room(room.id), fake_clock)) == (False, 75)


@pytest.fixture
def tunnel(fake_clock, monkeypatch):
    monkeypatch.setattr(outages.time, "monotonic", lambda: fake_clock.now / 1000)
    return outages.Outages()


def while_time_passes(tunnel, fake_clock, seconds):
    for _ in range(seconds // 10):
        tunnel.protect_clocks()
        fake_clock.advance(10)


@pytest.mark.parametrize(("is_new_address", "wait"), [(False, 60), (True, 30 * 60)])
def test_a_dead_tunnel_is_downtime_for_those_it_cuts_off(players, attendance, tunnel, fake_clock, is_new_address, wait):
    far, slow, host = timed(players), timed(players, turn_seconds=DAYS), guest()
    attendance.come(host)
    at_home = dealt(seated([host], bots=["easy"], turn_seconds=600))
    while at_home.bot_to_move:
        at_home = moved(at_home)
    attendance.go(*players)
    tunnel.note_down()
    tunnel.protect_clocks()
    perform(at_home.id, settling.go_on_if_due)
    while_time_passes(tunnel, fake_clock, 300)
    assert seconds_left(load_room(at_home.id), fake_clock) == 300
    assert perform(far.id, playing.meet_deadline).match.rounds[-1].events == ()
    tunnel.note_up(is_new_address)
    tunnel.protect_clocks()
    assert [seconds_left(load_room(room.id), fake_clock) for room in (far, slow)] == [15 + wait, DAYS]
    attendance.come(*players)
    assert seconds_left(perform(far.id, settling.go_on_if_due), fake_clock) == 15


def test_a_stall_does_not_cut_short_the_wait_for_a_new_link(players, restart, tunnel, fake_clock):
    room = timed(players)
    tunnel.note_up(is_new_address=True)
    tunnel.protect_clocks()
    assert seconds_left(restart(room), fake_clock) == 15 + 30 * 60


def test_a_tournament_gives_no_walkover_to_a_table_that_is_called_meanwhile(attendance, tunnel, fake_clock):
    older = Cup(2, turn_seconds=30, start=False)
    tunnel.note_up(is_new_address=True)
    while_time_passes(tunnel, fake_clock, 10)
    older.tool(organiser.start)
    cups = [older, Cup(2, turn_seconds=30)]
    rooms = [cup.rooms()[0] for cup in cups]
    while_time_passes(tunnel, fake_clock, 120)
    assert [perform(room.id, playing.meet_deadline).is_unstarted for room in rooms] == [True, False]


def test_a_tournaments_table_with_no_clock_waits_too(attendance, restart, fake_clock):
    cup = Cup(2)
    attendance.come(*cup.players)
    assert seconds_left(restart(dealt(cup.rooms()[0])), fake_clock) == 5 * 60 + 60
