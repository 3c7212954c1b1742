"""Who is told that a club's table has opened, by push and on their pages."""

import pytest

from dominoes_site.clubs import limits
from dominoes_site.clubs.live import presence_key
from dominoes_site.clubs.services import members
from games.live.presence import hidden_key, seat_key
from games.models import PlayerBlock
from games.notices import outbox
from games.notices.page import player_topic
from games.storage import membership
from tests.clubs.helpers import club_of, club_table
from tests.support.tables import guest
from tests.support.visitors import browser_of

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("fake_clock", "runtime")]
CALL = "Ada has opened a table"


def has_card(player):
    return "has opened a table" in browser_of(player).get("/invitations").text


def test_only_the_members_who_want_it_are_told(subscribe, runtime):
    names = ("Ada", "Keen", "Quiet", "Removed", "Blocker", "Looking", "Stranger")
    ada, keen, quiet, removed, blocker, looking, stranger = people = [guest(name) for name in names]
    club, phones = club_of(*people[:-1]), {player.name: subscribe(player) for player in people}
    browser_of(quiet).post(f"/c/{club.code}/notices")
    members.remove(club, ada.pk, removed.public_id)
    PlayerBlock.objects.create(blocker=blocker, blocked=ada)
    runtime.presence.adjust([presence_key(club.pk, looking.pk)], +1)
    room = club_table(club, [ada], seats=2)
    outbox.carry_out_due()
    assert {name: phone.titles for name, phone in phones.items() if phone.titles} == {"Keen": [CALL]}
    message = phones["Keen"].messages[0]
    assert (message["body"], message["url"][-9:]) == ("Sunday Bones · Fives", f"/r/{room.code}")
    assert [each for each in (ada, keen, quiet, removed, blocker, looking, stranger) if has_card(each)] == [keen]


def test_members_who_are_busy_at_another_of_its_tables_are_not_called(subscribe, runtime):
    ada, busy, away = people = [guest(name) for name in ("Ada", "Busy", "Away")]
    club, phones = club_of(*people), {player.name: subscribe(player) for player in (busy, away)}
    theirs = club_table(club, [busy, away])
    at_table = [seat_key(theirs.id, busy.pk), seat_key(theirs.id, away.pk), hidden_key(theirs.id, away.pk)]
    runtime.presence.adjust(at_table, +1)
    club_table(club, [ada], seats=2)
    outbox.carry_out_due()
    assert {name: phone.titles.count(CALL) for name, phone in phones.items()} == {"Busy": 0, "Away": 1}


def test_a_call_ends_when_the_table_is_full_or_old(subscribe, fake_clock, runtime, monkeypatch):
    ada, bo, cy = people = [guest(name) for name in ("Ada", "Bo", "Cy")]
    club, phone, shared = club_of(*people), subscribe(cy), []
    room = club_table(club, [ada], seats=2)
    outbox.carry_out_due("rooms")
    membership.join(room.code, bo)
    monkeypatch.setattr(runtime, "share", lambda *arguments: shared.append(arguments))
    outbox.carry_out_due()
    assert shared == [("announce_to_each", [player_topic(cy.pk)], {"type": "invitations", "code": room.code})]
    assert (phone.titles, has_card(cy)) == ([], False)
    club_table(club, [ada], seats=2)
    assert has_card(cy)
    fake_clock.advance(31 * 60)
    assert not has_card(cy)


def test_one_member_cannot_call_the_others_without_end(subscribe):
    ada, bo = guest("Ada"), guest("Bo")
    club, phone = club_of(ada, bo), subscribe(bo)
    for _table in range(limits.CALLS.most + 2):
        club_table(club, [ada], seats=2)
        outbox.carry_out_due()
    assert phone.titles == [CALL] * limits.CALLS.most
