"""Roles, removals and the link; and what becomes of a member's place when they change."""

import pytest

from dominoes_site.accounts.services.players import delete_player
from dominoes_site.clubs.models import Club, PairTally, PlayerTally
from dominoes_site.clubs.services import clubs, members
from dominoes_site.clubs.standings import Standings
from games.models import MatchScore, Seat
from games.player_data import bans
from tests.clubs.helpers import club_of, club_table, club_win, members_of, runners_of, table_of
from tests.support.tables import guest, member, started
from tests.support.visitors import PASSWORD, browser_of, call, refusal_of

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("fake_clock")]


@pytest.fixture
def ada():
    return guest("Ada")


@pytest.fixture
def bo():
    return guest("Bo")


@pytest.fixture
def club(ada, bo):
    return club_of(ada, bo)


def post(player, club, path, /, **fields):
    return browser_of(player).post(f"/c/{club.code}/{path}", fields)


def log_in(before, account):
    page = browser_of(before)
    answer = page.post("/login", {"username": account.name, "password": PASSWORD})
    if answer.url.startswith("/login/confirm"):
        page.post(answer.url, {"answer": "yes"})
    return page


def tallies_of(club):
    players = PlayerTally.objects.filter(club=club).values_list("period", "board", "player__name", "played", "wins")
    columns = ("period", "board", "player__name", "other__name", "played", "wins", "losses")
    return sorted(players), sorted(PairTally.objects.filter(club=club).values_list(*columns))


def test_the_role_is_shared_and_never_left_to_nobody(club, ada, bo):
    alone = post(ada, club, f"members/{ada.public_id}", runs="no")
    assert (alone.status_code, "Someone must run the club" in alone.text) == (409, True)
    post(ada, club, f"members/{bo.public_id}", runs="yes")
    assert runners_of(club) == ["Ada", "Bo"]
    post(ada, club, f"members/{ada.public_id}", runs="no")
    assert runners_of(club) == ["Bo"]


def test_a_plain_member_can_manage_nothing(club, ada, bo):
    of_ada = [f"members/{ada.public_id}{end}" for end in ("", "/remove", "/let-back", "/place")]
    for path in ("rules", "settings", "season", "link", f"members/{bo.public_id}", *of_ada):
        assert post(bo, club, path, runs="yes", club="Mine", ending=1, heir=bo.public_id).status_code == 403, path
    assert (members_of(club), runners_of(club)) == (["Ada", "Bo"], ["Ada"])


def test_someone_removed_is_out_until_they_are_let_back(club, ada, bo):
    club_win(club, bo, ada)
    assert post(ada, club, f"members/{ada.public_id}/remove").status_code == 409
    post(ada, club, f"members/{bo.public_id}/remove")
    assert table_of(club) == [("Ada", 0, 1)]
    assert not Standings(club, "ever").head_to_head()
    assert refusal_of(call("POST", f"clubs/{club.code}/join", {}, bo)) == (403, "forbidden")
    for refused in (post(bo, club, ""), browser_of(bo).get(f"/c/{club.code}")):
        assert (refused.status_code, "You were removed" in refused.text) == (403, True)
    assert club.name not in browser_of(bo).get("/").text
    post(ada, club, f"members/{bo.public_id}/let-back")
    assert members_of(club) == ["Ada"]
    post(bo, club, "")
    assert (members_of(club), table_of(club)) == (["Ada", "Bo"], [("Bo", 1, 1), ("Ada", 0, 1)])


def test_a_changed_link_admits_nobody_but_still_leads_members_home(club, ada, bo):
    old, sam = club.code, guest("Sam")
    new = post(ada, club, "link").url
    assert old not in new
    assert browser_of(bo).get(f"/c/{old}").url == new
    refused = browser_of(sam).get(f"/c/{old}")
    assert (refused.status_code, club.name in refused.text) == (404, False)
    assert refusal_of(call("POST", f"clubs/{old}/join", {}, sam)) == (404, "not_found")
    assert browser_of(sam).post(new).url == new


def test_the_oldest_member_takes_over_and_the_last_to_leave_ends_the_club(club, ada, bo):
    members.join(club, cy := guest("Cy"))
    club_win(club, ada, bo)
    assert "<bdi>Bo</bdi> has been a member the longest" in browser_of(ada).get(f"/c/{club.code}/leave").text
    post(ada, club, "leave")
    assert (runners_of(club), table_of(club)[0]) == (["Bo"], ("Ada", 1, 1))
    post(cy, club, "leave")
    assert "will be deleted" in browser_of(bo).get(f"/c/{club.code}/leave").text
    post(bo, club, "leave")
    assert (Club.objects.count(), PlayerTally.objects.count(), MatchScore.objects.count()) == (0, 0, 2)


