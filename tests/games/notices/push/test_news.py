"""What became of a room reaches whoever was not looking: on the next page, by push, and by email."""

import re

import pytest

from dominoes_site.common.consumers import news_for
from games.live.presence import seat_key
from games.models import PlayerBlock, RoomNews
from games.notices import news, outbox
from games.rooms import playing
from games.storage import membership, opening
from games.storage.commit import perform
from tests.daily.helpers import daily_room
from tests.support.results import played_out
from tests.support.tables import dealt, guest, member, seated, send, started
from tests.support.visitors import browser_of

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("fake_clock", "runtime")]
DAY = 24 * 60 * 60


def cards(player, at=""):
    return re.findall("<strong>(.*?)</strong>", browser_of(player).get(f"/invitations?at={at}").text)


def test_the_end_of_a_slow_match_is_told_in_every_way_and_not_to_whoever_resigned(settings, subscribe, mailoutbox):
    settings.MAIL_CONFIGURED = True
    ada, ben = (member(name, email=f"{name}@example.org", wants_turn_emails=True) for name in ("Ada", "Ben"))
    room = started([ada, ben], turn_seconds=DAY)
    phone = subscribe(ada)
    send(room, ben, "resign")
    outbox.carry_out_due()
    (sent,), (pushed,) = mailoutbox, phone.messages
    assert [sent.subject] == [pushed["title"]] == cards(ada) == ["You won your match"]
    assert (sent.to, pushed["body"], cards(ben)) == ([ada.email], "Fives with Ben", [])
    assert all(part in sent.body for part in ("Fives with Ben", f"/r/{room.code}", "unsubscribe"))
    assert (news_for(ada.pk), news_for(ben.pk)) == ([{"type": "invitations"}], [])


def test_each_is_told_what_is_true_for_them_unless_they_are_looking(runtime):
    ada, ben, cy = players = [guest() for _ in range(3)]
    room = started(players, options={"rounds": 1})
    runtime.presence.adjust([seat_key(room.id, cy.pk)], +1)
    played_out(room)
    assert list(map(cards, players)) == [["You won your match"], ["Your match has ended"], []]
    RoomNews.objects.all().delete()
    send(seated([ada, ben], seats=3), ada, "call_off")
    send(dealt(daily_room(cy)), cy, "resign")
    assert list(map(cards, players)) == [[], ["Your match was called off"], []]


@pytest.mark.parametrize("seats", [2, 3])
def test_a_host_is_told_who_declined(subscribe, seats):
    ada, ben = guest("Ada"), guest("<b>Ben")
    phone = subscribe(ada)
    membership.decline(opening.open_room(ada, "fives", seats=seats, invited=ben).code, ben)
    outbox.carry_out_due()
    assert phone.titles == ["<b>Ben said no to your invitation"]
    assert (cards(ada), cards(ben)) == (["&lt;b&gt;Ben said no to your invitation"], [])
    PlayerBlock.objects.create(blocker=ada, blocked=ben)
    assert cards(ada) == []


def test_a_host_is_told_of_a_challenge_that_lapsed(fake_clock):
    ada = guest()
    room = opening.open_room(ada, "fives", invited=guest("Ben"))
    fake_clock.now = room.deadline
    perform(room.id, playing.meet_deadline)
    assert cards(ada) == ["Ben did not answer your invitation"]


def test_only_its_reader_puts_news_away_and_then_it_is_not_pushed(subscribe):
    ada, ben = guest(), guest()
    room = started([ada, ben])
    phone = subscribe(ada)
    send(room, ben, "resign")
    seen = f"/news/{RoomNews.objects.get().pk}/seen"
    assert cards(ada, at=room.code) == []
    browser_of(ben).post(seen)
    assert len(cards(ada)) == 1
    browser_of(ada).post(seen)
    outbox.carry_out_due()
    assert (cards(ada), phone.titles) == ([], [])


def test_only_the_latest_news_is_kept(monkeypatch):
    monkeypatch.setattr(news, "MOST_KEPT", 2)
    ada, ben = guest(), guest()
    rooms = [send(started([ada, ben]), ben, "resign").id for _ in range(3)]
    assert sorted(RoomNews.objects.values_list("room", flat=True)) == rooms[1:]
