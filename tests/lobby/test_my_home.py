"""What leads a returning player's home page: their matches, and the people they play."""

import re
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from games.base import clock, limits
from games.models import Player, PlayerBlock, Room
from games.queries import companions
from games.rooms import leaving
from games.storage import finding, membership, opening
from tests.support.forms import Browser
from tests.support.results import quick_match, win
from tests.support.sockets import Client, deal
from tests.support.tables import act, dealt, guest, member, moved, round_played, seated, started
from tests.support.visitors import browser_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def ada(client):
    player = member("Ada")
    client.force_login(player)
    return player


def mine(client):
    return client.get("/lobby")


def people(client):
    context = mine(client).context
    return [person["last"].player.name for person in context["people"]]


def tap(client, other):
    return client.post(f"/players/{other.public_id}/again")


def room_of(response):
    return finding.room_state(response.url.removeprefix("/r/"))


def test_a_newcomer_is_shown_no_empty_card(client):
    text = client.get("/").text
    assert "My matches" not in text
    assert "People you play" not in text
    assert 'aria-labelledby="open-title" hidden' in text
    assert 'aria-labelledby="watch-title" hidden' in text


def test_only_my_matches_come_before_the_ways_to_start(client, ada):
    started([ada, guest("Bob")])
    text = client.get("/").text
    assert text.index("My matches") < text.index("Pull up a chair") < text.index("People you play")


def test_the_score_follows_every_move_even_within_a_round(client, ada):
    room, within_a_round = started([guest("Bob"), ada]), set()
    while len(room.match.rounds) < 3 and room.match.phase != "finished":
        theirs, own = room.match.scores
        assert f"<b>{own}–{theirs}</b>" in mine(client).text
        within_a_round.add(room.match.rounds[-1].earned if room.match.phase == "playing" else (0, 0))
        room = moved(room) if room.match.phase == "playing" else dealt(room)
    assert len(within_a_round) > 1


@pytest.mark.parametrize(
    ("variant", "options", "totals", "score", "words"),
    [
        ("fives", {}, "10 25", (10, 25, 2, 2), "You trail"),
        ("mexican_train", {}, "10 25", (10, 25, 1, 2), "You lead"),
        ("mexican_train", {}, "30 25 40", (30, 25, 2, 3), "No. 2 of 3"),
        ("draw", {}, "30 30 5", (30, 30, 1, 3), "A tie so far"),
        ("block", {"teams": True}, "40 15 40 15", (40, 15, 1, 2), "You lead"),
    ],
)
def test_who_leads_follows_the_game(client, ada, variant, options, totals, score, words):
    started([ada, *(guest() for _ in totals.split()[1:])], variant, options=options)
    Room.objects.update(totals=totals)
    page = mine(client)
    assert page.context["match_rows"][0].score == score
    assert words in page.text


def test_matches_from_before_totals_were_kept_are_given_them(ada):
    room = moved(dealt(round_played(started([ada, guest("Bob")], "mexican_train"))))
    Room.objects.update(totals=None)
    assert "<b>" not in mine(browser_of(ada)).text
    migration = import_module("games.migrations.0015_room_totals")
    migration.fill_in_totals(apps, SimpleNamespace(connection=connection))
    assert any(room.match.scores)
    assert Room.objects.get().totals == "{} {}".format(*room.match.scores)


def test_a_row_says_whose_turn_it_is_and_since_when(client, ada, fake_clock):
    room = started([ada, guest("Bob")], "block", bots=["easy"])
    for seat, words in enumerate(["Your turn", "<bdi>Bob</bdi>’s turn", "<bdi>Dot</bdi>’s turn"]):
        while room.match.turn != seat:
            room = moved(room)
        assert words in mine(client).text
    assert "just now" in mine(client).text
    Room.objects.update(active_at=clock.now() - 185 * clock.MINUTE)
    assert "3 hours ago" in mine(client).text
    assert 'Dot <small class="guest">Easy bot</small>' in mine(client).text


def test_two_matches_that_look_alike_show_their_codes(client, ada):
    bob = guest("Bob")
    twins, other = [started([ada, bob]) for _ in range(2)], started([ada, bob], "draw")
    text = mine(client).text
    assert [f"Code: {room.code}" in text for room in (*twins, other)] == [True, True, False]


def test_people_are_the_latest_first_and_only_those_who_can_be_asked(client, ada):
    bob, cy, blocked, blocker, banned = map(member, ("Bob", "Cy", "Blocked", "Blocker", "Banned"))
    for other in (bob, cy, blocked, blocker, banned, bob):
        win(ada, other)
    started([ada, guest("Gus")], bots=["easy"])
    seated([ada, guest("Never dealt")], seats=3)
    win(guest("Stranger"), cy)
    PlayerBlock.objects.create(blocker=ada, blocked=blocked)
    PlayerBlock.objects.create(blocker=blocker, blocked=ada)
    Player.objects.filter(pk=banned.pk).update(is_active=False)
    assert people(client) == ["Gus", "Bob", "Cy"]
    assert [tap(client, other).status_code for other in (blocked, blocker, banned, ada)] == [403] * 4


def test_the_list_of_people_is_short_but_a_tap_reaches_past_it(client, ada):
    others = [guest(f"Guest {number}") for number in range(companions.MOST_SHOWN + 1)]
    for other in others:
        win(ada, other)
    assert people(client) == [other.name for other in others[:0:-1]]
    assert room_of(tap(client, others[0])).seat_kept_for(others[0].pk) == 1


