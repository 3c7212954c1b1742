"""Latecomers, and guests who have lost their cookies."""

from types import SimpleNamespace

import pytest

from dominoes_site.accounts.services.players import delete_player
from dominoes_site.common.consumers import news_for
from games.base import clock
from games.base.names import short_number
from games.base.refusals import Refusal
from games.engine.records import final_match, write_record
from games.models import CareerTally, MatchScore, Player, PlayerBlock, Rivalry, Standing
from games.protocol.seat_state import Frames, state_for
from games.results import careers
from games.rooms import admissions
from games.rooms.seats import Person
from games.storage import arrivals, finding, membership, settling
from games.storage.commit import perform
from games.storage.loading import load_room
from tests.clubs.helpers import club_of, club_table, table_of
from tests.support.tables import dealt, finished, guest, member, moved, paired_room, round_played, seated, send, started
from tests.support.visitors import browser_of, merged

pytestmark = pytest.mark.django_db


def ask(room, player, owner=None):
    return perform(room.id, lambda latest: arrivals.ask(latest, Person.of(player), owner and owner.pk))


def answer(room, player, asker, yes=True):
    return send(room, player, "answer", id=asker.public_id, yes=yes)


def test_before_the_deal_the_hosts_yes_adds_a_seat():
    host, friend, third = guest(), guest(), guest("Cy")
    room = ask(seated([host, friend], "mexican_train"), third)
    assert state_for(load_room(room.id), None)["requests"] == [
        {
            "id": third.public_id,
            "name": "Cy",
            "bot_account": False,
            "seat": None,
            "asks": [0],
            "agreed": [],
            "refused": False,
            "contested": False,
            "granted": False,
            "number": short_number(third.pk),
        }
    ]
    with pytest.raises(Refusal, match="illegal"):
        answer(room, friend, third)
    room = answer(room, host, third)
    assert (room.seat_of(third.pk), room.match.rules.seats, room.setup.requests) == (2, 3, ())


def test_in_the_first_round_the_hosts_yes_starts_again_under_the_same_link(client):
    host, friend, third = guest(), guest(), guest()
    room = answer(ask(moved(started([host, friend], "mexican_train", turn_seconds=60)), third), host, third)
    again = finding.room_state(room.setup.rematch["code"])
    assert (room.match.winners, MatchScore.objects.count()) == ((), 0)
    assert (again.player_ids, again.setup.turn_seconds) == ([host.pk, friend.pk, third.pk], 60)
    assert client.get(f"/r/{room.code}").url == f"/r/{again.code}"


def test_a_latecomer_takes_a_bots_seat_between_rounds_and_the_match_then_counts():
    host, late = guest(), guest()
    room = answer(ask(started([host], "draw", bots=["easy"], options={"rounds": 2}), late), host, late)
    assert (room.seat_of(late.pk), room.setup.uncounted) == (None, "one_side")
    room = round_played(room)
    assert (room.seat_of(late.pk), room.seats[1].bot, room.seats[1].is_ready, room.setup.uncounted) == (
        1,
        "",
        False,
        "",
    )
    record = write_record(finished(load_room(room.id)).match)
    assert [event["type"] for event in record["rounds"][0]["events"]] == ["arrival"]
    assert final_match(record).winners
    assert MatchScore.objects.filter(player=late, counted=True, was_replaced=False).count() == 1


def test_a_latecomer_who_has_gone_holds_nobody_up(attendance):
    host, late = guest(), guest()
    room = round_played(answer(ask(started([host], "draw", bots=["easy"]), late), host, late))
    assert room.seat_of(late.pk) is None
    attendance.come(late)
    assert perform(room.id, settling.go_on_if_due).seat_of(late.pk) == 1


def test_where_there_is_no_way_in_nobody_is_asked():
    ada, ben = member("Ada"), member("Ben")
    rooms = [
        seated([guest() for _ in range(4)]),
        seated([guest()], seats=2),
        started([ada, ben], turn_seconds=30),
        dealt(paired_room(guest(), guest())),
        dealt(round_played(started([guest(), guest()], "draw"))),
        round_played(started([guest(), guest()], "draw")),
        started([guest(), guest()], options={"rounds": 1}),
        started([guest()], bots=["easy"], options={"rounds": 1}),
    ]
    for room in rooms:
        with pytest.raises(Refusal, match="full"):
            ask(room, guest())


