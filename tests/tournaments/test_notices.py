import pytest

from dominoes_site.tournaments.services import organiser
from games.live.presence import seat_key
from tests.tournaments.helpers import Cup


@pytest.mark.django_db
def test_only_someone_who_has_not_come_is_told_of_their_table(fake_clock, runtime, subscribe):
    cup = Cup(2, start=False)
    phones = [subscribe(player) for player in cup.players]
    cup.tool(organiser.start)
    [room] = cup.rooms()
    runtime.presence.adjust([seat_key(room.id, cup.players[0].pk)], +1)
    fake_clock.advance(2)
    cup.state()
    assert [phone.titles for phone in phones] == [[], ["Your table is waiting for you"]]
