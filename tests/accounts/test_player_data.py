"""The registry: every feature's data is merged, exported and deleted."""

import io
import json
import zipfile
from types import SimpleNamespace

import pytest
from asgiref.sync import async_to_sync
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext

from dominoes_site.accounts.models import SeatLink, Token
from dominoes_site.accounts.services import merging, recovery
from dominoes_site.accounts.services.players import delete_player
from dominoes_site.clubs.services import members, tallies
from dominoes_site.lobby.models import SavedRules
from dominoes_site.puzzles.models import Attempt
from dominoes_site.tournaments import player_data
from dominoes_site.tournaments.services import entries, organiser
from games.base.refusals import Refusal
from games.models import ChatLine, MatchScore, OutboxEntry, Player, PlayerBlock, Report, Round
from games.notices import outbox
from games.player_data.registry import features
from games.queries.players import career
from games.storage import membership, opening, pieces
from games.storage.loading import load_room
from tests.clubs.helpers import club_of, club_win, table_of
from tests.daily.helpers import daily_room, played_out, short_deal
from tests.support.results import win
from tests.support.tables import dealt, guest, member, started
from tests.support.visitors import browser_of, merged
from tests.tournaments.helpers import Cup

pytestmark = pytest.mark.django_db


def links_to_players():
    models = apps.get_models(include_auto_created=True)
    return [field for model in models for field in model._meta.concrete_fields if field.related_model is Player]


def rows_naming(player):
    return {str(field) for field in links_to_players() if field.model.objects.filter(**{field.name: player}).exists()}


def every_row():
    return {model: list(model.objects.order_by("pk").values()) for model in apps.get_models()}


@pytest.fixture
def gran():
    """A guest who has used every feature."""
    gran, bo = guest("Gran"), guest("Bo")
    club_win(club_of(gran, bo), gran, bo)
    room = started([gran, bo])
    ChatLine.objects.create(room_id=room.id, author=gran, text="Good luck!")
    Report.objects.create(line=ChatLine.objects.create(room_id=room.id, author=bo, text="Boo"), reporter=gran)
    PlayerBlock.objects.create(blocker=gran, blocked=guest("Pest"))
    entries.enter(Cup(1, start=False, organiser=gran).row, gran)
    short_deal()
    played_out(daily_room(gran))
    Attempt.objects.create(player=gran, puzzle="a", is_right=True, at=0)
    SavedRules.objects.create(player=gran, title="Abuela", choices={"game": "fives"})
    gran.secrets = [Token.issue(gran), SeatLink.issue(gran), recovery.issue_code(gran), gran.recovery_digest]
    return gran


def test_every_model_that_points_at_a_player_is_in_the_registry():
    covered = {model for feature in features() for model in feature.models}
    assert {field.model for field in links_to_players()} == covered


def test_a_preview_changes_nothing_and_says_what_the_merge_then_says(gran, django_capture_on_commit_callbacks):
    account = member("Ada")
    before = every_row()
    with django_capture_on_commit_callbacks() as pushed:
        report = merging.preview(gran, account)
    assert (every_row(), pushed) == (before, [])
    assert report.had == [
        "Unfinished: Fives with Bo",
        "1 finished match",
        "1 blocked player",
        "1 daily deal",
        "The house rules “Abuela”",
        "1 puzzle tried",
        "Running the club Sunday Bones",
        "The tournament Friday cup",
    ]
    assert merged(gran, account) == report == (report.had, ["The guest’s recovery code stops working."], False)


def test_a_merge_leaves_nothing_with_the_guest(gran):
    had, account = rows_naming(gran), member("Ada")
    merged(gran, account)
    assert rows_naming(gran) == set()
    ways_in = {"accounts.Token.player", "accounts.SeatLink.player"}
    assert len(rows_naming(account) - {"games.Player.heir"}) == len(had - ways_in) > 15


