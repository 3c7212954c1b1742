"""What a table tells whom, and what it keeps quiet about."""

import re

import pytest
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext

from games.base import clock
from games.engine.shuffle import commitment_to
from games.live.presence import hidden_key, seat_key
from games.models import OutboxEntry, PlayerBlock, Room
from games.notices import outbox
from games.notices.push import tables
from games.rooms import playing
from games.storage import membership, opening, rematches
from games.storage.loading import load_room
from tests.support.seeds import use_seed
from tests.support.tables import act, dealt, guest, member, moved, seated, send, started
from tests.support.visitors import merged

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("fake_clock", "runtime")]
DAY, HOUR = 24 * 60 * 60, 60 * 60


def news(device):
    """The titles that have reached a device since this was last asked."""
    outbox.carry_out_due()
    titles = device.titles
    device.messages.clear()
    return titles


@pytest.fixture
def look(runtime):
    def adjust(room, *players, step=+1, key=seat_key):
        runtime.presence.adjust([key(room.id, player.pk) for player in players], step)

    return adjust


@pytest.fixture
def duel(subscribe):
    """A dealt room, and Ada, who is to move in it, with her phone, and Bo with his. Neither has been told anything."""

    def start(variant="fives", **choices):
        players = [guest(), guest()]
        room = started(players, variant, **choices)
        ada, bo = players[room.match.turn], players[1 - room.match.turn]
        for player, name in ((ada, "Ada"), (bo, "Bo")):
            player.name = name
            player.save()
            membership.refresh_player(player)
            player.phone = subscribe(player)
        return load_room(room.id), ada, bo

    return start


def turn_played(room):
    turn = room.match.turn
    while room.match.turn == turn:
        room = moved(room)
    return room


def test_a_turn_is_told_once_with_its_page_and_no_tile(duel, settings):
    settings.PUBLIC_URL = "https://dominoes.example"
    room, ada, bo = duel(turn_seconds=HOUR)
    moved(room)
    assert room.code not in str(list(OutboxEntry.objects.values()))
    outbox.carry_out_due()
    membership.refresh_player(bo)
    outbox.carry_out_due()
    (message,) = bo.phone.messages
    assert message == {
        "title": "Your turn",
        "body": "Fives with Ada",
        "url": f"https://dominoes.example/r/{room.code}",
        "tag": f"room {room.id}",
        "lang": "en",
        "at": clock.now(),
    }
    assert (bo.phone.requests[0]["TTL"], ada.phone.requests) == (str(HOUR), [])


def test_each_device_reads_its_own_language(duel, subscribe):
    room, _, bo = duel()
    tablet = subscribe(bo, **{"Accept-Language": "es"})
    moved(room)
    assert (news(bo.phone), news(tablet)) == (["Your turn"], ["Tu turno"])


def test_a_turn_that_goes_on_after_a_draw_is_not_told_again(duel):
    use_seed(1)
    room, ada, bo = duel("draw")
    while room.match.legal != ("draw",):
        room = moved(room)
    phone = (ada if room.seat_of(ada.pk) == room.match.turn else bo).phone
    assert news(phone) == ["Your turn"]
    assert (moved(room).match.turn, news(phone)) == (room.match.turn, [])


def test_a_move_between_players_who_are_looking_asks_nothing_of_the_database(duel, look):
    room, ada, bo = duel(turn_seconds=30)
    look(room, ada, bo)
    with CaptureQueriesContext(connection) as queries:
        moved(room)
    assert not re.search("push|outbox", str(queries.captured_queries))


def test_a_move_writes_no_row_for_someone_who_has_not_subscribed():
    moved(started([guest(), guest()], turn_seconds=DAY))
    assert not OutboxEntry.objects.filter(kind__in=["push message", "clock alarm"]).exists()


def test_a_page_in_the_background_is_not_looking_unless_another_is_in_front(duel, look):
    room, ada, bo = duel()
    look(room, ada, bo)
    look(room, ada)
    look(room, ada, bo, key=hidden_key)
    room = turn_played(room)
    assert news(bo.phone) == ["Your turn"]
    turn_played(room)
    assert news(ada.phone) == []


@pytest.mark.parametrize("meanwhile", ["moved", "came", "resigned", "adjourned"])
def test_a_turn_that_is_no_longer_news_is_dropped(duel, look, meanwhile):
    room, ada, bo = duel()
    room = moved(room)
    match meanwhile:
        case "moved":
            turn_played(room)
        case "came":
            look(room, bo)
        case "resigned":
            send(room, ada, "resign")
        case "adjourned":
            send(send(room, ada, "adjourn"), bo, "adjourn")
    instead = ["You won your match"] if meanwhile == "resigned" else []
    assert (news(bo.phone), OutboxEntry.objects.count()) == (instead, 0)


def test_the_end_of_a_round_and_the_first_turn_of_the_next_are_told(duel):
    room, ada, bo = duel("draw", options={"rounds": 2})
    while room.match.phase == "playing":
        room = moved(room)
    assert news(ada.phone) == news(bo.phone) == ["The round is over. Ready for the next?"]
    room = dealt(room)
    leader, other = (ada, bo) if room.seat_of(ada.pk) == room.match.turn else (bo, ada)
    assert (news(leader.phone), news(other.phone)) == (["Your turn"], [])


def test_someone_for_whom_a_bot_stands_in_is_left_in_peace(subscribe):
    players = [guest(name) for name in ("Ada", "Bo", "Cy")]
    room = send(started(players), players[0], "resign")
    phone = subscribe(players[0])
    while room.match.turn != 0:
        room = moved(room)
    assert (room.bot_to_move, news(phone)) == ("medium", [])


