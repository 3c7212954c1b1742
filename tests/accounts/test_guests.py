import pytest
from django.contrib.messages import get_messages

from games.base import limits
from games.models import MatchScore, Player, PlayerBlock
from games.storage import finding, membership
from tests.support.tables import finished, guest, member, seated, started
from tests.support.visitors import PASSWORD, browser_of, who

pytestmark = pytest.mark.django_db
YEAR = 365 * 24 * 60 * 60


@pytest.fixture
def room():
    return seated([guest("Host")], seats=2)


def notices(response):
    return " ".join(map(str, get_messages(response.wsgi_request)))


def test_a_name_and_one_click_take_a_seat(client, room):
    response = client.post(f"/r/{room.code.lower()}/join", {"name": "Ada"})
    assert response.url == f"/r/{room.code}"
    assert (who(client).name, who(client).is_guest) == ("Ada", True)
    assert finding.room_state(room.code).seat_of(who(client).pk) == 1


def test_opening_the_join_address_takes_no_seat(room):
    assert browser_of(guest()).get(f"/r/{room.code}/join").url == f"/r/{room.code}"
    assert finding.room_state(room.code).rev == room.rev


@pytest.mark.parametrize(
    ("name", "complaint"), [("x" * 40, "at most 32"), ("a\0b", "on one line"), (" ", "give a name")]
)
def test_a_refused_name_is_kept(client, room, name, complaint):
    assert complaint in notices(client.post(f"/r/{room.code}/join", {"name": name}))
    assert (client.session["typed_name"], who(client)) == (name, None)


def test_whoever_comes_too_late_is_told_and_may_watch(client, room):
    membership.join(room.code, guest("Bo"))
    response = client.post(f"/r/{room.code}/join", {"name": "Ada"})
    assert (response.url, bool(notices(response))) == (f"/r/{room.code}", True)
    assert finding.room_state(room.code).seat_of(who(client).pk) is None


def test_a_wrong_code_makes_no_guest(client):
    assert client.post("/r/BCDFGH/join", {"name": "Ada"}).status_code == 404
    assert not Player.objects.exists()


def test_new_guests_are_limited(client, room, monkeypatch):
    monkeypatch.setattr(limits, "GUESTS", limits.GUESTS._replace(most=0))
    assert "Too many" in notices(client.post(f"/r/{room.code}/join", {"name": "Ada"}))
    assert who(client) is None


def test_a_banned_browser_cannot_start_afresh(room):
    ada = guest()
    client = browser_of(ada)
    Player.objects.filter(pk=ada.pk).update(is_active=False)
    assert "banned" in notices(client.post(f"/r/{room.code}/join", {"name": "Not Ada"}))
    assert client.post("/signup", {"username": "Not Ada", "password": PASSWORD}).status_code == 403
    assert Player.objects.count() == 2


def test_the_cookie_lasts_a_year_and_is_renewed_once_a_day(client, room, fake_clock):
    assert client.post(f"/r/{room.code}/join", {"name": "Ada"}).cookies["sessionid"]["max-age"] == YEAR
    assert "sessionid" not in client.get("/account").cookies
    fake_clock.advance(days=1)
    assert client.get("/account").cookies["sessionid"]["max-age"] == YEAR


def test_a_guest_who_signs_up_keeps_their_seat_and_other_browsers_lose_it():
    ada = guest()
    room, client, other = started([ada, guest("Bo")]), browser_of(ada), browser_of(ada)
    key = client.session.session_key
    client.post("/signup", {"username": "Ada L", "password": PASSWORD})
    person = finding.room_state(room.code).seats[0].person
    assert (who(client), who(client).is_guest, who(other)) == (ada, False, None)
    assert (person.id, person.name) == (ada.pk, "Ada L")
    assert client.session.session_key != key


def test_a_guest_who_logs_in_brings_their_matches_and_blocks():
    ada, bo, account = guest(), guest("Bo"), member("Ada", PASSWORD)
    over, playing = finished(seated([ada, bo], options={"rounds": 1})), started([ada, bo])
    PlayerBlock.objects.create(blocker=bo, blocked=ada)
    client, other = browser_of(ada), browser_of(ada)
    client.post("/login", {"username": "ada", "password": PASSWORD})
    assert (who(client), who(other)) == (account, None)
    assert finding.room_state(playing.code).seat_of(account.pk) == 0
    assert MatchScore.objects.get(room=over.id, seat=0).player == account
    assert PlayerBlock.objects.get(blocker=bo).blocked == account


def test_logging_in_never_gives_an_account_two_seats():
    ada, account = guest(), member("Ada", PASSWORD)
    room, client, other = started([ada, account]), browser_of(ada), browser_of(ada)
    client.post("/login", {"username": "Ada", "password": PASSWORD})
    assert [seat.person.id for seat in finding.room_state(room.code).seats] == [ada.pk, account.pk]
    assert (who(client), who(other)) == (account, ada)


def test_only_a_guest_can_change_name():
    ada, account = guest(), member("Bo")
    room = seated([ada, account])
    assert browser_of(ada).post("/account/name", {"name": "Adita"}).status_code == 302
    assert browser_of(account).post("/account/name", {"name": "Bob"}).status_code == 403
    assert [seat.person.name for seat in finding.room_state(room.code).seats] == ["Adita", "Bo"]


@pytest.mark.parametrize("path", ["/account/password", "/account/email", "/account/tokens"])
def test_a_guest_is_sent_to_sign_up_for_what_needs_an_account(path):
    response = browser_of(guest()).post(path, {"name": "Bot", "email": "a@example.com", "new_password": PASSWORD})
    assert (response.status_code, "Sign up, and you keep" in response.text) == (403, True)
