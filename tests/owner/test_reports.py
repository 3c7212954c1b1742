"""Reporting a player or a name, what staff do about it, and the log."""

import json
import re

import pytest
from django.contrib.auth import authenticate
from django.test import Client

from dominoes_site.accounts.services.players import delete_player
from dominoes_site.clubs.models import Club
from dominoes_site.owner import reports
from games.base import limits
from games.models import ChatLine, Player, Report, StaffAction
from games.notices import outbox
from games.player_data import bans
from games.player_data.registry import features
from games.storage.loading import load_room
from tests.clubs.helpers import club_of
from tests.support.tables import guest, member, started
from tests.support.visitors import PASSWORD, browser_of, merged
from tests.tournaments.helpers import Cup

pytestmark = pytest.mark.django_db


def report(reporter, player, note=""):
    return browser_of(reporter).post(f"/report/player/{player.public_id}", {"note": note})


def replace(staff, kind, subject, name):
    return staff.post(f"/moderation/names/{kind}/{subject.pk}", {"name": name})


def log():
    return list(StaffAction.objects.order_by("pk").values_list("kind", "player__name", "by__name"))


def download(player):
    return b"".join(file for feature in features() for file in feature.export(player).values()).decode()


@pytest.mark.parametrize("kind", ["player", "club", "tournament"])
def test_a_name_is_reported_from_its_page_and_replaced(client, staff, kind):
    rude = guest("<i>Rude")
    subject, path = {
        "player": lambda: (rude, f"/players/{rude.public_id}"),
        "club": lambda: (club := club_of(rude, name="<i>Rude"), club.get_absolute_url()),
        "tournament": lambda: ((cup := Cup(0, start=False, organiser=rude)).row, cup.path),
    }[kind]()
    link, old_name = f"/report/{kind}/{path.split('/')[2]}", subject.name
    assert (link in client.get(path).text, link in browser_of(rude).get(path).text) == (True, False)
    assert (client.get(link).status_code, Player.objects.count()) == (200, 2)
    assert "Thank you" in client.post(link, {"note": "<b>Not\nnice"}, follow=True).text
    page = staff.get("/moderation").text
    assert [text for text in ("&lt;b&gt;Not nice", f"/players/{rude.public_id}/ban") if text not in page] == []
    assert "<i>" not in page
    assert "at most" in replace(staff, kind, subject, "W" * 61).text
    assert "already its name" in replace(staff, kind, subject, old_name).text
    assert replace(staff, kind, subject, " Nice  name ").url == "/moderation"
    assert "Nice name" in client.get(path).text
    assert StaffAction.objects.values_list("old_name", "new_name", "by__name").get() == (old_name, "Nice name", "Mod")
    assert "No reports are waiting" in staff.get("/moderation").text


def test_only_what_one_can_see_can_be_reported(client):
    ada, runner = guest(), guest("Bo")
    private = Cup(0, start=False, organiser=runner, club=club_of(runner))
    paths = [f"tournament/{private.code}", f"player/{ada.public_id}", "player/nobody", "club/BCDFGHJKMNPQ", "chat/1"]
    assert [browser_of(ada).post(f"/report/{path}").status_code for path in paths] == [403, 400, 404, 404, 404]
    assert "at most 300" in report(ada, runner, "x" * 301).text
    banned = browser_of(ada)
    bans.ban_player(ada)
    assert banned.post(f"/report/player/{runner.public_id}").status_code >= 400
    assert not Report.objects.exists()


