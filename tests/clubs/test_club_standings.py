"""What a club's tallies hold, and how they are shown and downloaded."""

import random
from collections import Counter

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from dominoes_site.clubs import limits
from dominoes_site.clubs.models import ClubRoom, PlayerTally
from dominoes_site.clubs.services import clubs, members
from dominoes_site.clubs.standings import Standings
from dominoes_site.common.spreadsheets import as_text
from games.base.refusals import Refusal
from games.engine.catalog import PRESETS
from games.models import MatchScore
from games.rooms import leaving
from games.storage import membership, rematches
from games.storage.commit import perform
from games.storage.finding import room_state
from games.words import catalog
from tests.clubs.helpers import at_real_table, club_of, club_table, club_win, download, named, table_of
from tests.support.results import win
from tests.support.tables import act, dealt, finished, guest
from tests.support.visitors import browser_of

pytestmark = pytest.mark.django_db
HOUR = 3600


@pytest.fixture
def four():
    return [guest(name) for name in ("Ada", "Bo", "Cy", "Di")]


@pytest.fixture
def club(fake_clock, four):
    return club_of(*four)


def given_up(room):
    """By the second seat's side. At a large table a resignation would only bring in a bot."""
    return perform(dealt(room).id, lambda latest: latest.stop("resigned", 1))


def test_the_tallies_are_those_of_the_matches_scores(club, four):
    chance = random.Random(1)
    for variant, seats, options in [
        ("fives", 2, {"rounds": 1}),
        ("fives", 3, {"rounds": 1}),
        ("mexican_train", 3, {"first_engine": 6, "last_engine": 6}),
        *[("block", 4, {"teams": True, "rounds": 1})] * 3,
    ]:
        finished(club_table(club, chance.sample(four, seats), variant, options=options))
    players, rivals, partners = Counter(), Counter(), Counter()
    for one in MatchScore.objects.all():
        for field, value in (("played", 1), ("wins", one.won), ("points", one.total)):
            players[one.board, one.player_id, field] += value
        for other in MatchScore.objects.filter(room=one.room_id).exclude(pk=one.pk):
            if one.board == "partners" and one.seat % 2 == other.seat % 2:
                partners[frozenset((one.player_id, other.player_id))] += one.won / 2
            else:
                rivals[one.player_id, other.player_id] += one.place < other.place
    for period in ("ever", "tonight", "1"):
        rows = PlayerTally.objects.filter(period=period).exclude(board="all")
        fields = ("played", "wins", "points")
        assert {(row.board, row.player_id, field): getattr(row, field) for row in rows for field in fields} == players
        standings = Standings(club, period)
        assert {(row.player_id, row.other_id): row.wins for row in standings.head_to_head()} == rivals
        assert {frozenset((row.player_id, row.other_id)): row.wins for row in standings.partnerships()} == partners


@pytest.mark.parametrize("board", catalog.games())
def test_every_game_has_standings_even_when_it_ends_at_nothing_all(club, four, board):
    preset = PRESETS[board]
    players = four[: preset.seat_counts[0]]
    room = given_up(club_table(club, players, preset.variant, options=preset.options))
    assert table_of(club, "tonight", board)[0] == ("Ada", 1, 1)
    meeting = Standings(club, "ever", board).head_to_head().get(player=players[0], other=players[1])
    assert (meeting.wins, meeting.ties, meeting.losses) == (1, 0, 0)
    page = browser_of(four[0]).get(f"/c/{club.code}/standings", {"game": board}).text
    assert ("fewer points are better" in page) is room.match.rules.low_score_wins


def test_what_is_called_off_or_played_against_bots_alone_does_not_count(club, four):
    ada = four[0]
    membership.cancel(club_table(club, [ada], seats=2).code, ada)
    act(dealt(club_table(club, [ada], bots=["easy"])), leaving.resign, ada)
    assert table_of(club) == []
    assert [table.is_open for table in ClubRoom.objects.all()] == [False, False]


def test_tonight_runs_past_midnight_in_any_zone_and_ends_with_a_long_pause(club, four, fake_clock):
    ada, bo, *_others = four
    page = browser_of(ada)
    # Every zone's midnight falls somewhere in these 24 hours.
    for _match in range(6):
        club_win(club, ada, bo)
        fake_clock.advance(4.7 * HOUR)
    assert table_of(club, "tonight") == [("Ada", 6, 6), ("Bo", 0, 6)]
    fake_clock.advance(2 * HOUR)
    assert "Last time" in page.get(f"/c/{club.code}/standings").text
    assert "Today" not in page.get(f"/c/{club.code}").text
    club_win(club, bo, ada)
    fake_clock.advance(5.9 * HOUR)
    assert "Today" in page.get(f"/c/{club.code}").text
    assert table_of(club, "tonight") == [("Bo", 1, 1), ("Ada", 0, 1)]
    assert table_of(club) == [("Ada", 6, 7), ("Bo", 1, 7)]


def test_a_club_that_never_pauses_for_long_still_gets_a_new_night(club, four, fake_clock):
    for _match in range(7):
        club_win(club, *four[:2])
        fake_clock.advance(4 * HOUR)
    assert table_of(club, "tonight")[0] == ("Ada", 1, 1)


