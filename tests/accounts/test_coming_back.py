"""A guest comes back whole, by their recovery code or by the yes of the site's owner."""

import io
import re

import pytest
from django.conf import settings
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from dominoes_site.accounts.models import DeviceRequest, OwnerLink, Token
from dominoes_site.accounts.services import owners, recovery
from games.base import limits
from games.models import Player
from games.player_data.bans import ban_player
from games.protocol.seat_state import state_for
from games.storage.loading import load_room
from tests.clubs.helpers import club_of, members_of
from tests.support.results import win
from tests.support.tables import guest, member, seated, started
from tests.support.visitors import PASSWORD, browser_of, call, refusal_of, who
from tests.tournaments.helpers import Cup

pytestmark = pytest.mark.django_db


@pytest.fixture
def gran():
    return guest("Gran")


@pytest.fixture
def owner():
    browser = Client()
    browser.post(owners.issue_link(is_for_first_owner=True), {"name": "Ana"})
    return browser


def code_of(player, **headers):
    return call("POST", "me/recovery-code", {}, player, **headers).json()["code"]


def recovered(code):
    return call("POST", "guests/recover", {"code": code})


def answer(owner, word):
    return owner.post("/let-in", {"request": DeviceRequest.objects.latest("pk").pk, "answer": word})


@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
def test_a_code_is_six_of_512_plain_words(gran, language):
    words = recovery.word_list(language)
    assert len(set(words)) == len(words) == 512
    assert all(re.fullmatch("[a-z]{3,10}", word) for word in words)
    code = code_of(gran, **{"Accept-Language": language}).split()
    assert (len(code), set(code) <= set(words)) == (6, True)
    assert code[0] not in Player.objects.get(pk=gran.pk).recovery_digest


def test_a_code_gives_a_token_of_the_same_guest_and_ends_no_login(gran):
    phone, earlier, code = browser_of(gran), code_of(gran), code_of(gran)
    assert refusal_of(recovered(earlier)) == (404, "not_found")
    for _ in range(2):
        answer = recovered(code)
        me = call("GET", "me", Authorization=f"Bearer {answer.json()['token']}")
        assert (answer.status_code, me.json()) == (
            200,
            {"id": gran.public_id, "name": "Gran", "guest": True, "bot_account": False},
        )
    assert who(phone) == gran


def test_a_code_works_as_people_type_it(gran):
    words = code_of(gran).split()
    numbered = "\r\n".join(f"{place}. {word.title()}" for place, word in enumerate(words, 1))
    for typed in ("-".join(words).upper(), f" {', '.join(words)}. ", "".join(words), numbered, "\u00a0".join(words)):
        assert Token.holder(recovered(typed.replace("a", "á")).json()["token"]) == gran


def test_a_wrong_code_says_why(client, gran):
    words = code_of(gran).split()
    for typed, why in (
        (words[:5], "has 6 words"),
        ([*words[:5], "zzz"], "“zzz”"),
        (words[:1] * 6, "does not work"),
    ):
        page = client.post("/recover", {"code": " ".join(typed)})
        assert (page.status_code, why in page.text, who(client)) == (404, True, None)
    assert [refusal_of(recovered(odd)) for odd in ("", "\0", "🁣" * 900)] == [(404, "not_found")] * 3


def test_guessing_is_limited(monkeypatch, fake_clock):
    monkeypatch.setattr(limits, "RECOVERIES", limits.RECOVERIES._replace(most=2))
    assert [recovered("a b c").status_code for _ in range(3)] == [404, 404, 429]


def test_a_code_opens_no_account_and_no_banned_guest(gran):
    assert refusal_of(call("POST", "me/recovery-code", {}, member("Ada"))) == (403, "forbidden")
    pest = guest()
    codes = code_of(gran), code_of(pest)
    browser_of(Player.objects.get(pk=gran.pk)).post("/signup", {"username": "Gran", "password": PASSWORD})
    ban_player(pest)
    assert [recovered(code).status_code for code in codes] == [404, 403]