def test_after_a_no_one_may_ask_again_but_not_after_a_block():
    host, late, pest = guest(), guest(), guest()
    room = answer(ask(started([host], bots=["easy"]), late), host, late, yes=False)
    assert [request.is_refused for request in ask(room, late).setup.requests] == [False]
    PlayerBlock.objects.create(blocker=host, blocked=pest)
    with pytest.raises(Refusal, match="forbidden"):
        ask(room, pest)


def test_someone_who_is_refused_again_and_again_must_wait(fake_clock):
    host, late = guest(), guest()
    room, browser = started([host], bots=["easy"]), browser_of(late)
    for _ in range(3):
        browser.post(f"/r/{room.code}/ask")
        answer(room, host, late, yes=False)
    assert "said no again" in browser.post(f"/r/{room.code}/ask", follow=True).text
    fake_clock.advance(600)
    browser.post(f"/r/{room.code}/ask")
    assert not load_room(room.id).setup.requests[0].is_refused


@pytest.fixture
def vouched(attendance):
    """Ada has said yes, in mid-round, to a second browser that says it is Ben."""
    ada, ben, window = guest(), guest("Ben"), guest("Ben")
    attendance.come(ada, window)
    room = club_table(club := club_of(ada, ben), [ada, ben], "draw", options={"rounds": 2})
    room = answer(ask(dealt(room), window, owner=ben), ada, window)
    return SimpleNamespace(ada=ada, ben=ben, window=window, club=club, room=load_room(room.id))


def test_whoever_the_table_vouches_for_sits_from_the_next_deal_and_the_match_counts_nowhere(vouched):
    room, window = vouched.room, vouched.window
    with pytest.raises(Refusal, match="not_seated"):
        send(room, window, "resign")
    assert (room.seats[1].bot, room.setup.uncounted) == ("medium", "vouched")
    while room.match.phase == "playing":
        assert (state_for(room, window.pk)["seat"], state_for(room, window.pk)["hand"]) == (None, ())
        room = moved(room)
    room = dealt(load_room(room.id))
    assert (len(state_for(room, window.pk)["hand"]), state_for(room, vouched.ben.pk)["hand"]) == (7, ())
    room = send(room, window, "resign")
    assert (room.setup.uncounted, MatchScore.objects.filter(counted=True).count()) == ("vouched", 0)
    careers.recount(vouched.ada.pk)
    assert [model.objects.count() for model in (Standing, CareerTally, Rivalry)] == [0, 0, 0]
    assert table_of(vouched.club) == []
    assert browser_of(window).get(f"/r/{room.code}/summary").status_code == 200
    assert "seat was given to someone else" in browser_of(vouched.ada).get("/history").text


def test_the_seats_own_cookie_takes_it_back_from_the_bot(vouched):
    assert state_for(vouched.room, vouched.ben.pk)["requests"][0]["granted"]
    room = round_played(send(vouched.room, vouched.ben, "take_back"))
    assert room.player_ids == [vouched.ada.pk, vouched.ben.pk]
    assert (room.seats[1].bot, room.seats[1].was_replaced, room.setup.uncounted) == ("", False, "vouched")


@pytest.mark.parametrize("way", ["socket", "join"])
def test_the_seats_own_cookie_is_told_and_takes_it_back_from_the_asker(vouched, way):
    ben, room = vouched.ben, load_room(dealt(round_played(vouched.room)).id)
    state, frames = state_for(room, ben.pk), Frames(room)
    assert (state["players"][1]["lent_by"], "take_back" in state["allowed"]) == (ben.public_id, True)
    frames.move_to(room)
    assert ["take_back" in frames.frame_for(each.pk) for each in (guest(), ben, guest())] == [False, True, False]
    assert news_for(ben.pk) == [{"type": "invitations"}]
    assert "The table gave your seat to someone" in browser_of(ben).get("/invitations").text
    assert "Someone else has your seat" in browser_of(ben).get("/").text
    assert "Unfinished: Draw, house rules with Ada" in browser_of(ben).get("/logout").context["held"]
    with pytest.raises(Refusal, match="illegal"):
        ask(room, guest(), owner=vouched.window)
    send(room, ben, "take_back") if way == "socket" else membership.join(room.code, ben)
    room = load_room(room.id)
    assert (room.player_ids, state_for(room, vouched.window.pk)["hand"]) == ([vouched.ada.pk, ben.pk], ())
    assert final_match(write_record(finished(room).match)).winners


