"""The host's powers before the first deal, by the messages that ask for them."""

import pytest

from games.base.refusals import Refusal
from games.models import PlayerBlock
from games.protocol.seat_state import state_for
from games.queries.public_rooms import lobby_for
from games.storage import membership
from games.storage.loading import load_room
from tests.support.tables import dealt, guest, member, seated, send

pytestmark = pytest.mark.django_db


def names(room):
    return [seat.person.name if seat.person else seat.bot for seat in load_room(room.id).seats]


@pytest.fixture
def family():
    return [guest(name) for name in ("Ada", "Ben", "Cy")]


def test_the_host_swaps_any_two_seats_and_stays_host(family):
    room = seated(family, "block", seats=4, bots=["easy"], options={"teams": True})
    send(room, family[0], "swap", seats=[1, 2])
    room = send(room, family[0], "swap", seats=[3, 0])
    assert (names(room), room.setup.host_seat) == (["easy", "Cy", "Ben", "Ada"], 3)
    for sender, seats, code in [
        (family[1], [0, 1], "illegal"),
        (family[0], [0, 4], "illegal"),
        (family[0], [0], "malformed"),
    ]:
        with pytest.raises(Refusal, match=code):
            send(room, sender, "swap", seats=seats)


def test_a_new_setup_keeps_the_link_and_the_people_and_has_everyone_ready_afresh(family):
    waiting = dealt(seated(family[:2], seats=3, options={"target": 100}, turn_seconds=30))
    room = send(waiting, family[0], "setup", seats=4)
    assert (room.code, names(room), room.match.rules.target) == (waiting.code, ["Ada", "Ben", "", ""], 100)
    assert room.next_secret != waiting.next_secret
    assert [seat.nonce for seat in load_room(room.id).seats] == [None] * 4
    room = send(room, family[0], "setup", variant=" Mexican_Train ", seats=2)
    state = state_for(load_room(room.id), None)
    assert (state["preset"], state["turn_seconds"], state["options"]["hand"]) == ("mexican_train", 30, 16)
    room = send(room, family[0], "setup", turn_seconds=None)
    assert (room.setup.turn_seconds, len(dealt(room).match.rounds[0].deal.order)) == (None, 90)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"seats": 2}, "3 people"),
        ({"seats": 5}, "seats"),
        ({"variant": "chess"}, "variant"),
        ({"options": {"teams": True}}, "teams"),
        ({"turn_seconds": 1}, "turn_seconds"),
        ({"seats": None}, "seats"),
    ],
)
def test_a_setup_that_cannot_be_is_refused_by_name_and_changes_nothing(family, fields, cause):
    room = seated(family)
    with pytest.raises(Refusal) as refused:
        send(room, family[0], "setup", **fields)
    assert cause in refused.value.message
    assert load_room(room.id) == room


def test_fewer_seats_drop_free_ones_before_bots(family):
    room = seated(family[:1], seats=4, bots=["easy", "expert"])
    assert names(send(room, family[0], "setup", seats=3)) == ["Ada", "easy", "expert"]
    assert names(send(room, family[0], "setup", seats=2)) == ["Ada", "easy"]


def test_a_host_who_leaves_hands_over_only_on_saying_so(family):
    room = send(seated(family), family[0], "leave", hand_over=True)
    assert (names(room), room.setup.host_seat, room.is_unstarted) == (["", "Ben", "Cy"], 1, True)
    assert state_for(send(room, family[1], "leave"), None)["closed"] == {"reason": "cancelled", "seat": 1}
    with pytest.raises(Refusal, match="illegal"):
        send(seated(family[:1], bots=["easy"]), family[0], "leave", hand_over=True)


def test_removing_bars_unless_the_host_says_not(family):
    room = send(seated(family), family[0], "remove", seat=1, bar=False)
    assert membership.join(room.code, family[1]) == 1
    send(room, family[0], "remove", seat=1)
    with pytest.raises(Refusal, match="forbidden"):
        membership.join(room.code, family[1])


def test_a_blocked_player_neither_sees_nor_joins_the_blockers_room():
    host, pest, other = member("Ada"), member("Pest"), member("Ben")
    room = seated([host], seats=3, public=True)
    PlayerBlock.objects.create(blocker=host, blocked=pest)
    assert [len(lobby_for({viewer.pk}).shown_to(viewer.pk).open) for viewer in (pest, other)] == [0, 1]
    with pytest.raises(Refusal, match="forbidden"):
        membership.join(room.code, pest)
    assert membership.join(room.code, other) == 1