def test_a_merge_that_fails_changes_nothing(gran, monkeypatch):
    account = member("Ada")
    before = every_row()
    monkeypatch.setattr(player_data.Tournaments, "merge", lambda *arguments: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        merging.merge(gran, account)
    assert every_row() == before


def test_a_guest_is_merged_only_once(gran):
    merged(gran, member("Ada"))
    with pytest.raises(Refusal, match="stale"):
        merging.merge(gran, member("Other"))


def test_a_long_history_moves_in_pieces_that_survive_a_crash_and_a_second_merge(monkeypatch, fake_clock):
    monkeypatch.setattr(membership, "_MOVED_AT_ONCE", 1)
    monkeypatch.setattr(tallies, "_MOVED_AT_ONCE", 2)
    monkeypatch.setattr(pieces, "PIECES_A_JOB", 2)
    monkeypatch.setattr(pieces, "REST_SECONDS", 0)
    gran, bo, tablet, account = guest("Gran"), guest("Bo"), guest("Tablet"), member("Ada")
    club = club_of(gran, bo)
    for _ in range(9):
        club_win(club, gran, bo)
    merging.merge(gran, tablet)
    assert (gran.scores.count(), tablet.scores.count()) == (5, 4)
    merging.merge(tablet, account)
    with monkeypatch.context() as crash:
        crash.setattr(membership.scores, "move", lambda *arguments: 1 / 0)
        fake_clock.advance(2)
        outbox.carry_out_due("merges")
    assert gran.scores.count() == gran.seats.count() == 5
    fake_clock.advance(60)
    outbox.carry_out_due("merges")
    assert (career(account)[1:], table_of(club)) == ((9, 9, 9), [("Ada", 9, 9), ("Bo", 0, 9)])
    assert (rows_naming(gran), rows_naming(tablet)) == (set(), set())
    assert not OutboxEntry.objects.filter(kind="merge").exists()


def test_a_login_does_no_more_for_a_longer_history(monkeypatch):
    monkeypatch.setattr(membership, "_MOVED_AT_ONCE", 1)
    counts = []
    for matches in (5, 15):
        gran, bo, account = guest("Gran"), guest("Bo"), member(f"Ada {matches}")
        for _ in range(matches):
            win(gran, bo)
        with CaptureQueriesContext(connection) as queries:
            merging.merge(gran, account)
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_merged_guests_profile_leads_to_the_heir_and_their_name_goes_with_it(client):
    gran, account, bo = guest("Gran"), member("Ada"), guest("Bo")
    shared = win(gran, account)
    merged(gran, account)
    assert client.get(f"/players/{gran.public_id}").url == f"/players/{account.public_id}"
    assert browser_of(bo).get(f"/players/{gran.public_id}/challenge").status_code == 404
    assert load_room(shared.id).seats[0].person.name == "Gran"
    delete_player(account)
    assert client.get(f"/players/{gran.public_id}").status_code == 404
    assert not Player.objects.filter(name="Gran").exists()
    assert MatchScore.objects.filter(room=shared.id).count() == 2


def test_the_download_has_every_feature_and_no_secret(gran, client):
    assert client.get("/account/data.zip").url == "/login?next=/account/data.zip"
    browser = browser_of(gran)
    assert all("/account/data.zip" in browser.get(page).text for page in ("/account", "/account/delete"))
    response = browser.get("/account/data.zip")

    async def body():
        return b"".join([piece async for piece in response.streaming_content])

    archive = zipfile.ZipFile(io.BytesIO(async_to_sync(body)()))
    files = {name: archive.read(name).decode() for name in archive.namelist()}
    held = SimpleNamespace(**{name[:-5]: json.loads(text) for name, text in files.items() if name.endswith(".json")})
    assert (held.account["name"], held.account["has_recovery_code"]) == ("Gran", True)
    assert (len(held.matches["seats"]), [row["won"] for row in held.matches["results"]]) == (3, [True])
    assert [held.chat[part][0]["text"] for part in ("chat", "reports")] == ["Good luck!", "Boo"]
    assert (held.clubs["clubs"][0]["club_name"], held.lobby["house_rules"][0]["title"]) == ("Sunday Bones", "Abuela")
    assert (held.daily["tries"][0]["outcome"], held.tournaments["entries"][0]["name"]) == ("ranked", "Friday cup")
    assert ("a,solved" in files["puzzles.csv"], sum(name.startswith("records/") for name in files)) == (True, 1)
    hidden = Round.objects.exclude(room__scores__player=gran).values_list("secret", flat=True)
    assert [secret for secret in (*gran.secrets, gran.password, *hidden) if secret in "".join(files.values())] == []


def test_a_deletion_leaves_only_what_is_others_too(gran, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True):
        delete_player(gran)
    assert {name.split(".")[1] for name in rows_naming(gran)} == {
        *("Seat", "MatchScore", "Standing", "CareerTally", "Rivalry", "Report"),
        *("Result", "PlayerTally", "PairTally", "Tournament"),
    }
    assert Player.objects.filter(pk=gran.pk, name="", recovery_digest=None).exists()


def test_giving_a_place_back_moves_the_clubs_entries_and_nothing_else(django_capture_on_commit_callbacks):
    runner, gran, bo, again = guest("Olga"), guest("Gran"), guest("Bo"), guest("Gran")
    club = club_of(runner, gran, bo, again)
    waiting, begun, dealt_at = (Cup(0, start=False, organiser=runner, club=club) for _ in range(3))
    elsewhere = Cup(1, start=False)
    for cup, players in ((waiting, [gran, again]), (begun, [gran, bo]), (dealt_at, [gran, bo]), (elsewhere, [gran])):
        for player in players:
            entries.enter(cup.row, player)
    for cup in (begun, dealt_at):
        cup.tool(organiser.start)
    in_play = dealt(dealt_at.rooms()[0])
    with django_capture_on_commit_callbacks(execute=True):
        members.give_place_back(club, runner.pk, gran.public_id, again.public_id)
    assert set(waiting.points()) == {again.public_id}
    assert set(begun.points()) == set(dealt_at.points()) == {again.public_id, bo.public_id}
    assert (again.pk in begun.rooms()[0].player_ids, again.pk in load_room(in_play.id).player_ids) == (True, False)
    assert gran.public_id in elsewhere.points()
    assert "began on your old device" in browser_of(again).get(dealt_at.path).text


@pytest.mark.parametrize("format", ["swiss", "knockout"])
@pytest.mark.parametrize("is_guest_ahead", [True, False])
def test_of_two_places_in_a_tournament_the_better_is_kept(format, is_guest_ahead):
    cup = Cup(4, format)
    winner, loser = cup.at(cup.rooms()[0])[0], cup.at(cup.rooms()[1])[1]
    cup.play_round()
    gran, heir = (winner, loser) if is_guest_ahead else (loser, winner)
    assert "The better one is kept" in merged(gran, heir).left[-1]
    state = cup.state(heir)
    rows = {row["id"]: (row["points"], row["status"]) for row in state["standings"]}
    assert (rows[heir.public_id], rows[gran.public_id][1]) == ((1, "in"), "withdrawn")
    assert state["room"] in [room.code for room in cup.rooms()]


def test_an_invitation_to_the_guest_ends_with_the_merge():
    gran, account = guest("Gran"), member("Ada")
    room = opening.open_room(account, "fives", invited=gran)
    merged(gran, account)
    assert load_room(room.id).seats[1].is_free
