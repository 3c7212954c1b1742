"""An account that is marked as a bot shows as one, and stays off people's boards."""

import pytest

from dominoes_site.daily.queries import Field
from dominoes_site.pairing import pairs
from dominoes_site.pairing import services as pairing
from games.models import CareerTally, PlaceCount, Player, Rating, StaffAction, Standing
from games.player_data import bans, bot_accounts
from games.protocol.seat_state import state_for
from games.queries import boards
from games.results import careers, triggers
from games.storage.loading import load_room
from tests.daily import helpers as daily
from tests.support.results import beat, score_of, win
from tests.support.tables import guest, member, seated, send, started
from tests.support.visitors import browser_of, call, merged, refusal_of

pytestmark = pytest.mark.django_db
MARK = 'Robo</bdi> <span class="badge">bot account</span>'


def bot(name="Robo"):
    return member(name, is_bot=True)


def is_bot(player):
    return Player.objects.get(pk=player.pk).is_bot


def test_the_account_page_asks_first():
    browser = browser_of(robo := member("Robo"))
    assert 'href="/account/bot"' in browser.get("/account").text
    assert ("You cannot undo this" in browser.get("/account/bot").text, is_bot(robo)) == (True, False)
    page = browser.post("/account/bot", follow=True).text
    assert (is_bot(robo), MARK in page, 'href="/account/bot"' in page) == (True, True, False)


def test_the_api_marks_an_account_and_never_a_guest():
    robo, visitor = member("Robo"), guest()
    assert call("GET", "me", player=robo).json()["bot_account"] is False
    assert [call("POST", "me/bot", {}, robo).json()["bot_account"] for _ in range(2)] == [True, True]
    assert refusal_of(call("POST", "me/bot", {}, visitor)) == (403, "forbidden")
    assert (browser_of(visitor).post("/account/bot").status_code, is_bot(visitor)) == (403, False)


def test_only_staff_can_undo_it():
    robo, moderator = bot(), browser_of(member("Mo", is_staff=True))
    page = f"/moderation/players/{robo.public_id}"
    browser_of(robo).post(f"{page}/unmark")
    assert (is_bot(robo), f"{page}/unmark" in moderator.get(page).text) == (True, True)
    for _ in range(2):
        answer = moderator.post(f"{page}/unmark", follow=True)
    assert (is_bot(robo), StaffAction.objects.count(), "The bot mark on" in answer.text) == (False, 1, True)


def places():
    found = boards.wins_board("fives", "ever", 1, None), boards.rating_board("fives", 1, None)
    pages = [board.page for board in (*found, boards.solo_board("block", 1, None))]
    counts = {row[1:] for row in PlaceCount.objects.values_list()}
    with triggers.counted_afterwards():
        pass
    assert {row[1:] for row in PlaceCount.objects.values_list()} == counts
    return [[(place, entry.player.name) for place, entry in page.rows] for page in pages]


def test_what_it_had_earned_leaves_the_leaderboards_until_the_mark_is_removed():
    robo, ada = member("Robo"), member("Ada")
    win(robo, ada, turn_seconds=30)
    beat(robo, "medium")
    beat(ada, "easy")
    assert places() == [[(1, "Robo"), (2, "Ada")]] * 3
    bot_accounts.mark(robo)
    assert places() == [[(1, "Ada")]] * 3
    bans.ban_player(robo)
    bans.lift_ban(robo)
    won = beat(robo, "expert")
    assert places() == [[(1, "Ada")]] * 3
    assert [row["name"] for row in call("GET", "leaderboards/fives").json()["players"]] == ["Ada"]
    assert "solo" not in browser_of(robo).get(f"/r/{won.code}/summary").json()
    bot_accounts.unmark(robo, None)
    assert places() == [[(1, "Robo"), (2, "Ada")]] * 3


