"""The record against the computer: what counts, and that it is the same when kept, counted again, or migrated."""

import io
import json
import re
import zipfile
from importlib import import_module
from random import Random

import pytest
from asgiref.sync import async_to_sync
from django.apps import apps

from dominoes_site.accounts.services import merging
from dominoes_site.accounts.services.players import delete_player
from dominoes_site.common.archive import zipped_records
from games.base.refusals import Refusal
from games.bots.levels import LEVELS
from games.engine.records import final_match
from games.models import MatchScore, PlaceCount, Player, Room, SoloStanding, SoloTally
from games.player_data import bans
from games.protocol.seat_state import state_for
from games.queries import boards
from games.results import solo
from games.rooms.solo import level_faced
from games.storage.commit import perform
from games.storage.loading import load_room
from tests.support.results import beat, played_out, score_of
from tests.support.tables import guest, member, moved, seated, send, started
from tests.support.visitors import merged

pytestmark = pytest.mark.django_db
migration = import_module("games.migrations.0020_fill_in_solo_records")
PARTNERS = {"teams": True, "winner_leads": True}


def record(player):
    rows = player.solo_tallies.values_list("level", "played", "wins", "unaided_wins", "unrecorded_wins")
    return {level: tuple(counts) for level, *counts in rows}


def board(viewer=None):
    rows = boards.solo_board("block", 1, viewer).page.rows
    return [(place, entry.player, entry.level, entry.wins) for place, entry in rows]


def on_my_turn(room):
    while room.bot_to_move:
        room = moved(room)
    return room


def hinted(player, level="easy"):
    return send(on_my_turn(started([player], "block", bots=[level])), player, "hint")


def from_before_hints(room):
    return perform(room.id, lambda latest: latest.change_setup(was_hinted=None))


def ahead(player, is_ahead=True):
    """A match in which the player leads, or trails."""
    while True:
        room = started([player], "fives", bots=["easy"])
        while room.match.phase == "playing" and not any(room.match.scores):
            room = moved(room)
        if any(room.match.scores) and (room.match.scores[0] > room.match.scores[1]) == is_ahead:
            return room


def finished_early(room):
    """As stored matches against bots may have been."""
    return perform(room.id, lambda latest: latest.stop("agreed"))


def everything():
    tallies = [{row[1:] for row in model.objects.values_list()} for model in (SoloTally, SoloStanding, PlaceCount)]
    return tallies, set(MatchScore.objects.values_list("pk", "level_faced"))


def assert_tallies_are_fresh():
    kept = everything()
    for player in Player.objects.all():
        solo.recount(player.pk)
    assert everything() == kept
    MatchScore.objects.update(level_faced="")
    SoloTally.objects.all().delete()
    SoloStanding.objects.all().delete()
    migration.fill_in_solo_records(apps, None)
    assert everything() == kept


def test_the_level_is_the_weakest_opponents_and_never_a_partners():
    ada, ben = guest(), guest()
    beat(ada, "expert", "medium")
    beat(ben, "expert", "easy", "expert", options=PARTNERS)
    assert (record(ada), record(ben)) == ({"medium": (1, 1, 1, 0)}, {"expert": (1, 1, 1, 0)})
    assert board() == [(1, ada, "medium", 1)]
    assert_tallies_are_fresh()


def test_every_way_of_losing_is_a_loss():
    ada = guest()
    played_out(started([ada], "fives", bots=["easy"]), wins=False)
    send(started([ada], bots=["easy"]), ada, "resign")
    for reason in ("abandoned", "forfeited"):
        perform(started([ada], bots=["easy"]).id, lambda room, reason=reason: room.stop(reason, 0))
    finished_early(ahead(ada, is_ahead=False))
    assert (record(ada), SoloStanding.objects.count()) == ({"easy": (5, 0, 0, 0)}, 0)
    assert_tallies_are_fresh()


