import json

import pytest
from asgiref.sync import async_to_sync

from dominoes_site.leaderboards.views import rating_chart
from dominoes_site.play import records
from games.models import MatchScore
from games.queries import players
from games.rooms import leaving
from tests.support.results import quick_match, score_of, win
from tests.support.tables import act, finished, guest, member, started

pytestmark = pytest.mark.django_db


@pytest.fixture
def ada():
    return member("Ada")


@pytest.fixture
def bob():
    return member("Bob")


def profile(client, player, query=""):
    return client.get(f"/players/{player.public_id}{query}")


def test_the_record_and_streak_keep_people_and_bots_apart(client, ada, bob, fake_clock):
    for winner, loser in ((ada, bob), (bob, ada), (ada, bob), (ada, None), (ada, bob), (bob, ada)):
        fake_clock.advance(60)
        win(winner, loser) if loser else act(started([ada], "draw", bots=["easy"]), leaving.resign, ada)
    career = profile(client, ada).context["career"]
    assert (career.wins, career.played, career.best_streak) == (3, 5, 2)
    assert [(game.board, game.played, game.played_with_bots) for game in career.games] == [
        ("draw", 0, 1),
        ("fives", 5, 0),
    ]


def test_head_to_head_is_mine_and_leaves_out_matches_as_partners(client, ada, bob):
    for winner, loser in ((ada, bob), (ada, bob), (bob, ada), (bob, guest())):
        win(winner, loser)
    eve = guest("Eve")
    finished(started([ada, eve, bob, guest()], "block", options={"teams": True, "rounds": 1}))
    assert "head_to_head" not in profile(client, bob).context
    client.force_login(ada)
    assert profile(client, bob).context["head_to_head"] == (2, 0, 1)


def test_the_chart_follows_the_rating(client, ada, bob, fake_clock):
    for winner, loser in ((ada, bob), (ada, bob), (bob, ada)):
        fake_clock.advance(60)
        last = win(winner, loser, turn_seconds=30)
    chart = profile(client, ada, "?chart=nonsense").context["chart"]
    assert (chart.first, chart.last, chart.matches) == (1500, round(score_of(last, ada).rating_after), 3)
    heights = [float(point.split(",")[1]) for point in chart.points.split()]
    assert heights[0] > heights[1] > heights[2] < heights[3]


@pytest.mark.parametrize("trail", [[1500, 1500], [1500, 1499.9], [900, 2400, 1500]])
def test_a_chart_stays_in_its_box(trail):
    chart = rating_chart(trail)
    assert chart.marks[-1] <= min(trail) <= max(trail) <= chart.marks[0]
    assert all(0 <= float(value) <= 100 for point in chart.points.split() for value in point.split(","))


def test_a_private_room_is_linked_only_for_those_who_sat_in_it(client, ada, bob):
    private, public = win(ada, bob), win(ada, bob, public=True)
    for viewer, sees_private in ((None, False), (guest("Eve"), False), (bob, True), (ada, True)):
        if viewer:
            client.force_login(viewer)
        text = profile(client, ada).text
        assert f"/r/{public.code}/replay" in text
        assert (private.code in text) == sees_private


@pytest.mark.parametrize(("name", "has_account", "marks"), [("Cy", False, 0), ("Cy", True, 1), ("Invitado", True, 0)])
def test_history_marks_a_named_guest_only_beside_an_account(client, ada, name, has_account, marks):
    visitor = guest(name)
    quick_match([visitor, ada if has_account else guest("Di")])
    client.force_login(visitor)
    cards = client.get("/history").text.partition('<ol class="matches">')[2]
    assert (name in cards, cards.count(">guest<")) == (True, marks)


def test_history_says_when_a_bot_took_over(client, ada, bob):
    eve = guest("Eve")
    finished(act(started([ada, bob, eve], options={"rounds": 1}), leaving.resign, eve))
    client.force_login(ada)
    assert client.get("/history").text.count("a bot took over") == 1


def test_a_tie_is_a_shared_win_and_a_team_s_win_is_not(ada, bob):
    tied = win(ada, bob)
    MatchScore.objects.filter(room_id=tied.id).update(place=1, won=True)
    teams = finished(started([ada, bob], "block", options={"teams": True, "target": 5}, bots=["easy"] * 2))
    for player in (ada, bob):
        shared = {match.code: match.is_shared_win for match in players.history(player, player, 1).rows}
        assert shared == {tied.code: True, teams.code: False}


def test_history_lists_the_lowest_train_score_first(ada, bob):
    finished(started([ada, bob], "mexican_train", options={"first_engine": 1}))
    totals = [row.total for row in players.history(ada, ada, 1).rows[0].table]
    assert totals == sorted(totals)


def test_history_comes_in_pages_newest_first(client, ada, bob, fake_clock, monkeypatch):
    monkeypatch.setattr(players, "HISTORY_PAGE_SIZE", 2)
    codes = []
    for _ in range(3):
        fake_clock.advance(60)
        codes.insert(0, win(ada, bob).code)
    client.force_login(ada)
    pages = [client.get("/history", {"page": number}).context["page"] for number in (1, 2)]
    assert [([match.code for match in page.rows], page.has_next) for page in pages] == [
        (codes[:2], True),
        (codes[2:], False),
    ]


def test_a_banned_or_deleted_player_has_no_profile_and_no_link(client, ada, bob):
    win(ada, bob)
    bob.name, bob.is_active = "", False
    bob.save()
    assert profile(client, bob).status_code == 404
    text = profile(client, ada).text
    assert "Deleted player" in text
    assert bob.public_id not in text


def test_my_download_replays_to_the_same_scores_and_has_no_match_in_play(client, ada, bob, tmp_path, capsys):
    played = {room.code: room.match for room in (quick_match([ada, bob]), win(bob, ada, "draw"))}
    started([ada, bob])
    win(bob, guest())
    assert client.get("/history/records.zip").url == "/history"
    client.force_login(ada)
    response = client.get("/history/records.zip", headers={"Accept-Encoding": "gzip"})

    async def body():
        return b"".join([piece async for piece in response.streaming_content])

    download = tmp_path / "matches.zip"
    download.write_bytes(async_to_sync(body)())
    assert records.main(["--json", str(download)]) == 0
    last = {line["file"][-11:-5]: line for line in map(json.loads, capsys.readouterr().out.splitlines())}
    assert {code: (line["scores"], line["winners"]) for code, line in last.items()} == {
        code: (list(match.scores), list(match.winners)) for code, match in played.items()
    }