def test_the_right_to_take_a_seat_back_follows_a_merge_and_ends_with_a_deletion(vouched):
    room, account = round_played(vouched.room), member("Benjamin")
    merged(vouched.ben, account)
    assert load_room(room.id).seat_lent_by(account.pk) == 1
    delete_player(account)
    assert (load_room(room.id).seats[1].lent_by, load_room(room.id).setup.uncounted) == (None, "vouched")


def test_a_promised_seat_is_given_to_an_asker_who_is_away_and_no_fresh_start_loses_it(vouched, attendance):
    assert admissions.opening(vouched.room) is None
    attendance.go(vouched.window)
    assert round_played(vouched.room).seat_of(vouched.window.pk) == 1


@pytest.mark.parametrize("is_asker_the_guest", [True, False])
def test_an_asker_who_turns_out_to_be_the_guest_has_the_seat_for_good(vouched, is_asker_the_guest):
    room = dealt(round_played(vouched.room))
    gone, heir = (vouched.window, vouched.ben) if is_asker_the_guest else (vouched.ben, vouched.window)
    assert merged(gone, heir)[1:] == ([], False)
    seat = load_room(room.id).seats[1]
    assert (seat.person.id, seat.lent_by) == (heir.pk, None)


def test_a_guest_who_signs_up_meanwhile_keeps_the_seat(vouched):
    browser_of(vouched.ben).post("/signup", {"username": "Ben", "password": "double six 66"})
    assert round_played(load_room(vouched.room.id)).seat_of(vouched.ben.pk) == 1


def test_before_the_deal_a_seat_that_is_taken_back_counts_again(attendance):
    ada, ben, window = member("Ada"), guest(), member("Other")
    attendance.come(ada, window)
    room = answer(ask(seated([ada, ben], turn_seconds=30), window, owner=ben), ada, window)
    assert (room.seat_of(window.pk), room.setup.uncounted, room.setup.unrated) == (1, "vouched", "guest")
    assert send(room, ben, "take_back").setup.uncounted == ""


def test_two_claims_to_one_seat_have_their_own_numbers_and_one_yes_ends_the_other(attendance):
    ada, ben, one, other = guest(), guest("Ben"), guest("Ben"), guest("Ben")
    attendance.come(ada, one, other)
    room = ask(ask(started([ada, ben]), one, owner=ben), other, owner=ben)
    assert len({request["number"] for request in state_for(room, ada.pk)["requests"]}) == 2
    room = round_played(answer(room, ada, other))
    assert (room.player_ids, room.setup.requests) == ([ada.pk, other.pk], ())


def test_a_seat_needs_the_yes_of_all_the_others(attendance):
    ada, ben, cy = players = [guest() for _ in range(3)]
    attendance.come(ada, cy, new_phone := guest())
    room = answer(ask(round_played(started(players)), new_phone, owner=ben), ada, new_phone)
    assert room.seat_of(new_phone.pk) is None
    assert answer(room, cy, new_phone).seat_of(new_phone.pk) == 1


def test_whoever_holds_the_seat_has_a_say_while_they_are_there(attendance):
    ada, ben, thief = guest(), guest(), guest()
    attendance.come(ada, ben, thief)
    room = answer(ask(round_played(started([ada, ben])), thief, owner=ben), ada, thief)
    assert room.seat_of(ben.pk) == 1
    room = answer(room, ben, thief, yes=False)
    attendance.go(ben)
    assert perform(room.id, settling.go_on_if_due).seat_of(ben.pk) == 1


def test_when_several_have_lost_their_cookies_whoever_is_left_lets_them_in(attendance):
    ada, ben, cy = players = [guest() for _ in range(3)]
    new_ben, new_cy = guest(), guest()
    attendance.come(ada, new_ben, new_cy)
    room = answer(ask(ask(round_played(started(players)), new_ben, owner=ben), new_cy, owner=cy), ada, new_ben)
    room = answer(answer(room, ada, new_cy), new_ben, new_cy)
    assert room.player_ids == [ada.pk, new_ben.pk, new_cy.pk]