def test_a_tap_invites_a_guest_under_the_last_rules_played_together(client, ada):
    gus = guest("Gus")
    quick_match([ada, gus])
    last = win(gus, ada, "draw", options={"target": 70, "hand": 5}, turn_seconds=45, public=True)
    win(ada, guest("Other"), "block")
    room = room_of(tap(client, gus))
    assert (room.match.rules.variant, room.match.rules.options) == ("draw", last.match.rules.options)
    assert (room.setup.turn_seconds, room.setup.is_public, room.setup.host_seat) == (45, False, room.seat_of(ada.pk))
    assert "<bdi>Ada</bdi> challenges you" in browser_of(gus).get("/invitations").text
    membership.join(room.code, gus)
    assert dealt(finding.room_state(room.code)).match.phase == "playing"


def test_a_partner_stays_a_partner_and_only_they_are_invited(client, ada):
    bob, cy = guest("Bob"), guest("Cy")
    started([ada, bob, cy], "block", options={"teams": True}, bots=["expert"])
    room = room_of(tap(client, cy))
    assert (room.board, room.seat_of(ada.pk), room.seat_kept_for(cy.pk)) == ("partners", 0, 2)
    assert (room.seats[1].is_free, room.seats[3].bot) == (True, "expert")
    assert "<bdi>Ada</bdi> invites you to play" in browser_of(cy).get("/invitations").text


def test_a_second_tap_by_either_leads_to_the_same_room(client, ada):
    bob = member("Bob")
    act(started([ada, bob]), leaving.resign, bob)
    first = tap(client, bob).url
    assert [tap(client, bob).url, tap(browser_of(bob), ada).url] == [first, first]
    assert Room.objects.filter(finished_at=None).count() == 1
    assert "Go to the table" in mine(client).text
    assert "Invites you" in mine(browser_of(bob)).text
    membership.decline(first.removeprefix("/r/"), bob)
    assert tap(client, bob).url != first


def test_taps_that_arrive_together_open_one_room(server):
    def code_on(page):
        return re.search(r'"code": ?"(\w{6})"', page)[1]

    browser, token = Browser(server), server.guest("Bob")
    code = code_on(browser.submit("/", game="draw", name="Ada"))
    server.api(f"rooms/{code}/join", {}, token)
    with browser.socket(code) as hers, Client(server, code, token) as his:
        deal([hers, his])
        path = f"/players/{his.state['players'][1]['id']}/again"
    with ThreadPoolExecutor(4) as pool:
        opened = {code_on(page) for page in pool.map(browser.submit, [path] * 4)}
    assert len(opened) == 1
    assert code not in opened


def test_a_tap_needs_a_login_and_a_post_and_is_limited(client, ada, monkeypatch, fake_clock):
    bob, cy, stranger = member("Bob"), member("Cy"), member("Stranger")
    win(ada, bob), win(ada, cy)
    monkeypatch.setattr(limits, "CHALLENGES", limits.CHALLENGES._replace(most=1))
    assert tap(client, stranger).url == f"/players/{stranger.public_id}/challenge"
    assert client.get(f"/players/{bob.public_id}/again").status_code == 405
    assert client.post("/players/nobody/again").status_code == 404
    assert [tap(client, other).status_code for other in (bob, cy)] == [302, 429]
    client.logout()
    assert tap(client, cy).status_code == 403


def test_a_challenge_that_waits_is_named_but_has_no_score(client, ada):
    opening.open_room(ada, "draw", invited=guest("Bob"))
    page = mine(client)
    assert "Waiting for <bdi>Bob</bdi>" in page.text
    assert (page.context["match_rows"][0].score, page.context["people"]) == (None, [])


def test_of_many_matches_the_home_page_draws_the_first_ten_and_leads_to_them_all(settings, monkeypatch):
    settings.RATE_LIMITS = False
    ada = guest("Ada")
    codes = [seated([ada], seats=2).code for _ in range(34)]
    challenge = opening.open_room(guest("Bo"), variant="draw", seats=2, invited=ada).code
    browser, made, make = browser_of(ada), [], Room.from_db
    monkeypatch.setattr(Room, "from_db", lambda *row: made.append(row) or make(*row))

    def listed(path):
        return re.findall(r'<a id="mine-(\w+)"', browser.get(path).text)

    home = listed("/")
    assert (len(home), home[0], len(made)) == (10, challenge, 10)
    assert 'href="/matches">See all 35 matches' in browser.get("/lobby").text
    first, second = listed("/matches"), listed("/matches?page=2")
    assert (first[:10], len(first), sorted(first + second)) == (home, 30, sorted([challenge, *codes]))
    assert 'href="?page=2"' in browser.get("/matches").text
    assert (listed("/matches?page=3"), browser.get("/matches?page=x").status_code) == ([], 404)


@pytest.mark.parametrize("has_account", [False, True])
def test_guests_are_marked_only_where_there_is_an_account(has_account):
    me, gus = member("Ada") if has_account else guest("Ada"), guest("Gus")
    started([me, gus], public=True)
    tap(browser_of(gus), me)
    marks = [browser_of(me).get(path).text.count(">guest<") for path in ("/lobby", "/invitations")]
    assert marks == ([3, 1] if has_account else [0, 0])
    assert (">guest<" in browser_of(guest("Zed")).get("/").text) == has_account
