"""The owner's page: who may use it, the site's name, contact and notice, and stuck rooms."""

import pytest
from django.core import mail
from django.db import connection
from django.test import Client, RequestFactory
from django.test.utils import CaptureQueriesContext

from dominoes_site.accounts.services import emails
from dominoes_site.server.handler import busy_response
from games.models import Room, SiteDetails, StuckRoom
from games.queries import site
from games.storage import deadlines
from tests.support.tables import guest, member, seated, started
from tests.support.visitors import browser_of
from tests.support.waiting import wait_until

NAME = "Tom & <Jerry> 100%"
ESCAPED = "Tom &amp; &lt;Jerry&gt; 100%"


@pytest.mark.parametrize("path", ["", "/site/details", "/site/notice", "/mail/test", "/rooms/retry"])
def test_only_an_owner_may(client, staff, path):
    for visitor, status in ((client, 302), (staff, 403), (browser_of(guest()), 403)):
        response = visitor.post(f"/owner{path}", {"name": "Mine", "notice": "Mine"}) if path else visitor.get("/owner")
        assert response.status_code == status
    assert not SiteDetails.objects.exists()


def test_the_name_is_wherever_the_site_names_itself(owner, client):
    def busy_page():
        return busy_response(RequestFactory().get("/", headers={"Accept": "text/html"})).text

    assert 'href="/owner"' in owner.get("/").text
    assert ESCAPED not in client.get("/service-worker.js").text + busy_page()
    owner.post("/owner/site/details", {"name": f" {NAME} "})
    room = seated([guest()], seats=2)
    for path in ("/", "/rules/fair-deals", "/nowhere", f"/r/{room.code}", "/service-worker.js"):
        assert ESCAPED in client.get(path).text.partition("<title>")[2].partition("</title>")[0], path
    assert f"{ESCAPED}</a>" in busy_page()
    assert f"{ESCAPED} admin" in owner.get("/admin/").text
    assert client.get("/manifest.webmanifest").json()["name"] == site.stored_name().title == NAME
    member("Ada", "double six 66", email="ada@example.org")
    emails.reset_email.carry_out("ada@example.org", "en")
    assert (mail.outbox[0].subject, f"the {NAME} account" in mail.outbox[0].body) == (
        f"Reset your {NAME} password",
        True,
    )
    owner.post("/owner/site/details", {"name": ""})
    assert client.get("/manifest.webmanifest", headers={"Accept-Language": "es"}).json()["name"] == "Dominó"


def test_no_page_asks_the_database_for_them(owner, client):
    owner.post("/owner/site/details", {"name": "Bones"})
    owner.post("/owner/site/notice", {"notice": "Back at six"})
    with CaptureQueriesContext(connection) as queries:
        assert all("Back at six" in client.get(path).text for path in ("/rules/fives", "/notice"))
    assert queries.captured_queries == []


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("olga@example.org", "mailto:olga@example.org"),
        ("mailto:a?b@example.org", "mailto:a%3Fb@example.org"),
        ("example.org/@olga", "https://example.org/@olga"),
        ("http://example.org", "http://example.org"),
        ("", ""),
    ],
)
def test_a_contact_is_an_email_or_a_web_address(owner, typed, url):
    assert owner.post("/owner/site/details", {"contact": typed}).status_code == 302
    assert site.details().contact_url == url


@pytest.mark.parametrize(
    ("field", "typed", "complaint"),
    [
        ("contact", "javascript://example.org/%0aalert(1)", "not an email"),
        ("contact", "call me", "not an email"),
        ("contact", "example.org/" + "a" * 188, "at most 200"),
        ("name", "W" * 31, "at most 30"),
        ("name", "a\u202eb", "on one line"),
        ("name", "\u200b", "no visible letters"),
    ],
)
def test_what_is_wrong_is_said_and_nothing_is_saved(owner, field, typed, complaint):
    page = owner.post("/owner/site/details", {"name": "Bones", field: typed}).text
    assert (complaint in page, typed in page, SiteDetails.objects.exists()) == (True, True, False)


def test_a_closed_notice_stays_closed_until_one_is_put_up_again(owner, client, fake_clock):
    owner.post("/owner/site/notice", {"notice": "<b>Restart\r\nat six"})
    assert "&lt;b&gt;Restart at six" in client.get("/").text
    client.cookies["notice_closed"] = str(fake_clock.now)
    owner.post("/owner/site/details", {"name": "Bones"})
    assert "Restart" not in client.get("/").text
    fake_clock.advance(60)
    owner.post("/owner/site/notice", {"notice": "<b>Restart at six"})
    assert "Restart" in client.get("/").text
    owner.post("/owner/site/notice", {"notice": "<b>Restart at six", "take_down": ""})
    assert "notice.js" not in Client().get("/").text


def test_the_notice_is_at_a_waiting_table_but_not_at_one_in_play(owner, client):
    owner.post("/owner/site/notice", {"notice": "Back at six"})
    waiting, in_play = seated([guest()], seats=2), started([guest(), guest("Bo")])
    puzzle = client.get("/puzzles/next", follow=True)
    pages = [client.get(f"/r/{waiting.code}"), client.get(f"/r/{in_play.code}"), puzzle]
    assert [(page.status_code, "site-notice" in page.text) for page in pages] == [(200, True), *[(200, False)] * 2]


def test_every_process_soon_has_a_change(start_cluster):
    one, other = start_cluster()
    one.shell("from games.queries import site; site.change(name='Bones', notice='Back at six')")
    for server in (one, other):
        wait_until(lambda server=server: "Back at six" in server.request("GET", "/")[1], what="the notice")
        assert server.request("GET", "/nowhere")[1].count("Bones") > 1


def test_a_stuck_room_is_shown_with_its_error_and_tried_again(owner, fake_clock):
    assert "Stuck tables" not in owner.get("/owner").text
    room = seated([guest()], seats=2)
    Room.objects.update(deadline=1)
    StuckRoom.objects.create(pk=room.id, deadline=1, attempts=6, retry_at=None, failure="KeyError: <game>")
    page = owner.get("/owner").text
    assert [text for text in (room.code, "KeyError: &lt;game&gt;", "set aside") if text not in page] == []
    assert deadlines.upcoming(fake_clock.now, fake_clock.now) == []
    owner.post("/owner/rooms/retry")
    assert deadlines.upcoming(fake_clock.now, fake_clock.now) == [(room.id, 1)]