def test_it_has_no_place_in_a_daily_deal(fake_clock):
    deal, early, late, heir = daily.short_deal(), member("Early"), bot("Late"), bot("Heir")
    visitor = guest("Visitor")
    for player in (early, late, visitor):
        daily.played_out(daily.daily_room(player))

    def ranked():
        names = [row["name"] for row in call("GET", "daily/fives").json()["players"]]
        assert Field.of(deal).size == len(names)
        return names

    assert ranked() == ["Early", "Visitor"]
    assert "A bot account gets no place." in browser_of(late).get("/daily/fives", follow=True).text
    bot_accounts.mark(early)
    bans.ban_player(early)
    bans.lift_ban(early)
    assert "because this account is a bot" in merged(visitor, heir).left[-1]
    assert ranked() == []
    bot_accounts.unmark(late, None)
    assert ranked() == ["Late"]


def test_beating_it_is_practice():
    ada = member("Ada")
    setup = win(ada, bot(), turn_seconds=30).setup
    assert (setup.is_rated, setup.unrated, setup.uncounted) == (False, "bot", "one_side")
    assert (Rating.objects.count(), Standing.objects.count()) == (0, 0)
    career = ada.careers.filter(board=CareerTally.EVERY_BOARD).values_list("played", "wins_over_bots", "best_streak")
    assert career.get() == (0, 1, 0)
    careers.recount(ada.pk)
    assert career.get() == (0, 1, 0)


def test_a_rated_match_in_progress_stops_being_rated():
    ada, robo = member("Ada"), member("Robo")
    room = started([ada, robo], turn_seconds=30)
    assert room.setup.is_rated
    bot_accounts.mark(robo)
    state = state_for(load_room(room.id), ada.pk)
    assert (state["rated"], state["unrated"], state["counted"]) == (False, "bot", False)
    shown = [(each["bot_account"], each["bot"], each["rating"]) for each in state["players"]]
    assert shown == [(False, None, None), (True, None, None)]
    assert (score_of(send(room, ada, "resign"), ada).rating_after, Rating.objects.count()) == (None, 0)


def test_no_form_promises_a_rated_match_with_it():
    robo, ada = bot(), browser_of(member("Ada"))
    assert 'name="duel" value="bot"' in ada.get(f"/players/{robo.public_id}/challenge").text
    pages = (ada.get(f"/new/fields?clock=30&duel={duel}") for duel in ("1", "bot"))
    assert [">Rated<" in page.text for page in (*pages, browser_of(robo).get("/new/fields?clock=30"))] == [
        True,
        False,
        False,
    ]


def test_its_name_is_marked_on_other_peoples_pages():
    robo, ada = bot(), member("Ada")
    win(ada, robo)
    seated([robo], seats=2, public=True)
    seated([robo], seats=2, invited=ada)
    club = call("POST", "clubs", {"name": "Ours"}, robo).json()["code"]
    call("POST", f"clubs/{club}/join", {}, ada)
    cup = call("POST", "tournaments", {"name": "Cup", "variant": "fives", "format": "swiss"}, ada).json()
    call("POST", f"tournaments/{cup['code']}/join", {}, robo)
    browser = browser_of(ada)
    paths = ("/", "/history", f"/players/{robo.public_id}", f"/c/{club}/members", cup["url"])
    assert [path for path in paths if '<span class="badge">bot account</span>' not in browser.get(path).text] == []
    assert MARK in browser_of(guest()).get("/").text
    members = call("GET", f"clubs/{club}/members", player=ada).json()["members"]
    assert {each["name"]: each["bot_account"] for each in members} == {"Robo": True, "Ada": False}


def search(player, game="fives", pair=""):
    return pairing.look(player.pk, pairing.begin(player.pk, game, pair), pair)


def test_quick_pairing_gives_it_only_to_other_bots(fake_clock):
    search(bot())
    assert search(member("Ada")).others == 0
    state = call("GET", f"rooms/{search(bot('Other')).code}").json()
    assert {each["name"] for each in state["players"]} == {"Robo", "Other"}


def test_a_person_who_partners_a_bot_waits_with_the_bots(fake_clock):
    ada, robo = member("Ada"), bot()
    pairs.join(pair := pairs.start(ada, "partners"), robo)
    for player in (ada, robo):
        search(player, "partners", pair.token)
    assert [search(member(name), "partners").others for name in ("Ben", "Cy")] == [0, 1]