def test_other_matches_are_left_out():
    ada, ben = guest(), guest()
    paired = perform(started([ada], "block", bots=["easy"]).id, lambda room: room.change_setup(kind="paired"))
    won = [
        finished_early(ahead(ada)),
        beat(ada, "easy", options={"target": 10}),
        beat(ada, "easy", variant="fives", options={"rounds": 1}),
        played_out(started([ada, ben], "block", bots=["easy"])),
        played_out(send(started([ada, ben], "block", bots=["easy"]), ben, "resign")),
        played_out(paired),
    ]
    send(started([ada], "block", bots=["easy"]), ada, "call_off")
    assert all(score_of(room, ada).won for room in won)
    assert not SoloTally.objects.exists()
    assert_tallies_are_fresh()


@pytest.mark.parametrize("is_ahead", [True, False])
def test_against_bots_no_lead_is_kept_and_no_loss_undone_by_stopping_early(is_ahead):
    ada = guest()
    room = ahead(ada, is_ahead)
    assert {"finish", "call_off"}.isdisjoint(state_for(room, ada.pk)["allowed"])
    for way_out in ("finish", "call_off"):
        with pytest.raises(Refusal, match="illegal"):
            send(room, ada, way_out)
    send(room, ada, "resign")
    assert record(ada) == {"easy": (1, 0, 0, 0)}


def test_a_match_against_bots_can_be_called_off_only_before_a_person_has_moved():
    ada = guest()
    room = on_my_turn(started([ada], "block", bots=["easy"]))
    assert {"finish", "call_off"} & set(state_for(room, ada.pk)["allowed"]) == {"call_off"}
    with pytest.raises(Refusal, match="illegal"):
        send(moved(room), ada, "call_off")


def test_a_profiles_figures_against_bots_add_up(client):
    ada = guest()
    finished_early(ahead(ada))
    for _ in range(2):
        send(started([ada], bots=["easy"]), ada, "resign")
    page = client.get(f"/players/{ada.public_id}").text
    assert re.findall(r">(?:Won )?(\d of \d)<", page) == ["1 of 3", "0 of 2", "1 of 1"]


def test_a_win_that_an_opponent_shares_beats_nobody():
    room = beat(guest(), "easy")
    assert [level_faced(room), level_faced(room.with_match(room.match._replace(winners=(0, 1))))] == ["easy", None]
    MatchScore.objects.update(won=True, level_faced="")
    migration.fill_in_solo_records(apps, None)
    assert not SoloTally.objects.exists()


def test_a_hint_is_stored_once_and_leaves_the_clock_and_the_rematch_alone(fake_clock):
    ada = guest()
    before = on_my_turn(started([ada], "block", bots=["easy"], turn_seconds=60))
    fake_clock.advance(10)
    with pytest.raises(Refusal):
        send(before, guest(), "hint")
    assert state_for(load_room(before.id), ada.pk)["solo"] == "counts"
    first, second = (send(before, ada, "hint") for _ in range(2))
    assert (first.rev, second.rev, second.deadline) == (before.rev + 1, before.rev + 1, before.deadline)
    assert state_for(load_room(before.id), ada.pk)["solo"] == "hinted"
    rematch = send(played_out(second), ada, "rematch").setup.rematch
    assert (record(ada), board()) == ({"easy": (1, 1, 0, 0)}, [])
    assert Room.objects.get(code=rematch["code"]).was_hinted is False
    assert_tallies_are_fresh()


def test_a_match_from_before_hints_were_recorded_is_never_called_unaided(client):
    ada = guest()
    under_way = from_before_hints(started([ada], "block", bots=["expert"]))
    unstarted = from_before_hints(seated([ada], bots=["easy"]))
    assert state_for(under_way, ada.pk)["solo"] is None
    played_out(under_way)
    assert_tallies_are_fresh()
    assert (record(ada), board()) == ({"expert": (1, 1, 0, 1)}, [])
    assert [load_room(room.id).setup.was_hinted for room in (under_way, unstarted)] == [None, False]
    page = client.get(f"/players/{ada.public_id}").text
    assert ("1 from before hints were recorded" in page, "without hints" in page) == (True, False)
    assert "too old to count" in client.get(f"/r/{under_way.code}/summary").json()["solo"]["text"]


