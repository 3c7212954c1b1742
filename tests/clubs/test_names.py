"""Members with no device: adding them, what they never are, and claiming their places."""

import pytest
from django.test import Client
from django.urls import reverse

from dominoes_site.accounts.models import DeviceRequest
from dominoes_site.accounts.services import merging, players
from dominoes_site.clubs import limits
from dominoes_site.clubs.models import Club, Membership
from dominoes_site.clubs.services import calls, members, names
from games.base.refusals import Refusal
from games.live import housekeeping
from games.models import Player
from tests.clubs.helpers import at_real_table, club_of, club_table, members_of, named, runners_of, table_of
from tests.support.tables import guest
from tests.support.visitors import browser_of, call

pytestmark = pytest.mark.django_db


@pytest.fixture
def ada():
    return guest("Ada")


@pytest.fixture
def bo():
    return guest("Bo")


@pytest.fixture
def club(fake_clock, ada, bo):
    return club_of(ada, bo)


@pytest.fixture
def gran(club, ada):
    [gran] = named(club, "Gran")
    at_real_table(club, "a", [gran, ada], [100, 5])
    return gran


@pytest.fixture
def owner():
    return Player.objects.create_superuser("Olga")


def post(player, club, path, **fields):
    return browser_of(player).post(f"/c/{club.code}/{path}", fields, follow=True)


def front(player, club):
    return browser_of(player).get(f"/c/{club.code}").text


def test_any_member_adds_a_list_and_nobody_is_added_twice(club, bo):
    page = post(bo, club, "members", names="Gran\r\n\r\n  Tío\tBeto \r\nGRAN\r\nada\r\n<b>Pop</b>")
    assert members_of(club) == ["<b>Pop</b>", "Ada", "Bo", "Gran", "Tío Beto"]
    assert ("3 members were added." in page.text, "In the club already: Ada" in page.text) == (True, True)
    assert (page.text.count(">no phone<"), "<b>Pop" in page.text) == (3, False)
    asked = {"names": ["gran", "Nuevo"]}
    first, again = (call("POST", f"clubs/{club.code}/members", asked, bo).json()["members"] for _try in range(2))
    assert (first, [each["name"] for each in first]) == (again, ["Gran", "Nuevo"])
    listed = call("GET", f"clubs/{club.code}/members", player=bo).json()["members"]
    assert [each["name_only"] for each in listed] == [False, False, True, True, True, True]
    for method, body in (("GET", None), ("POST", asked)):
        assert call(method, f"clubs/{club.code}/members", body, guest("Stranger")).status_code == 403


@pytest.mark.parametrize(
    ("typed", "status", "why"),
    [
        ("Gran\n" + "x" * 33, 400, f"“{'x' * 33}”: A name may have at most 32 characters."),
        ("Gran\nDeleted player", 400, "“Deleted player”: "),
        (" \n ", 400, "Please give a name."),
        ("Gran\nPop\nTía", 409, "you can add only 2 more"),
    ],
)
def test_a_bad_list_adds_nobody_and_is_kept_for_mending(club, bo, monkeypatch, typed, status, why):
    monkeypatch.setattr(limits, "MEMBERS", 4)
    page = post(bo, club, "members", names=typed)
    assert (page.status_code, why in page.text, f">{typed}</textarea>" in page.text) == (status, True, True)
    assert not Player.objects.filter(is_name_only=True).exists()


def test_they_count_toward_the_limit(club, gran, monkeypatch):
    monkeypatch.setattr(limits, "MEMBERS", 3)
    assert call("POST", f"clubs/{club.code}/join", {}, guest("Cy")).json()["code"] == "club_full"


def test_renaming_removing_and_letting_back(club, ada, bo, gran):
    path = f"members/{gran.public_id}"
    assert "someone of that name already" in post(bo, club, f"{path}/name", name="ADA").text
    assert post(bo, club, f"members/{ada.public_id}/name", name="Eve").status_code == 409
    post(bo, club, f"{path}/name", name="Abuela")
    assert [post(bo, club, f"{path}/{tool}").status_code for tool in ("remove", "delete")] == [403, 403]
    post(ada, club, f"{path}/remove")
    assert (members_of(club), table_of(club)) == (["Ada", "Bo"], [("Ada", 0, 1)])
    assert "Abuela was removed from the club." in post(bo, club, "members", names="abuela").text
    assert "Abuela is a member again." in post(ada, club, f"{path}/let-back").text
    assert (members_of(club), table_of(club)[0]) == (["Abuela", "Ada", "Bo"], ("Abuela", 1, 1))


def test_a_name_is_deleted_and_the_others_keep_their_results(club, ada, bo, gran):
    assert post(ada, club, f"members/{bo.public_id}/delete").status_code == 409
    names.claim(club, bo, gran.public_id)
    post(ada, club, f"members/{gran.public_id}/delete")
    assert (members_of(club), table_of(club)) == (["Ada", "Bo"], [("Ada", 0, 1)])
    assert ("Gran" in front(ada, club), "Deleted player" in front(ada, club)) == (False, True)
    assert not Player.objects.filter(name="Gran").exists()


def test_they_never_run_a_club_or_keep_it_alive_and_go_with_it(fake_clock, ada, bo):
    club = club_of(ada)
    gran, pop = named(club, "Gran", "Pop")
    at_real_table(club, "a", [gran, pop], [100, 5])
    members.remove(club, ada.pk, pop.public_id)
    fake_clock.advance(60)
    members.join(club, bo)
    assert "cannot run the club" in post(ada, club, f"members/{gran.public_id}", runs="yes").text
    members.leave(club, ada.pk)
    assert runners_of(club) == ["Bo"]
    assert "last member with a phone" in browser_of(bo).get(f"/c/{club.code}/leave").text
    members.leave(club, bo.pk)
    assert (Club.objects.count(), sorted(Player.objects.values_list("name", flat=True))) == (0, ["", "", "Ada", "Bo"])
    assert (sum(housekeeping.pieces()), Player.objects.count()) == (2, 2)