def test_an_adjourned_match_tells_of_the_wish_to_resume_and_then_of_the_turn(duel):
    room, ada, bo = duel()
    room = send(send(send(room, ada, "adjourn"), bo, "adjourn"), ada, "resume")
    assert (news(ada.phone), news(bo.phone)) == ([], ["Ada asks to resume the match"])
    send(room, bo, "resume")
    assert (news(ada.phone), news(bo.phone)) == (["Your turn"], [])


def test_the_host_hears_of_each_arrival_and_the_others_of_the_last(subscribe):
    ada, bo, cy, di = (guest(name) for name in ("Ada", "Bo", "Cy", "Di"))
    hosts, guests = subscribe(ada), subscribe(bo)
    room = seated([ada], seats=4)
    heard = []
    for player in (bo, cy, di):
        membership.join(room.code, player)
        heard.append((news(hosts), news(guests)))
    assert heard == [(["Bo has sat down"], []), (["Cy has sat down"], []), (["Di has sat down"], ["Di has sat down"])]


def test_a_guest_who_logs_in_has_not_sat_down_again(subscribe):
    ada, bo = guest(), guest("Bo")
    waiting = seated([ada, bo], seats=3)
    act(waiting, playing.ready, bo, commitment_to(waiting.next_secret), "ab")
    started([ada, bo])
    phone = subscribe(ada)
    merged(bo, member("Bob"))
    assert news(phone) == []


def test_someone_who_has_left_again_is_not_announced(subscribe):
    phone = subscribe(ada := guest())
    send(seated([ada, bo := guest("Bo")]), bo, "leave")
    assert news(phone) == []


def test_a_challenge_is_told_unless_it_is_withdrawn(subscribe):
    ada, bo = member("Ada"), member("Bo")
    phone = subscribe(bo)
    membership.cancel(opening.open_room(ada, "draw", invited=bo).code, ada)
    room = opening.open_room(ada, "fives", invited=bo, turn_seconds=DAY)
    outbox.carry_out_due()
    (message,) = phone.messages
    assert (message["title"], message["body"]) == ("Ada challenges you", "Fives · 1 day a turn")
    assert message["url"].endswith(f"/r/{room.code}")


@pytest.mark.parametrize("is_looking", [False, True])
def test_a_rematch_is_told_to_whoever_has_left_the_finished_table(duel, look, is_looking):
    room, ada, bo = duel()
    look(room, *([bo] if is_looking else []))
    offered = act(send(room, ada, "resign"), rematches.offer_rematch, ada).setup.rematch
    outbox.carry_out_due()
    told = [(message["title"], message["url"].rpartition("/")[2]) for message in bo.phone.messages]
    expected = [("You won your match", room.code), ("Ada offers a rematch", offered["code"])]
    assert told == ([] if is_looking else expected)


def test_a_blocked_player_is_never_named_but_the_turn_is_still_told(duel):
    room, ada, bo = duel()
    opening.open_room(ada, "draw", invited=bo)
    PlayerBlock.objects.create(blocker=bo, blocked=ada)
    moved(room)
    outbox.carry_out_due()
    assert [(message["title"], message["body"]) for message in bo.phone.messages] == [("Your turn", "Fives")]


def test_a_clock_of_days_warns_once_even_someone_who_saw_their_turn_begin(duel, look, fake_clock):
    room, ada, bo = duel(turn_seconds=DAY)
    look(room, bo)
    moved(room)
    look(room, bo, step=-1)
    heard = []
    for hour in range(1, 24):
        fake_clock.advance(HOUR)
        heard += [(hour, title) for title in news(bo.phone)]
        membership.refresh_player(bo)
    assert (heard, news(ada.phone)) == ([(20, "Under 4 hours left for your turn")], [])


def test_the_warning_covers_a_turn_from_before_subscribing_and_follows_downtime(duel, fake_clock):
    _, ada, _ = duel(turn_seconds=DAY)
    Room.objects.update(deadline=F("deadline") + HOUR * clock.SECOND, rev=F("rev") + 1)
    fake_clock.advance(20 * HOUR)
    assert news(ada.phone) == []
    fake_clock.advance(HOUR)
    assert news(ada.phone) == ["Under 4 hours left for your turn"]


def test_the_warning_waits_while_the_match_is_adjourned(duel, look, fake_clock):
    room, ada, bo = duel(turn_seconds=DAY)
    send(send(room, ada, "adjourn"), bo, "adjourn")
    fake_clock.advance(days=3)
    assert news(ada.phone) == []
    send(send(room, bo, "resume"), ada, "resume")
    assert news(ada.phone) == ["Your turn"]
    fake_clock.advance(20 * HOUR)
    assert news(ada.phone) == ["Under 4 hours left for your turn"]


def test_only_a_fresh_turn_that_began_under_their_eyes_may_have_been_missed(duel, fake_clock):
    use_seed(1)
    room, ada, bo = duel("draw")
    before = clock.now()
    assert tables.may_have_missed_turn(room, ada.pk, before)
    assert not tables.may_have_missed_turn(room, bo.pk, before)
    fake_clock.advance(1)
    assert not tables.may_have_missed_turn(room, ada.pk, clock.now()), "she came because she was told"
    fake_clock.advance(120)
    assert not tables.may_have_missed_turn(room, ada.pk, before)
    while room.match.legal != ("draw",):
        room = moved(room)
    assert not tables.may_have_missed_turn(moved(room), room.seats[room.match.turn].person.id, before)


def test_leaving_a_game_against_bots_with_no_clock_is_no_news():
    room = started([ada := guest()], bots=["easy"])
    while room.bot_to_move:
        room = moved(room)
    assert not tables.may_have_missed_turn(room, ada.pk, 0)
