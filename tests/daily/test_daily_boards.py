"""The boards, the bots' margins, and what becomes of a try when its player logs in, is banned or is deleted."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from dominoes_site.accounts.services import merging
from dominoes_site.accounts.services.players import delete_player
from dominoes_site.daily import views
from dominoes_site.daily.models import Entry, Streak
from dominoes_site.daily.words import signed
from games.bots.choice import exact_move, seed_for
from games.engine.view import seat_view
from games.notices import outbox
from games.player_data.bans import ban_player, lift_ban
from games.storage.loading import load_room
from tests.clubs.helpers import club_of
from tests.daily.helpers import daily_room, played_out, short_deal
from tests.support.tables import dealt, guest, member, moved, send
from tests.support.visitors import browser_of, call, merged, refusal_of

pytestmark = pytest.mark.usefixtures("on_a_fake_day")


def board(path="daily/fives", player=None):
    answer = call("GET", path, player=player).json()
    assert answer["total"] == len(answer["players"])
    return [(each["name"], each["margin"]) for each in answer["players"]]


def play(player, choice=0):
    scores = played_out(daily_room(player), choice).match.scores
    return scores[0] - scores[1]


def test_the_best_come_first_and_equal_margins_share_a_place(fake_clock, monkeypatch):
    short_deal()
    players = [guest(name) for name in ("Ada", "Ben", "Cy", "Di")]
    margins = [play(player, choice) for player, choice in zip(players, (0, -1, 0, -1), strict=True)]
    assert margins[0] != margins[1]
    expected = sorted(zip(players, margins, strict=True), key=lambda each: -each[1])
    assert board() == [(player.name, margin) for player, margin in expected]
    monkeypatch.setattr(views, "PAGE_SIZE", 3)
    page = browser_of(expected[-1][0]).get("/daily/fives")
    assert [row.place for row in page.context["page"].rows] == [1, 1, 3]
    assert page.context["mine_is_elsewhere"]
    shown = signed(expected[-1][1])
    assert page.context["share_line"].startswith(
        f"Daily dominoes, Fives, 16 Dec 2026: margin {shown} against the bot. No. 3 of 4 so far. http"
    )


def test_a_level_plays_the_players_seat_once_and_the_page_says_when_it_has_not_yet():
    deal = short_deal(levels=["medium"])
    deal.bot = "easy"
    deal.save()
    room = dealt(daily_room(ada := guest()))
    assert 'id="levels"' not in browser_of(ada).get("/daily/fives").text
    while (seat := room.match.turn) is not None:
        room = moved(room, exact_move(seat_view(room.match, seat), ("medium", "easy")[seat], seed_for(room.match)))
    assert "Still playing…" in browser_of(ada).get("/daily/fives").text
    outbox.carry_out_due("daily")
    assert call("GET", "daily/fives").json()["levels"] == {"medium": Entry.objects.get().margin}
    assert "The same as you." in browser_of(ada).get(f"{deal.get_absolute_url()}/levels").text


def test_a_clubs_board_has_its_members_and_is_for_them():
    short_deal()
    ada, ben, outsider = guest("Ada"), guest("Ben"), guest("Olga")
    club, margin = club_of(ada, ben), play(ada)
    play(outsider)
    dealt(daily_room(ben))
    assert board(f"clubs/{club.code}/daily/fives", ben) == [("Ada", margin)]
    page = browser_of(ben).get(f"/c/{club.code}/daily").text
    assert ("Ada" in page, "Olga" in page) == (True, False)
    assert refusal_of(call("GET", f"clubs/{club.code}/daily/fives", player=outsider)) == (403, "forbidden")
    assert browser_of(outsider).get(f"/c/{club.code}/daily").status_code == 403


def test_a_guest_who_logs_in_brings_their_try_and_joins_their_streaks(fake_clock):
    short_deal()
    play(account := member("Ada"))
    fake_clock.advance(days=1)
    short_deal()
    margin = play(visitor := guest("Phone"))
    code = daily_room(visitor).code
    assert merging.preview(visitor, account) == (["1 daily deal"], [], False)
    merged(visitor, account)
    assert (board(), daily_room(account).code) == ([("Ada", margin)], code)
    assert list(Streak.objects.values_list("player", "length")) == [(account.pk, 2)]


def test_logging_in_does_not_swap_an_accounts_try_for_a_guests(django_capture_on_commit_callbacks):
    short_deal()
    margin = play(account := member("Ada"))
    play(finished := guest("Done"), -1)
    running = dealt(daily_room(playing := guest("Playing")))
    for visitor in (finished, playing):
        with django_capture_on_commit_callbacks(execute=True):
            merged(visitor, account)
    assert (board(), load_room(running.id).match.phase) == ([("Ada", margin)], "finished")
    assert "You played this deal twice" in browser_of(account).get(f"/r/{running.code}/daily/outcome").text


@pytest.mark.parametrize("accounts_try", ["opened", "dealt", "resigned"])
def test_a_guests_finished_try_beats_an_accounts_untouched_one(accounts_try, django_capture_on_commit_callbacks):
    short_deal()
    spare = daily_room(account := member("Ada"))
    if accounts_try != "opened":
        spare = dealt(spare)
    if accounts_try == "resigned":
        send(spare, account, "resign")
    margin = play(visitor := guest("Phone"))
    (told,) = merging.preview(visitor, account).left
    with django_capture_on_commit_callbacks(execute=True):
        assert merged(visitor, account).left == [told]
    assert "Only the try as Phone is kept" in told
    assert (board(), load_room(spare.id).match.phase) == ([("Ada", margin)], "finished")


def test_a_ban_takes_a_player_off_until_it_is_lifted_and_a_deletion_for_good():
    short_deal()
    short_deal("draw")
    margin = play(ada := member("Ada"))
    daily_room(ada, "draw")
    ban_player(ada)
    assert board() == []
    lift_ban(ada)
    assert board() == [("Ada", margin)]
    delete_player(ada)
    assert (board(), Entry.objects.count(), Streak.objects.count()) == ([], 0, 0)


def test_pages_ask_no_more_with_more_players_and_days(fake_clock):
    club = club_of(ada := guest(), *(others := [guest() for _ in range(3)]))

    def counts():
        browser, counted = browser_of(ada), []
        browser.get("/daily")
        for address in ("/daily/fives", f"/c/{club.code}/daily", "/api/v1/daily/fives"):
            with CaptureQueriesContext(connection) as queries:
                assert browser.get(address).status_code == 200
            counted.append(len(queries))
        return counted

    seen = []
    for players in ([ada], [ada], [ada, *others]):
        fake_clock.advance(days=1)
        short_deal()
        for player in players:
            play(player)
        seen.append(counts())
    assert seen[1] == seen[2]


def test_a_clubs_boards_come_in_pages_and_each_shows_the_viewers_row(monkeypatch):
    monkeypatch.setattr(views, "PAGE_SIZE", 2)
    short_deal()
    people = [guest(f"Member{number}") for number in range(5)]
    club = club_of(*people)
    for player in people:
        play(player)
    pages = [browser_of(people[2]).get(f"/c/{club.code}/daily?page={number}").text for number in (1, 2, 3)]
    shown = [[number for number in range(5) if f"Member{number}<" in page.partition("<table")[2]] for page in pages]
    assert shown == [[0, 1, 2], [2, 3], [2, 4]]
    assert [('class="elsewhere"' in page, 'rel="next"' in page) for page in pages] == [
        (True, True),
        (False, True),
        (True, False),
    ]
    assert [name for name, _margin in board(f"clubs/{club.code}/daily/fives", people[0])] == list(map(str, people))