def test_housekeeping_clears_only_a_name_to_which_nothing_refers(club, gran, fake_clock):
    named(club, "Idle")
    Player.objects.create_name_only(["Left over"])
    fake_clock.advance(90 * 24 * 3600)
    list(housekeeping.pieces())
    assert sorted(Player.objects.filter(is_name_only=True).values_list("name", flat=True)) == ["Gran", "Idle"]


def test_the_site_does_not_take_them_for_a_player(club, ada, gran, owner):
    page, id_ = browser_of(ada), gran.public_id
    for path in (f"/players/{id_}", reverse("challenge", args=[id_])):
        assert (page.get(path).status_code, page.get(path.replace(id_, owner.public_id)).status_code) == (404, 200)
    assert page.post(reverse("play-again", args=[id_])).status_code == 404
    assert browser_of(owner).get(reverse("moderate-player", args=[id_])).status_code == 404
    with pytest.raises(Refusal):
        players.block(ada, id_)
    back = f"/c/{club.code}/back"
    assert ("Gran" in Client().get(back).text, "Ada" in Client().get(back).text) == (False, True)
    assert (Client().post(back, {"guest": id_}).status_code, DeviceRequest.objects.count()) == (404, 0)
    assert not Client().login(username="Gran", password="")
    members.join(club, guest("Gran"))
    assert "A second" not in front(ada, club)


def test_they_are_not_called_to_a_table(club, ada, bo, gran):
    club_table(club, [ada], seats=2)
    assert [player for _club, player in calls._listeners(club.rooms.get().pk)] == [bo.pk]


def test_a_newcomer_claims_a_place_and_gets_it_when_whoever_runs_the_club_agrees(club, ada, bo, gran):
    phone, claim = Client(), f"/c/{club.code}/members/{gran.public_id}/claim"
    assert all(words in phone.get(f"/c/{club.code}").text for words in ("Are you one of these?", claim))
    asked = phone.post(f"/c/{club.code}", {"name": "gran", "ask_first": "1"})
    assert ("Is it you?" in asked.text, claim in asked.text, len(members_of(club))) == (True, True, 3)
    assert "You said you are" in phone.post(claim, {"name": "Gran"}, follow=True).text
    newcomer = Membership.objects.get(claim__player=gran).player
    answer = f"members/{gran.public_id}/claim/{newcomer.public_id}"
    assert (answer in front(ada, club), answer in front(bo, club), newcomer.club_results.count()) == (True, False, 0)
    assert [post(each, club, answer, answer="yes").status_code for each in (bo, newcomer)] == [403, 403]
    moved = []

    def note(guest, heir, **signal):
        moved.append((guest, heir))

    members.place_given_back.connect(note)
    assert "Gran has their place back." in post(ada, club, answer, answer="yes").text
    assert (moved, newcomer.club_results.count(), members_of(club)) == ([(gran, newcomer)], 1, ["Ada", "Bo", "Gran"])
    assert "You said you are" not in phone.get(f"/c/{club.code}").text
    assert "not waiting for your answer" in post(ada, club, answer, answer="yes").text
    list(housekeeping.pieces())
    assert not Player.objects.filter(pk=gran.pk).exists()


@pytest.mark.parametrize("ending", ["no", "withdrawn", "removed", "given to another"])
def test_a_claim_that_has_ended_cannot_be_agreed_to(club, ada, bo, gran, ending):
    answer = f"members/{gran.public_id}/claim/{bo.public_id}"
    post(bo, club, f"members/{gran.public_id}/claim")
    assert "on your list?" in front(ada, club)
    if ending == "given to another":
        members.join(club, cy := guest("Cy"))
        post(ada, club, f"members/{gran.public_id}/place", heir=cy.public_id)
    else:
        path = {"no": answer, "withdrawn": "unclaim", "removed": f"members/{gran.public_id}/remove"}[ending]
        post(bo if ending == "withdrawn" else ada, club, path, answer="no")
    assert answer not in front(ada, club)
    assert "not waiting for your answer" in post(ada, club, answer, answer="yes").text
    assert (bo.club_results.count(), "Bo" in members_of(club)) == (0, True)


def test_what_cannot_be_claimed_or_given(club, ada, bo, gran):
    assert "played at the same table" in post(ada, club, f"members/{gran.public_id}/claim").text
    assert "already joined by themselves" in post(bo, club, f"members/{ada.public_id}/claim").text
    assert "joined on a phone" in post(ada, club, f"members/{bo.public_id}/place", heir=gran.public_id).text
    Client().post(f"/c/{club.code}/members/{ada.public_id}/claim", {"name": "Ada"})
    members.remove(club, ada.pk, bo.public_id)
    assert post(bo, club, f"members/{gran.public_id}/claim").status_code == 403
    assert (members_of(club), Membership.objects.exclude(claim=None).count()) == (["Ada", "Gran"], 0)


def test_a_claim_follows_a_guest_who_logs_in(club, ada, bo, gran):
    names.claim(club, phone := guest("Gran"), gran.public_id)
    merging.merge(phone, bo)
    assert f"members/{gran.public_id}/claim/{bo.public_id}" in front(ada, club)


def test_a_long_list_of_names_is_offered_in_pages(club):
    named(club, *(f"Name {number:02}" for number in range(60)))
    assert "All the names" in Client().get(f"/c/{club.code}").text
    pages = [Client().get(f"/c/{club.code}{path}").text for path in ("", "/names", "/names?page=2")]
    assert [page.count('/claim"') for page in pages] == [12, 50, 10]
