"""Between the rounds of a match whose players are seldom there together."""

import pytest

from games.base import clock
from games.engine.shuffle import commitment_to
from games.protocol.seat_state import state_for
from games.rooms import playing, timing
from games.storage import settling
from games.storage.commit import perform
from games.storage.loading import load_room
from tests.support.tables import guest, moved, round_played, send, started
from tests.support.visitors import browser_of

DAY = 24 * 60 * 60
pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("fake_clock", "attendance")]
slow_clocks = pytest.mark.parametrize("turn_seconds", [None, 3 * DAY])


def table(*players, **choices):
    return started(players, "block", options={"rounds": 3, "hand": 3}, **choices)


def ahead(room, player, nonce):
    return send(room, player, "ready_ahead", commitment=state_for(room, player.pk)["next_commitment"], nonce=nonce)


def ready(room, player, nonce):
    return send(room, player, "ready", commitment=state_for(room, player.pk)["commitment"], nonce=nonce)


def nonces(room):
    return room.match.rounds[-1].deal.nonces


@pytest.fixture
def ada():
    return guest("Ada")


@pytest.fixture
def ben():
    return guest("Ben")


@slow_clocks
def test_the_deal_uses_the_nonce_that_an_absent_player_gave_for_the_commitment_shown(
    ada, ben, attendance, turn_seconds
):
    attendance.come(ada)
    room = table(ada, ben, turn_seconds=turn_seconds)
    shown = state_for(room, ben.pk)["next_commitment"]
    room = ready(load_room(round_played(ahead(room, ben, "b1")).id), ada, "a1")
    assert (nonces(room), commitment_to(room.match.rounds[1].deal.secret)) == (("a1", "b1"), shown)
    state = state_for(load_room(room.id), ben.pk)
    assert (state["nonce"], state["nonce_ahead"], state["commitment"]) == ("b1", None, shown)
    assert state["next_commitment"] != shown


def test_a_nonce_serves_one_deal_and_the_first_one_stands(ada, ben):
    room = ahead(table(ada, ben), ben, "b1")
    first = commitment_to(room.next_secret)
    assert ahead(room, ben, "b2").rev == room.rev
    assert [state_for(room, who)["nonce_ahead"] for who in (ada.pk, ben.pk, None)] == [None, "b1", None]
    room = ready(round_played(room), ada, "a1")
    assert send(room, ben, "ready_ahead", commitment=first, nonce="b3").rev == room.rev
    assert ready(round_played(room), ada, "a2").match.phase == "waiting"


def test_someone_who_is_reading_the_sheet_is_waited_for_until_they_go(ada, ben, attendance):
    attendance.come(ada, ben)
    room = ready(round_played(ahead(table(ada, ben), ben, "b1")), ada, "a1")
    assert (room.match.phase, settling.is_due(room)) == ("waiting", False)
    attendance.go(ben)
    assert nonces(perform(room.id, settling.go_on_if_due)) == ("a1", "b1")


@slow_clocks
def test_a_page_that_was_left_open_holds_the_deal_for_a_minute(ada, ben, attendance, fake_clock, turn_seconds):
    attendance.come(ada, ben)
    room = round_played(ahead(ahead(table(ada, ben, turn_seconds=turn_seconds), ada, "a1"), ben, "b1"))
    assert (room.deadline, timing.shown_deadline(room)) == (clock.now() + clock.MINUTE, None)
    fake_clock.advance(60)
    assert nonces(perform(room.id, playing.meet_deadline)) == ("a1", "b1")


def test_a_round_that_ends_with_nobody_there_shows_its_sheet_before_the_next_deal(ada, ben):
    room = round_played(ahead(ahead(table(ada, ben), ada, "a1"), ben, "b1"))
    assert (len(room.match.rounds), bool(state_for(room, None)["sheet"]), settling.is_due(room)) == (1, True, True)


@slow_clocks
def test_a_program_that_only_says_ready_is_waited_for_as_released(ada, ben, fake_clock, turn_seconds):
    room = round_played(ahead(table(ada, ben, turn_seconds=turn_seconds), ada, "a1"))
    ended = clock.now()
    fake_clock.advance(DAY)
    room = perform(room.id, playing.meet_deadline)
    assert (room.awaited, room.deadline) == ([1], turn_seconds and ended + turn_seconds * clock.SECOND)
    assert nonces(ready(room, ben, "b1")) == ("a1", "b1")


def test_ready_has_the_last_word_and_is_still_ignored_during_a_round(ada, ben, attendance):
    attendance.come(ada, ben)
    room = ahead(table(ada, ben), ben, "b1")
    assert send(room, ada, "ready", commitment=commitment_to(room.next_secret), nonce="a0").rev == room.rev
    assert nonces(ready(ready(round_played(room), ben, "b2"), ada, "a1")) == ("a1", "b2")


def test_nothing_is_dealt_while_adjourned(ada, ben, attendance):
    attendance.come(ada, ben)
    room = round_played(ahead(ahead(table(ada, ben), ada, "a1"), ben, "b1"))
    room = send(send(room, ada, "adjourn"), ben, "adjourn")
    attendance.go(ada, ben)
    room = perform(room.id, settling.go_on_if_due)
    assert (len(room.match.rounds), room.deadline, settling.is_due(room)) == (1, None, False)
    assert nonces(send(send(room, ada, "resume"), ben, "resume")) == ("a1", "b1")


def test_a_live_clock_and_a_match_against_bots_take_no_nonce_ahead(ada, ben, attendance):
    attendance.come(ada, ben)
    for room in (table(ada, ben, turn_seconds=60), table(ada, bots=["easy"])):
        assert state_for(room, ada.pk)["next_commitment"] is None
        assert send(room, ada, "ready_ahead", commitment=commitment_to(room.next_secret), nonce="a1").rev == room.rev


def test_next_match_goes_to_a_running_clock_and_then_to_the_longest_wait(ada, ben, attendance, fake_clock, client):
    def on_turn(seat, **choices):
        fake_clock.advance(1)
        room = table(ada, ben, **choices)
        return room if room.match.turn == seat else moved(room)

    attendance.come(ada, ben)
    on_turn(1)
    send(send(on_turn(0), ada, "adjourn"), ben, "adjourn")
    old, between_rounds, new, live = on_turn(0), round_played(on_turn(0)), on_turn(0), on_turn(0, turn_seconds=60)
    browser = browser_of(ada)
    assert browser.get("/next/count", {"after": old.code.lower()}).json() == {"waiting": 3}
    assert browser.get("/next", {"after": live.code}).url == f"/r/{old.code}"
    for room in (live, old, between_rounds, new):
        assert browser.get("/next").url == f"/r/{room.code}"
        send(room, ada, "resign")
    assert "No other match is waiting for you." in browser.get("/next", follow=True).text
    assert (client.get("/next").url, client.get("/next/count").json()) == ("/", {"waiting": 0})