def test_a_new_season_keeps_the_old_and_takes_the_match_in_progress(club, four, monkeypatch):
    ada, bo, *_others = four
    club_win(club, ada, bo)
    room, page = dealt(club_table(club, [bo, ada])), browser_of(ada)
    answers = [page.post(f"/c/{club.code}/season", {"ending": 1, "season": "Winter"}) for _tap in range(2)]
    assert [answer.status_code for answer in answers] == [302, 409]
    act(room, leaving.resign, ada)
    assert table_of(club, "1") == [("Ada", 1, 1), ("Bo", 0, 1)]
    assert table_of(club, "2") == [("Bo", 1, 1), ("Ada", 0, 1)]
    assert table_of(club) == table_of(club, "tonight") == [("Ada", 1, 2), ("Bo", 1, 2)]
    assert download(page, club, "players")[1] == ["1", "Bo", "1", "1"]
    assert download(page, club, "players", period=1)[1] == ["1", "Ada", "1", "1"]
    assert "Winter" in page.get(f"/c/{club.code}/standings").text
    for query in ({"period": 3}, {"game": "chess"}, {"page": 0}):
        assert page.get(f"/c/{club.code}/standings", query).status_code == 404
    monkeypatch.setattr(limits, "SEASONS", 2)
    with pytest.raises(Refusal) as refused:
        clubs.start_season(club, ada.pk, 2)
    assert refused.value.message == "A club may have at most 2 seasons."


def test_a_rematch_is_the_clubs_until_no_member_is_at_the_table(club, four):
    ada, bo, cy, _di = four

    def rematch(room):
        code = act(room, rematches.offer_rematch, bo).setup.rematch["code"]
        membership.join(code, cy)
        return act(dealt(room_state(code)), leaving.resign, cy)

    second = rematch(club_win(club, bo, cy))
    assert table_of(club) == [("Bo", 2, 2), ("Cy", 0, 2)]
    for player in (bo, cy):
        members.remove(club, ada.pk, player.public_id)
    assert not ClubRoom.objects.filter(room=rematch(second).id).exists()


def test_equal_results_share_a_place_across_pages(club, four):
    ada, bo, cy, di = four
    for winner, loser in ((ada, di), (ada, di), (bo, di), (cy, di)):
        club_win(club, winner, loser)
    pages = [Standings(club, "ever").page(number, 2).rows for number in (1, 2)]
    assert [[row.place for row in page] for page in pages] == [[1, 2], [2, 4]]


@pytest.mark.parametrize(
    ("name", "written"),
    [
        *((name, f"'{name}") for name in ("=1+1", "+SUM(A1)", "-Ada", "@Ada", "＝1", "007", "1/2", "\u200b=1")),
        ("a;=1+1", "a;'=1+1"),
        *((name, name) for name in ("Ada", "Jean-Luc", "R2D2", 'Bo, "the Bone"', "🎲")),
    ],
)
def test_a_name_stays_text_in_a_spreadsheet(name, written):
    assert as_text(name) == written


def test_the_downloads(fake_clock):
    people = [guest(name) for name in ("=cmd|x", 'Bo, "B"', "Íñigo", "Di")]
    club = club_of(*people, name='Bones "é"')
    given_up(club_table(club, people, "block", options={"teams": True}))
    page = browser_of(people[3])
    assert download(page, club, "players", game="partners") == [
        ["Place", "Player", "Wins", "Played", "Points"],
        ["1", "'=cmd|x", "1", "1", "0"],
        ["1", "Íñigo", "1", "1", "0"],
        ["3", 'Bo, "B"', "0", "1", "0"],
        ["3", "Di", "0", "1", "0"],
    ]
    assert download(page, club, "partnerships")[1:] == [["'=cmd|x", "Íñigo", "1", "1"], ['Bo, "B"', "Di", "0", "1"]]
    assert ["Di", "'=cmd|x", "0", "0", "1"] in download(page, club, "head-to-head")
    named = page.get(f"/c/{club.code}/standings/players.csv")["Content-Disposition"]
    assert named == 'attachment; filename="bones-e-season-1-all-players.csv"'


@pytest.mark.parametrize("order", ["wins", "average"])
def test_no_page_costs_more_as_the_club_and_the_site_grow(club, four, order):
    ada, page = four[0], browser_of(four[0])
    clubs.set_order(club, ada.pk, order)
    paths = [
        "/",
        "/clubs",
        "/invitations",
        *(f"/c/{club.code}{end}" for end in ("", "/standings", "/members", "/matches", "/names")),
        f"/c/{club.code}/members/{ada.public_id}",
    ]

    def grow(number):
        newcomer = guest(f"Newcomer {number}")
        members.join(club, newcomer)
        club_win(club, ada, newcomer)
        at_real_table(club, str(number), [ada, *named(club, f"Name {number}")], [100, 5])
        club_table(club, [newcomer], seats=2)
        dealt(club_table(club, [newcomer, four[1]]))
        club_win(club_of(newcomer, ada), newcomer, ada)
        win(ada, newcomer)

    def queries():
        with CaptureQueriesContext(connection) as captured:
            assert {page.get(path).status_code for path in paths} == {200}
        return [query["sql"] for query in captured]

    grow(0)
    page.get("/")
    few = queries()
    for number in range(1, 5):
        grow(number)
    assert len(queries()) == len(few)
    for sql in few if connection.vendor == "sqlite" else ():
        with connection.cursor() as cursor:
            plan = "\n".join(row[-1] for row in cursor.execute(f"EXPLAIN QUERY PLAN {sql}"))
        reads_history = "club_matches" in plan and ("TEMP B-TREE" in plan or '"is_open"' in sql.split("WHERE")[-1])
        assert "SCAN" not in plan, f"{sql}\n{plan}"
        assert not reads_history, f"{sql}\n{plan}"
