"""Until its day is over a daily room is its player's alone, and its shuffles are nobody's."""

import io
import re
import zipfile

import pytest
from asgiref.sync import async_to_sync
from django.urls import get_resolver

from dominoes_site.common.archive import zipped_records
from dominoes_site.daily import services
from games.base.refusals import Refusal
from games.engine.errors import RecordError
from games.engine.records import final_match
from games.engine.shuffle import chained_secret
from games.protocol.seat_state import Frames, state_for
from games.storage import finding
from tests.daily.helpers import daily_room, played_out, short_deal
from tests.support.tables import dealt, guest, round_played
from tests.support.visitors import browser_of, call

pytestmark = pytest.mark.usefixtures("on_a_fake_day")


def routes(patterns, prefix=""):
    for each in patterns:
        route = prefix + str(each.pattern)
        yield from routes(each.url_patterns, route) if hasattr(each, "url_patterns") else [route]


def addresses_of(code):
    """Every route that takes a room's code, so that a new one is tried too."""
    of_rooms = [route for route in routes(get_resolver().url_patterns) if route.startswith(("r/<", "api/v1/rooms/<"))]
    return ["/" + re.sub("<.*?>", "1", re.sub("<.*?>", code, route, count=1)) for route in of_rooms]


def records_of(player):
    async def read():
        return b"".join([piece async for piece in zipped_records(player, is_everything=False)])

    return zipfile.ZipFile(io.BytesIO(async_to_sync(read)())).namelist()


def assert_keeps(text, room):
    for played in room.match.rounds:
        assert played.deal.secret not in text
        assert chained_secret(played.deal.secret) not in text
        assert not re.search(r"\W+".join(played.deal.order[-6:]), text)


@pytest.mark.parametrize("play", [lambda room: round_played(dealt(room)), played_out], ids=["between", "finished"])
def test_no_address_tells_the_player_a_secret_or_anyone_else_anything(client, play):
    deal = short_deal(rounds=2)
    room = play(daily_room(ada := guest("Adalind")))
    own, strangers = browser_of(ada), [client, browser_of(guest("Ben"))]
    addresses = addresses_of(room.code)
    assert len(addresses) > 20
    for address in addresses:
        assert_keeps(own.get(address).text, room)
        for stranger in strangers:
            for answer in (stranger.get(address), stranger.post(address, {}, "application/json")):
                assert answer.status_code >= 300, address
                assert "Adalind" not in answer.text, address
    for address in ("/", "/history", f"/players/{ada.public_id}", deal.get_absolute_url(), "/api/v1/daily/fives"):
        assert_keeps(own.get(address).text, room)
        assert room.code not in client.get(address).text
    assert own.post(f"/r/{room.code}/replay/review").status_code == 403
    assert records_of(ada) == []
    # This is how a socket is admitted.
    with pytest.raises(Refusal):
        finding.room_state(room.code)


def test_the_players_states_patches_and_record_have_the_play_and_no_shuffle():
    short_deal(rounds=2)
    playing = dealt(daily_room(ada := guest()))
    room, frames = round_played(playing), Frames(playing)
    frames.move_to(playing)
    _text, shown = frames.patch_for(ada.pk, None)
    frames.move_to(room)
    for text in (frames.frame_for(ada.pk), frames.patch_for(ada.pk, shown)[0]):
        assert '"hands"' in text
        assert_keeps(text, room)
    record = call("GET", f"rooms/{room.code}/record", player=ada).json()
    assert record["rounds"] == [{"moves": list(room.match.rounds[0].moves)}]
    assert record["sealed_until"] == state_for(room, ada.pk)["sealed_until"]
    with pytest.raises(RecordError, match="before its day was over"):
        final_match(record)


def test_after_midnight_anyone_can_replay_it_and_check_every_round(client, fake_clock):
    deal = short_deal(rounds=2)
    room = played_out(daily_room(ada := guest()))
    assert list(services.open_rounds(deal)) == []
    fake_clock.now = deal.ends_at
    replayed = final_match(call("GET", f"rooms/{room.code}/record", Authorization="Bearer stale").json())
    assert replayed.scores == room.match.scores
    assert [played.deal for played in replayed.rounds] == [each.deal for each in services.open_rounds(deal)]
    page = client.get(deal.get_absolute_url()).text
    assert all(played.deal.secret in page for played in replayed.rounds)
    assert f"/r/{room.code}/replay" in client.get("/daily/fives").text
    assert client.get(f"/r/{room.code}/replay").status_code == 200
    assert len(records_of(ada)) == 1