def test_the_code_is_offered_once_there_is_something_to_lose_and_a_reload_keeps_it(client, gran):
    phone, offer = browser_of(gran), "Keep your matches if you change phones"
    assert re.search('class="mine"[^>]* hidden', phone.get("/").text)
    places = ["/", club_of(gran).get_absolute_url(), f"/r/{win(gran, guest()).code}"]
    assert all(offer in phone.get(place).text for place in places)
    form = {"replaces": phone.get("/account/recovery-code").context["replaces"]}
    words = phone.post("/account/recovery-code", form).context["words"]
    assert phone.post("/account/recovery-code", form).context["words"] == []
    assert not any(offer in phone.get(place).text for place in places)
    assert client.post("/recover", {"code": " ".join(words), "next": places[1]}).url == places[1]
    assert who(client) == gran


def test_the_owners_link_works_once_by_its_button_and_for_a_guest(client):
    first, spare = (owners.issue_link(is_for_first_owner=True) for _ in range(2))
    assert "Make me an owner" in client.get(first).text
    assert "at most 32" in client.post(first, {"name": "x" * 40}).text
    assert (Player.objects.count(), first.split("/")[-1] in str(list(OwnerLink.objects.values()))) == (0, False)
    client.post(first)
    assert (list(Player.objects.owners()), who(client).is_guest) == ([who(client)], True)
    assert client.get("/admin/games/player/").status_code == 200
    assert [Client().post(link).status_code for link in (first, spare)] == [404, 404]


def test_a_superuser_is_an_owner_and_the_command_makes_more(client, settings, tmp_path):
    settings.DATA_DIR, settings.LOCAL_URL = tmp_path, "http://127.0.0.1:8123"
    printed = owners.first_link()
    Player.objects.create_superuser("Operator")
    assert (owners.first_link(), client.post(printed).status_code) == ("", 404)
    settings.LOCAL_URL = "http://127.0.0.1:8000"
    links = [io.StringIO(), io.StringIO()]
    for link in links:
        call_command("owner_link", stdout=link)
    assert links[0].getvalue().startswith("http://127.0.0.1:8123/owner/")
    browser_of(member("Ada")).post(links[0].getvalue().strip())
    OwnerLink.objects.update(expires_at=timezone.now())
    assert client.post(links[1].getvalue().strip()).status_code == 404
    assert sorted(each.name for each in Player.objects.owners()) == ["Ada", "Operator"]


def test_an_owner_who_logs_in_stays_one(owner):
    account = member("Ada", PASSWORD)
    owner.post("/login", {"username": "Ada", "password": PASSWORD})
    assert list(Player.objects.owners()) == [account]


def test_the_owner_lets_a_device_in_and_the_table_is_told(client, owner, gran):
    club, phone, bo = club_of(gran, member("Account")), browser_of(gran), guest("Bo")
    room, link = started([gran, bo]), club.get_absolute_url()
    page = client.get(link)
    assert ("Been here before?" in page.text, page.context["names"]) == (True, [gran])
    number = client.post(f"{link}/back", {"guest": gran.public_id}, follow=True).context["asked"].number
    assert (str(number) in owner.get("/invitations").text, str(number) in phone.get("/invitations").text) == (
        True,
        False,
    )
    client.post("/back")
    assert (who(client), client.get("/back?answer").json()) == (None, {"waiting": True})
    assert [answer(other, "yes").status_code for other in (client, phone, browser_of(bo))] == [302, 403, 403]
    assert state_for(load_room(room.id), bo.pk)["players"][0]["let_in_at"] is None
    answer(owner, "yes")
    (thief := Client()).post("/back")
    assert (client.post("/back").url, who(client), who(phone), who(thief)) == (link, gran, gran, None)
    assert state_for(load_room(room.id), bo.pk)["players"][0]["let_in_at"]
    assert (members_of(club), DeviceRequest.objects.count()) == (["Account", "Gran"], 0)


def test_two_who_ask_to_be_one_guest_have_their_own_numbers_and_a_no_is_not_final(owner, gran):
    back, one, other = f"{club_of(gran).get_absolute_url()}/back", Client(), Client()
    asked = [each.post(back, {"guest": gran.public_id}, follow=True).context["asked"] for each in (one, other, other)]
    assert asked[0].number != asked[1].number == asked[2].number
    answer(owner, "no")
    assert "The owner said no" in other.post("/back", follow=True).text
    other.post(back, {"guest": gran.public_id})
    answer(owner, "yes")
    for each in (one, other):
        each.post("/back")
    assert (who(one), who(other)) == (None, gran)