def test_the_result_says_when_a_win_was_a_new_best(client):
    ada = guest()
    rooms = [beat(ada, "medium"), beat(ada, "medium"), beat(ada, "easy"), played_out(hinted(ada, "expert"))]
    rooms += [beat(ada, "expert"), beat(ada, "easy", variant="draw")]
    told = [client.get(f"/r/{room.code}/summary").json()["solo"] for room in rooms]
    assert [each["new_best"] for each in told] == [True, False, False, False, True, True]
    assert "You took a hint" in told[3]["text"]
    assert told[4]["text"] == "You beat the Expert level without hints, your highest in Block."
    assert board() == [(1, ada, "expert", 1)]
    page = client.get(f"/players/{ada.public_id}").text
    assert "Best without hints: <strong>Expert</strong>" in page
    assert page.count("Won 2 of 2") == 2


def test_a_guests_wins_join_the_account_and_the_banned_and_deleted_lose_their_places():
    ada, ben, cy, visitor = member("Ada"), member("Ben"), member("Cy"), guest()
    for player, level in ((ada, "easy"), (visitor, "easy"), (visitor, "medium"), (ben, "medium"), (cy, "expert")):
        beat(player, level)
    merged(visitor, ada)
    for _ in range(2):
        merging.move_history.carry_out(visitor.pk, ada.pk)
        assert (record(ada), record(visitor)) == ({"easy": (2, 2, 2, 0), "medium": (1, 1, 1, 0)}, {})
    assert board() == [(1, cy, "expert", 1), (2, ada, "medium", 1), (2, ben, "medium", 1)]
    bans.ban_player(cy)
    delete_player(ben)
    assert (board(), boards.solo_board("block", 1, ada).mine.place) == ([(1, ada, "medium", 1)], 1)
    assert_tallies_are_fresh()


def test_every_page_and_place_is_that_of_a_full_sort():
    chance = Random(1)
    players = Player.objects.bulk_create(Player(name="P") for _ in range(PlaceCount.IDS_A_BLOCK + 110))
    entries = SoloStanding.objects.bulk_create(
        SoloStanding(board="block", player=player, strength=chance.randrange(len(LEVELS)), wins=chance.randint(1, 4))
        for player in players
    )
    for entry in entries[::9]:
        SoloStanding.objects.filter(pk=entry.pk).update(strength=0, wins=(wins := chance.randint(1, 9)))
        entry.strength, entry.wins = 0, wins
    entries.sort(key=lambda entry: (-entry.strength, -entry.wins, entry.player_id))
    results = [(entry.strength, entry.wins) for entry in entries]
    expected = [(results.index(result) + 1, entry) for result, entry in zip(results, entries, strict=True)]
    pages = [boards.solo_board("block", number, None).page for number in range(1, len(entries) // 25 + 2)]
    assert [row for page in pages for row in page.rows] == expected
    assert boards.solo_board("block", 1, entries[-1].player).mine == expected[-1]


def test_the_board_invites_a_match_at_the_next_level(client):
    ada = member("Ada")
    client.force_login(ada)

    def offers(level):
        return f'name="level" value="{level}"' in client.get("/leaderboards/block?by=computer").text

    assert "No results yet" in client.get("/leaderboards/block?by=computer").text
    assert offers(LEVELS[0])
    beat(ada, LEVELS[0])
    assert offers(LEVELS[1])
    SoloStanding.objects.update(strength=len(LEVELS) - 1)
    assert offers(LEVELS[-1])


def test_the_download_says_which_matches_had_a_hint(fake_clock):
    ada = guest()
    send(hinted(ada), ada, "resign")
    fake_clock.advance(60)
    send(started([ada], bots=["easy"]), ada, "resign")

    async def download():
        return b"".join([piece async for piece in zipped_records(ada, is_everything=False)])

    with zipfile.ZipFile(io.BytesIO(async_to_sync(download)())) as archive:
        records = [json.loads(archive.read(name)) for name in archive.namelist()]
    assert [(each.get("hinted"), final_match(each).winners) for each in records] == [(True, (1,)), (None, (1,))]
