"""The site deals at random, and the tests from a seed."""

import pytest

from games.engine.shuffle import commitment_to
from tests.support.seeds import room_secret, use_seed
from tests.support.sockets import play_match, seat_guests
from tests.support.tables import finished, guest, seated


def test_the_sites_own_settings_never_repeat_a_secret(start_server):
    site, commitments = start_server(DJANGO_SETTINGS_MODULE=None), []
    for _ in range(2):
        use_seed(1)
        clients = seat_guests(site, options={"rounds": 2})
        play_match(clients)
        commitments += {message["commitment"] for message in clients[0].received if message["phase"] == "playing"}
    assert len({*commitments, commitment_to(room_secret(1))}) == 5


def test_a_seed_gives_a_server_the_same_match_again(server):
    def rounds(seed):
        use_seed(seed)
        last = play_match(seat_guests(server, seats=3, bots=["easy"], options={"rounds": 2}))
        return server.api(f"rooms/{last['code']}/record")["rounds"]

    assert rounds(1) == rounds(1) != rounds(2)


@pytest.mark.django_db
def test_each_room_and_round_under_a_seed_has_a_deal_of_its_own():
    def deals():
        use_seed(1)
        rooms = [finished(seated([guest(), guest()], options={"rounds": 2})) for _ in range(2)]
        return [played.deal for room in rooms for played in room.match.rounds]

    assert len(set(deals())) == 4
    assert deals() == deals()