@pytest.mark.parametrize("meanwhile", ["signs up", "is banned", "time passes"])
def test_a_yes_lapses(client, owner, gran, meanwhile):
    client.post(f"{club_of(gran).get_absolute_url()}/back", {"guest": gran.public_id})
    answer(owner, "yes")
    if meanwhile == "signs up":
        browser_of(gran).post("/signup", {"username": "Gran", "password": PASSWORD})
    elif meanwhile == "is banned":
        ban_player(gran)
    else:
        DeviceRequest.objects.update(expires_at=timezone.now())
    assert "This request has ended" in client.post("/back", follow=True).text
    assert who(client) is None


def test_a_request_goes_when_its_browser_finds_another_way(owner, gran):
    room, browsers = started([guest("Bo"), gran]), (Client(), Client(), Client())
    for each in browsers:
        each.post(f"/r/{room.code}/back", {"guest": gran.public_id})
    assert DeviceRequest.objects.count() == 3
    browsers[0].post("/recover", {"code": code_of(gran)})
    browsers[1].post(f"/r/{room.code}/ask", {"owner": gran.public_id})
    browsers[2].post("/back", {"withdraw": "1"})
    assert DeviceRequest.objects.count() == 0


def test_an_invitation_names_the_hosts_people_unless_it_is_public(client, owner, gran):
    ana, account, stranger = who(owner), member("Account"), guest("Stranger")
    win(ana, gran), win(ana, account)
    private, public = (seated([ana], seats=2, public=each) for each in (False, True))
    assert [">Gran<" in client.get(f"/r/{room.code}").text for room in (private, public)] == [True, False]
    for room, other in ((private, account), (private, stranger), (public, gran)):
        assert client.post(f"/r/{room.code}/back", {"guest": other.public_id}).status_code == 404
    assert client.post(f"/r/{private.code}/back", {"guest": gran.public_id}).url == "/back"


def test_with_no_owner_only_the_table_can_be_asked(client, gran):
    room = started([guest("Bo"), gran])
    assert f'action="/r/{room.code}/ask"' in client.get(f"/r/{room.code}/back").text
    assert client.post(f"/r/{room.code}/back", {"guest": gran.public_id}).status_code == 409


def test_typing_a_members_name_asks_first_and_a_second_gran_becomes_the_first(client, owner, gran):
    club = club_of(gran)
    link = club.get_absolute_url()
    assert "Is it you?" in client.post(link, {"name": " GRAN", "ask_first": "1"}).text
    client.post(link, {"name": "Gran"})
    assert members_of(club) == ["Gran", "Gran"]
    client.post(f"{link}/back", {"guest": gran.public_id})
    answer(owner, "yes")
    client.post(client.post("/back").url, {"answer": "yes"})
    assert (who(client), members_of(club)) == (gran, ["Gran"])


@pytest.mark.parametrize(
    ("tunnel", "url", "lasts", "changes"),
    [
        ("", "", False, False),
        ("", "http://testserver", True, False),
        ("tailscale", "http://testserver", True, False),
        ("cloudflared", "http://testserver", False, True),
    ],
)
def test_a_clubs_link_is_said_to_last_only_if_it_does(settings, gran, tunnel, url, lasts, changes):
    settings.TUNNEL, settings.PUBLIC_URL = tunnel, url
    page = browser_of(gran).get(club_of(gran).get_absolute_url()).text
    assert ("today or any day" in page, "This link changes" in page) == (lasts, changes)


def test_a_club_tournaments_link_says_how_to_get_in_and_gives_nothing_away(client, gran):
    club = club_of(gran)
    page = client.get(Cup(0, start=False, organiser=gran, club=club).path)
    assert (page.status_code, "Ask a member for the club’s link" in page.text) == (403, True)
    assert not any(secret in page.text for secret in (club.code, club.name, "Friday cup"))
