import pytest

from games.base.refusals import Refusal
from games.engine.records import write_record
from games.engine.tiles import DRAW
from games.rooms import leaving, playing, timing
from games.storage import downtime, membership
from games.storage.commit import perform
from games.storage.loading import load_room
from tests.support.seeds import use_seed
from tests.support.tables import act, dealt, due_rooms, guest, moved, paired_room, round_played, seated, started

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("fake_clock")]


def sweep(room):
    for due in due_rooms():
        perform(due, playing.meet_deadline)
    return load_room(room.id)


def timed(**choices):
    # Big hands, so that no round ends within a few turns.
    return started([guest(), guest()], "draw", turn_seconds=30, options={"set": 9, "hand": 10}, **choices)


def turn_played(room):
    seat = room.match.turn
    while room.match.turn == seat:
        room = moved(room)
    return room


def test_a_turn_is_played_when_its_time_is_up_and_not_before(fake_clock):
    room = timed()
    fake_clock.advance(29.999)
    assert sweep(room) == room
    fake_clock.advance(0.001)
    after = sweep(room)
    assert (after.match.seq, after.seats[room.match.turn].timeouts) == (1, 1)
    assert after.deadline == fake_clock.now + 30_000
    assert perform(room.id, playing.meet_deadline) == after


def about_to_draw():
    use_seed(0)
    room = timed()
    while room.match.legal != (DRAW,):
        room = moved(room)
    return room


def test_the_whole_turn_is_played_draws_included(fake_clock):
    room = about_to_draw()
    fake_clock.advance(30)
    after = sweep(room)
    assert after.match.turn != room.match.turn
    assert after.match.rounds[-1].moves[len(room.match.rounds[-1].moves)] == DRAW
    assert after.match.seq >= room.match.seq + 2


def test_drawing_does_not_restart_the_clock(fake_clock):
    room = about_to_draw()
    fake_clock.advance(10)
    assert moved(room).deadline == room.deadline


def test_the_third_timeout_in_a_row_forfeits(fake_clock):
    room = timed()
    absent = room.match.turn
    for _ in range(2):
        fake_clock.advance(30)
        room = turn_played(sweep(room))
    fake_clock.advance(30)
    record = write_record(sweep(room).match)
    assert record["end"] == {"reason": "forfeited", "seat": absent, "winners": [1 - absent]}
    assert [event["type"] for event in record["rounds"][0]["events"]] == ["timeout"] * 3


def test_a_turn_played_in_time_breaks_the_run(fake_clock):
    room = timed()
    seat = room.match.turn
    fake_clock.advance(30)
    room = turn_played(turn_played(sweep(room)))
    assert room.seats[seat].timeouts == 0


def test_the_pause_between_rounds_is_timed(fake_clock):
    room = round_played(timed())
    fake_clock.advance(30)
    match = sweep(room).match
    assert (match.phase, len(match.rounds), match.rounds[1].deal.nonces) == ("playing", 2, ("", ""))


def test_downtime_is_charged_to_nobody(fake_clock):
    room = timed()
    for _ in range(10):
        downtime.write_heartbeat()
        fake_clock.advance(1)
    fake_clock.advance(days=2)
    downtime.write_heartbeat()
    after = sweep(room)
    assert (after.match.seq, after.deadline - fake_clock.now) == (0, 21_000 + timing.TIME_TO_RETURN)


def test_without_a_clock_the_server_waits_and_after_a_week_the_other_may_claim(fake_clock):
    players = [guest(), guest()]
    room = started(players, public=True)
    absent = room.match.turn
    fake_clock.advance(days=7, seconds=-1)
    with pytest.raises(Refusal, match="illegal"):
        act(room, leaving.claim, players[1 - absent])
    fake_clock.advance(1)
    assert sweep(room) == room
    with pytest.raises(Refusal, match="illegal"):
        act(room, leaving.claim, players[absent])
    end = write_record(act(room, leaving.claim, players[1 - absent]).match)["end"]
    assert end == {"reason": "abandoned", "seat": absent, "winners": [1 - absent]}


def test_downtime_is_not_silence(fake_clock):
    players = [guest(), guest()]
    room = started(players)
    downtime.write_heartbeat()
    fake_clock.advance(days=31)
    downtime.write_heartbeat()
    with pytest.raises(Refusal, match="illegal"):
        act(room, leaving.claim, players[1 - room.match.turn])


@pytest.mark.parametrize(("public", "days"), [(True, 1), (False, 7)])
def test_an_unused_room_expires(fake_clock, public, days):
    room = seated([guest()], seats=2, public=public)
    fake_clock.advance(days=days, seconds=-1)
    assert sweep(room).match.phase == "waiting"
    fake_clock.advance(1)
    assert sweep(room).match.end.reason == "called_off"
    with pytest.raises(Refusal, match="closed"):
        membership.join(room.code, guest())


def test_a_paired_match_is_called_off_if_someone_does_not_come(fake_clock):
    room = paired_room(guest(), guest())
    fake_clock.advance(30)
    assert sweep(room).match.winners == ()


def test_the_sweep_makes_no_move_for_a_late_bot_and_comes_back_to_it(fake_clock, settings):
    room = dealt(seated([guest()], bots=["expert"]))
    while not room.bot_to_move:
        room = moved(room)
    assert timing.shown_deadline(room) is None
    fake_clock.advance(settings.BOT_DELAY + timing.BOT_GRACE / 1000)
    after = sweep(room)
    assert (after.match, after.deadline) == (room.match, fake_clock.now + timing.bot_wait())


def test_a_late_bot_takes_no_time_from_the_next_player_or_from_whoever_takes_its_seat_back(fake_clock):
    players = [guest(), guest(), guest()]
    room = started(players, "draw", turn_seconds=15)
    leaver = players[room.match.turn]
    fake_clock.advance(5)
    room = act(room, leaving.resign, leaver)
    for _ in range(10):
        fake_clock.now = room.deadline
        room = sweep(room)
    fake_clock.now = room.deadline
    assert act(room, leaving.take_back, leaver).deadline - fake_clock.now == 10_000 - timing.bot_wait()
    room = act(room, leaving.resign, leaver)
    fake_clock.advance(60)
    assert turn_played(sweep(room)).deadline - fake_clock.now == 15_000


def test_waiting_for_a_hint_puts_off_only_the_turn_that_asked_for_it():
    room = timed()

    def wait(latest):
        return playing.wait_for_hint(latest, room.match.seq, 1000)

    assert perform(room.id, wait).deadline == load_room(room.id).deadline == room.deadline + 1000
    later = moved(room)
    assert perform(room.id, wait).deadline == later.deadline