def test_a_flood_is_one_case_and_meets_limits(owner, settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(limits, "REPORTS", limits.REPORTS._replace(most=2))
    monkeypatch.setattr(reports, "REPORTS_AN_ADDRESS", reports.REPORTS_AN_ADDRESS._replace(most=9))
    ada, rude = guest(), guest("Rude")
    assert [report(ada, rude, note).status_code for note in ("One", "Two", "Three")] == [302, 302, 429]
    assert Report.objects.get().note == "Two"
    newcomers = [Client().post(f"/report/player/{rude.public_id}").status_code for _ in range(8)]
    assert (newcomers, Player.objects.filter(name="Guest").count()) == ([302] * 7 + [429], 7)
    assert "8 reports are waiting" in owner.get("/owner").text
    page = owner.get("/moderation").text
    assert (page.count("/dismiss"), "and 3 more" in page) == (1, True)
    Report.objects.create(kind="player", subject_id=ada.pk, text="Ada", reporter=rude)
    owner.post(f"/moderation/reports/{Report.objects.earliest('pk').pk}/dismiss")
    assert Report.objects.open().get().text == "Ada"


def test_players_cannot_moderate(client):
    ada, rude = guest(), guest("Rude")
    report(ada, rude)
    posts = [f"players/{rude.public_id}/{action}" for action in ("ban", "lift")]
    posts += [f"reports/{Report.objects.get().pk}/dismiss", f"names/player/{rude.pk}"]
    for visitor, status in ((client, 302), (browser_of(ada), 403)):
        assert {visitor.post(f"/moderation/{path}", {"name": "Mine"}).status_code for path in posts} == {status}
        assert {visitor.get(f"/moderation{path}").status_code for path in ("", f"/players/{ada.public_id}")} == {status}
    assert (log(), Report.objects.open().count()) == ([], 1)


def test_a_ban_asks_first_closes_the_reports_and_is_logged_once(staff):
    rude, bo = guest("Rude"), guest("Bo")
    room, path = started([rude, bo]), f"/moderation/players/{rude.public_id}"
    Report.objects.create(line=ChatLine.objects.create(room_id=room.id, author=rude, text="Boo"), reporter=bo)
    report(bo, rude)
    report(rude, bo)
    assert staff.get("/moderation").text.count(f"{path}/ban") == 2
    assert ("resign their matches" in staff.get(f"{path}/ban").text, log()) == (True, [])
    for _ in range(2):
        assert "This player is banned" in staff.post(f"{path}/ban", follow=True).text
    assert (load_room(room.id).match.winners, Report.objects.open().get().text) == ((1,), "Bo")
    for _ in range(2):
        staff.post(f"{path}/lift")
    assert log() == [("ban", "Rude", "Mod"), ("lift", "Rude", "Mod")]
    assert staff.get("/moderation").text.count("By <bdi>Mod</bdi>") == 2


def test_staff_cannot_ban_staff(staff, owner):
    assert staff.post(f"/moderation/players/{Player.objects.owners().get().public_id}/ban").status_code == 403
    assert owner.get("/owner").status_code == 200


def test_what_is_done_in_the_admin_or_a_shell_is_logged_too(owner):
    rude, cup = guest("Rude"), Cup(0, start=False)
    report(guest("Bo"), cup.organiser)
    for action in ("ban_players", "lift_ban"):
        owner.post("/admin/games/player/", {"action": action, "_selected_action": rude.pk})
    owner.post(f"/admin/tournaments/tournament/{cup.row.pk}/change/", {"name": "Cup"})
    bans.ban_player(rude)
    assert log() == [("ban", "Rude", "Olga"), ("lift", "Rude", "Olga"), ("rename", None, "Olga"), ("ban", "Rude", None)]
    assert cup.row.name == "Cup"
    owner.post("/admin/games/report/", {"action": "ban_authors", "_selected_action": Report.objects.get().pk})
    assert "(deleted)" not in owner.get("/admin/games/report/").text
    assert Report.objects.open().exists()


def test_an_account_with_a_replaced_name_still_logs_in_and_chooses_once(staff):
    rude = member("Rude", PASSWORD)
    room, browser = started([rude, member("Bo")]), browser_of(rude)
    assert browser.post("/account/name", {"name": "Kind"}).status_code == 403
    assert "already has an account" in replace(staff, "player", rude, "bo").text
    replace(staff, "player", rude, "Player 1")
    assert load_room(room.id).seats[0].person.name == "Player 1"
    assert authenticate(username="Rude", password=PASSWORD) == rude
    assert "moderator changed your name" in browser.get("/account").text
    assert "moderator removed that name" in browser.post("/account/name", {"name": "RUDE"}).text
    assert "already has an account" in browser.post("/account/name", {"name": "Bo"}).text
    browser.post("/account/name", {"name": "Kind"})
    assert authenticate(username="Kind", password=PASSWORD).name == "Kind"
    assert browser.post("/account/name", {"name": "Other"}).status_code == 403


def test_a_reset_tells_an_account_with_a_replaced_name_the_one_that_logs_in(client, staff, settings, mailoutbox):
    settings.MAIL_CONFIGURED = True
    rude = member("Rude", PASSWORD, email="rude@example.org")
    replace(staff, "player", rude, "Player 1")
    client.post("/reset", {"email": rude.email})
    outbox.carry_out_due()
    letter = mailoutbox[0].body
    # A password manager saves the hidden name with the new password.
    forms = client.get(re.search(r"/reset/\S+", letter)[0]), browser_of(rude).get("/account/password")
    names = [re.search(r'autocomplete="username" value="(.*?)"', form.text)[1] for form in forms]
    names.append(re.search("“(.*)”", letter)[1])
    assert [authenticate(username=name, password=PASSWORD) for name in names] == [rude] * 3


def test_staff_can_give_an_account_its_own_name_back(staff):
    ada = member("Ada")
    replace(staff, "player", ada, "Player 1")
    assert replace(staff, "player", ada, "Ada").status_code == 302
    assert Player.objects.get(pk=ada.pk).name == "Ada"
    assert browser_of(ada).post("/account/name", {"name": "Other"}).status_code == 403


def test_an_account_that_keeps_the_given_name_has_made_its_one_choice(staff):
    browser = browser_of(rude := member("Rude"))
    replace(staff, "player", rude, "Player 1")
    assert [browser.post("/account/name", {"name": name}).status_code for name in ("Player 1", "Other")] == [302, 403]


@pytest.mark.parametrize("is_given_back", [False, True])
def test_a_guest_cannot_get_a_replaced_name_back_by_signing_up(staff, is_given_back):
    browser = browser_of(rude := guest("Rude"))
    for name in ["Player 1", "Rude"][: 1 + is_given_back]:
        replace(staff, "player", rude, name)
    page = browser.post("/signup", {"username": "RUDE", "password": PASSWORD}).text
    assert ("moderator removed that name" in page) != is_given_back
    assert Player.objects.get(pk=rude.pk).name == ("RUDE" if is_given_back else "Player 1")


def test_a_case_says_what_has_become_of_its_subject(staff):
    ada, rude = guest(), guest("Rude")
    club = club_of(rude)
    report(ada, rude)
    browser_of(ada).post(f"/report/club/{club.code}")
    browser_of(rude).post("/account/name", {"name": "Kind"})
    Club.objects.update(is_deleted=True)
    page = staff.get("/moderation").text
    assert ("The name is now “<bdi>Kind</bdi>”" in page, page.count("Deleted since")) == (True, 1)
    assert staff.get(f"/moderation/names/club/{club.pk}").status_code == 404


def test_a_download_names_neither_the_reporter_nor_the_staff(staff):
    witness, rude = guest("Witness"), guest("Rude")
    report(witness, rude, "I saw it")
    replace(staff, "player", rude, "Player 1")
    rude.refresh_from_db()
    assert [text for text in ("Witness", witness.public_id, "I saw it", "Mod") if text in download(rude)] == []
    assert json.loads(bans.StaffLog().export(rude)["moderation.json"])["done_to_me"][0]["old_name"] == "Rude"
    assert "I saw it" in download(witness)


def test_reports_and_the_log_follow_a_merge_and_go_with_a_deletion():
    rude, heir, mod, mods_account = guest("Rude"), member("Heir"), guest("Mod"), member("Olga")
    bans.ban_player(rude, mod)
    bans.lift_ban(rude, mod)
    report(guest(), rude)
    merged(rude, heir)
    merged(mod, mods_account)
    assert (log()[0], reports.open_cases()[0][0].people) == (("ban", "Heir", "Olga"), [heir])
    delete_player(mods_account)
    assert log()[0] == ("ban", "Heir", "")
    delete_player(heir)
    assert (log(), Report.objects.exists()) == ([], False)