def test_a_guest_gets_their_place_back_and_nothing_outside_the_club_moves(club, ada, bo, fake_clock):
    club_win(club, bo, ada)
    fake_clock.advance(days=7)
    clubs.start_season(club, ada.pk, 1)
    club_win(club, bo, ada, "draw")
    members.set_role(club, ada.pk, bo.public_id, runs=True)
    elsewhere, other_club = started([bo, guest("Sam")]), club_of(bo)
    members.join(club, again := guest("Bo"))
    club_win(club, ada, again)
    assert f"/members/{bo.public_id}/place?heir={again.public_id}" in browser_of(ada).get(f"/c/{club.code}").text

    assert post(ada, club, f"members/{bo.public_id}/place", heir=again.public_id).status_code == 302
    assert (members_of(club), runners_of(club)) == (["Ada", "Bo"], ["Ada", "Bo"])
    assert table_of(club) == [("Bo", 2, 3), ("Ada", 1, 3)]
    assert not PlayerTally.objects.filter(player=bo).exists()
    assert Seat.objects.filter(room=elsewhere.id, player=bo).exists()
    assert (MatchScore.objects.filter(player=bo).count(), other_club.memberships.get().player) == (2, bo)

    never_lost = club_of(ada, bo)
    club_win(never_lost, bo, ada)
    fake_clock.advance(days=7)
    clubs.start_season(never_lost, ada.pk, 1)
    club_win(never_lost, bo, ada, "draw")
    club_win(never_lost, ada, bo)
    assert tallies_of(club) == tallies_of(never_lost)


def test_a_place_is_not_given_to_someone_else(club, ada, bo):
    cy, di = member("Cy"), guest("Di")
    members.join(club, cy)
    members.join(club, di)
    club_win(club, bo, di)
    for lost, heir, why in [
        (bo, di, "played at the same table"),
        (cy, di, "has an account"),
        (bo, bo, "has not lost their place"),
        (bo, guest("Sam"), "not a member"),
    ]:
        assert why in post(ada, club, f"members/{lost.public_id}/place", heir=heir.public_id).text
    assert len(members_of(club)) == 4


def test_a_guest_who_signs_up_keeps_their_place(club, ada, bo):
    club_win(club, ada, bo)
    page = browser_of(ada)
    page.post("/signup", {"username": "Augusta", "password": PASSWORD})
    assert (runners_of(club), table_of(club)[0]) == (["Augusta"], ("Augusta", 1, 1))
    assert page.get(f"/c/{club.code}/settings").status_code == 200


@pytest.mark.parametrize("was_a_member", [False, True])
def test_a_guest_who_logs_in_takes_their_place_and_results_along(club, ada, bo, was_a_member):
    account = member("Augusta", PASSWORD)
    club_win(club, ada, bo)
    if was_a_member:
        members.join(club, account)
        club_win(club, account, bo)
        club_win(club, account, ada)
    assert club.name in log_in(ada, account).get("/").text
    assert (members_of(club), runners_of(club)) == (["Augusta", "Bo"], ["Augusta"])
    both = [("Augusta", 3, 3), ("Bo", 0, 2)]
    assert table_of(club) == (both if was_a_member else [("Augusta", 1, 1), ("Bo", 0, 1)])


def test_logging_in_does_not_undo_a_removal(club, ada, bo):
    members.remove(club, ada.pk, bo.public_id)
    assert log_in(bo, member("Robert", PASSWORD)).post(f"/c/{club.code}").status_code == 403


def test_a_ban_hides_a_member_and_its_lifting_brings_them_back(club, ada, bo):
    club_win(club, ada, bo)
    club_table(club, [ada], seats=2)
    page = browser_of(ada)
    bans.ban_player(ada)
    assert (members_of(club), runners_of(club), table_of(club)) == (["Bo"], ["Bo"], [("Bo", 0, 1)])
    assert not club.rooms.filter(is_open=True).exists()
    assert page.post(f"/c/{club.code}", {"name": "Not Ada"}).status_code == 403
    bans.lift_ban(ada)
    assert (runners_of(club), table_of(club)[0]) == (["Ada", "Bo"], ("Ada", 1, 1))


def test_a_deleted_player_leaves_no_name_and_no_club_without_a_runner(club, ada, bo):
    club_win(club, ada, bo)
    club_of(ada, name="Alone")
    delete_player(ada)
    assert (list(Club.objects.all()), runners_of(club), table_of(club)) == ([club], ["Bo"], [("Bo", 0, 1)])
    page = browser_of(bo)
    assert not any("Ada" in page.get(f"/c/{club.code}{end}").text for end in ("", "/standings", "/members"))


def test_guests_are_marked_only_beside_a_member_with_an_account(club, ada):
    page = f"/c/{club.code}/members"
    assert ">guest<" not in browser_of(ada).get(page).text
    mixed = club_of(ada, member("Cy"))
    assert browser_of(ada).get(f"/c/{mixed.code}/members").text.count(">guest<") == 1
