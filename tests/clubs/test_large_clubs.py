"""A large club's lists come in pages, and its deletion in pieces."""

import re

import pytest
from django.apps import apps
from django.test import Client

from dominoes_site.clubs import access
from dominoes_site.clubs.models import Club, Membership
from dominoes_site.clubs.services import deletion, members, tallies
from dominoes_site.clubs.views import members as members_views
from dominoes_site.common import spreadsheets
from dominoes_site.tournaments import queries as tournaments
from dominoes_site.tournaments.models import Tournament
from dominoes_site.tournaments.services import entries, organiser
from games.base.refusals import Refusal
from games.models import MatchScore, OutboxEntry
from games.notices import outbox
from games.player_data.registry import features
from games.rooms import leaving
from games.storage import pieces
from tests.clubs.helpers import club_of, club_table, club_win, table_of
from tests.support.tables import act, dealt, guest
from tests.support.visitors import browser_of

pytestmark = pytest.mark.django_db


def names_on(page):
    return re.findall(r"<strong><bdi>(.*?)</bdi>", page.text)


def test_every_member_is_on_one_page_of_the_list(monkeypatch):
    monkeypatch.setattr(members_views, "PAGE_SIZE", 2)
    club = club_of(zoe := guest("Zoe"), *map(guest, ("di", "Bo", "Cy", "ada")))
    pages = [browser_of(zoe).get(f"/c/{club.code}/members?page={number}") for number in (1, 2, 3)]
    assert list(map(names_on, pages)) == [["Zoe", "ada"], ["Bo", "Cy"], ["di"]]
    assert ['rel="next"' in page.text for page in pages] == [True, True, False]
    assert all("5 members" in page.text and "Only you run this club" in page.text for page in pages)
    assert browser_of(zoe).get(f"/c/{club.code}/members?page=x").status_code == 404


def test_any_later_member_can_be_given_a_place_and_one_named_by_the_link_comes_first(monkeypatch):
    monkeypatch.setattr(members_views, "PAGE_SIZE", 2)
    ada, lost, bo, *_later = people = [guest(name) for name in ("Ada", "Lost", "Bo", "Cy", "Di")]
    path, page = f"/c/{club_of(*people).code}/members/{lost.public_id}/place", browser_of(ada)
    assert [names_on(page.get(f"{path}?page={number}")) for number in (1, 2)] == [["Di", "Cy"], ["Bo"]]
    assert names_on(page.get(f"{path}?heir={bo.public_id}")) == ["Bo", "Di"]


def test_the_head_to_head_sheet_leaves_out_the_removed_and_guards_each_name_once(monkeypatch):
    ada, *others = people = [guest(name) for name in ("=Ada", "Bo", "Cy", "Di")]
    club, guarded, as_text = club_of(*people), [], spreadsheets.as_text
    for other in others:
        club_win(club, ada, other)
    members.remove(club, ada.pk, others[-1].public_id)
    monkeypatch.setattr(spreadsheets, "as_text", lambda name: guarded.append(name) or as_text(name))
    lines = browser_of(ada).get(f"/c/{club.code}/standings/head-to-head.csv").text.splitlines()
    assert lines[1:] == ["'=Ada,Bo,1,0,0", "'=Ada,Cy,1,0,0", "Bo,'=Ada,0,0,1", "Cy,'=Ada,0,0,1"]
    assert guarded.count("=Ada") == 1


def rows_of_clubs():
    models = (model for label in ("clubs", "tournaments") for model in apps.get_app_config(label).get_models())
    return sum(model.objects.count() for model in models)


def cup_of(club, *players):
    cup = organiser.create(players[0], organiser.Terms("Sunday cup", "swiss", "fives", club=club))
    for player in players:
        entries.enter(cup, player)
    return cup


@pytest.fixture
def left(monkeypatch):
    """A club with a history, whose last member has just left."""
    monkeypatch.setattr(pieces, "ROWS_AT_ONCE", 3)
    monkeypatch.setattr(pieces, "REST_SECONDS", 0)
    people = ada, bo, cy = [guest(name) for name in ("Ada", "Bo", "Cy")]
    club = club_of(*people)
    for winner, loser in [(ada, bo), (bo, cy), (cy, ada)] * 2:
        club_win(club, winner, loser)
    past, _waiting = cup_of(club, ada, bo), cup_of(club, ada, bo)
    Tournament.objects.filter(pk=past.pk).update(phase="finished", round=1)
    past.entrants.update(is_open=False)
    unfinished = dealt(club_table(club, [ada, bo]))
    for player in people:
        members.leave(club, player.pk)
    return club, ada, past, unfinished


def test_nothing_shows_of_a_club_that_is_being_cleared_away(left):
    club, ada, past, unfinished = left
    assert Club.objects.filter(pk=club.pk).exists()
    for path in (f"/c/{club.code}", f"/c/{club.code}/standings", f"/t/{past.code}"):
        assert (browser_of(ada).get(path).status_code, Client().get(path).status_code) == (404, 404)
    with pytest.raises(Refusal):
        members.join(club, ada)
    assert (tournaments.past_tournaments(ada.pk), tournaments.my_tournaments(ada.pk).listed) == ([], [])
    assert not any(b"Sunday" in file for feature in features() for file in feature.export(ada).values())
    before = rows_of_clubs()
    act(unfinished, leaving.resign, ada)
    assert (rows_of_clubs(), Membership.objects.count()) == (before, 0)


def test_a_club_is_cleared_away_in_small_pieces_by_jobs_that_follow_each_other(left, monkeypatch):
    monkeypatch.setattr(pieces, "PIECES_A_JOB", 2)
    before, other = rows_of_clubs(), club_of(di := guest("Di"), ed := guest("Ed"))
    club_win(other, di, ed)
    others_rows, sizes = rows_of_clubs() - before, []

    def counted(rows):
        had = rows_of_clubs()
        is_more = pieces.delete_some(rows)
        sizes.append(had - rows_of_clubs())
        return is_more

    monkeypatch.setattr(deletion, "delete_some", counted)
    deletion.clear_away.carry_out(club_id=other.pk)
    for _job in range(before):
        outbox.carry_out_due("merges")
    assert (sum(sizes), rows_of_clubs()) == (before, others_rows)
    assert max(sizes) < 2 * pieces.ROWS_AT_ONCE < before / 10
    assert not OutboxEntry.objects.filter(kind=deletion.clear_away.kind).exists()
    assert (table_of(access.find_club(other.code)), MatchScore.objects.count()) == ([("Di", 1, 1), ("Ed", 0, 1)], 14)


def test_a_long_history_follows_a_place_given_back_in_pieces(monkeypatch):
    monkeypatch.setattr(tallies, "_MOVED_AT_ONCE", 2)
    club = club_of(ada := guest("Ada"), lost := guest("Lost"), back := guest("Back"))
    for _match in range(5):
        club_win(club, lost, ada)
    members.give_place_back(club, ada.pk, lost.public_id, back.public_id)
    assert back.club_results.count() == 2
    outbox.carry_out_due("merges")
    assert table_of(club) == [("Back", 5, 5), ("Ada", 0, 5)]