def test_nobody_gets_a_seat_without_a_yes(attendance):
    ada, ben, one, other = (guest() for _ in range(4))
    attendance.come(one, other)
    room = ask(ask(round_played(started([ada, ben])), one, owner=ada), other, owner=ben)
    assert perform(room.id, settling.go_on_if_due).player_ids == [ada.pk, ben.pk]


def test_an_accounts_seat_a_lone_players_and_a_second_seat_are_never_handed_over():
    account, visitor, loner, stranger = member("Ada"), guest(), guest(), guest()
    room = started([account, visitor])
    cases = [
        (room, guest(), account),
        (room, account, visitor),
        (started([account, visitor], options={"rounds": 1}), guest(), visitor),
        (started([loner], bots=["easy"]), guest(), loner),
        (dealt(paired_room(stranger, guest())), guest(), stranger),
    ]
    for table, asker, owner in cases:
        with pytest.raises(Refusal, match="illegal"):
            ask(table, asker, owner)


def test_the_form_makes_a_guest_of_whoever_asks_and_keeps_a_refused_name(client):
    host, ben = guest(), guest("Ben")
    room = started([host, ben])
    assert "at most" in client.post(f"/r/{room.code}/ask", {"name": "x" * 40}, follow=True).text
    client.post(f"/r/{room.code}/ask", {"owner": ben.public_id})
    (request,) = load_room(room.id).setup.requests
    assert (request.person.name, request.owner_id, request.person.id != ben.pk) == ("Ben", ben.pk, True)
    client.post(f"/r/{room.code}/ask", {"withdraw": "1"})
    assert load_room(room.id).setup.requests == ()


def test_a_reload_by_whoever_holds_the_seat_does_not_give_it_away(attendance):
    ada, ben, other_phone = guest(), guest(), guest()
    attendance.come(ada, ben, other_phone)
    room = answer(ask(round_played(started([ada, ben])), other_phone, owner=ben), ada, other_phone)
    attendance.go(ben)
    assert perform(room.id, settling.go_on_if_due).seat_of(ben.pk) == 1
    assert answer(load_room(room.id), ben, other_phone).seat_of(other_phone.pk) == 1


def test_a_strangers_request_takes_away_nobodys_say(attendance):
    ada, ben, cy, new_ben, stranger = (guest() for _ in range(5))
    attendance.come(ada, new_ben)
    room = ask(ask(round_played(started([ada, ben, cy])), stranger, owner=cy), new_ben, owner=ben)
    assert answer(room, ada, new_ben).seat_of(new_ben.pk) is None


def test_an_asker_is_seated_as_who_they_are_by_then():
    host, late = guest(), guest()
    asked = ask(started([host], "draw", bots=["easy"]), late)
    Player.objects.filter(pk=late.pk).update(name="Account", is_guest=False, username="account")
    change = settling.settle(asked, asked.noting(), clock.now())
    assert change.after.setup.requests[0].person == Person(late.pk, late.public_id, "Account", False)


@pytest.mark.parametrize("meanwhile", ["blocked", "banned"])
def test_a_yes_lapses_with_the_askers_welcome(meanwhile):
    host, late = guest(), guest()
    room = answer(ask(started([host], "draw", bots=["easy"]), late), host, late)
    if meanwhile == "blocked":
        PlayerBlock.objects.create(blocker=host, blocked=late)
    else:
        Player.objects.filter(pk=late.pk).update(is_active=False)
    room = round_played(room)
    assert (room.player_ids, room.setup.requests) == ([host.pk], ())


def test_a_latecomer_does_not_inherit_the_silence_before_they_came(fake_clock):
    host, late = guest(), guest()
    room = round_played(started([host], "draw", bots=["easy"]))
    fake_clock.advance(days=31)
    assert answer(ask(room, late), host, late).active_at == clock.now()


def test_a_second_latecomer_is_still_asking_after_the_table_starts_again_for_the_first():
    host, friend, third, fourth = (guest() for _ in range(4))
    room = answer(ask(ask(started([host, friend], "mexican_train"), third), fourth), host, third)
    again = finding.room_state(room.setup.rematch["code"])
    assert answer(again, host, fourth).player_ids == [host.pk, friend.pk, third.pk, fourth.pk]
