"""How many requests lie between an invitation and the hand. They are counted at a proxy, so that none is missed."""

import pytest
from playwright.sync_api import expect

from tests.support.browser.chromium import PHONE
from tests.support.browser.invitation import accept, invitation
from tests.support.browser.table import Table
from tests.support.slow_link import SlowLink
from tests.support.sockets import Client

MOST_REQUESTS = 20
# The page, its socket, the form, the count of other matches and a check of the worker.
MOST_ON_A_SECOND_VISIT = 5


@pytest.mark.parametrize(
    ("variant", "locale"), [("fives", "en"), ("fives", "es"), ("mexican_train", "es"), ("chicken_foot", "es")]
)
def test_a_friend_reaches_their_hand_in_few_requests(open_page, server, variant, locale):
    """The count goes on until the page is quiet, so it takes in what comes just after the hand."""
    page = open_page(PHONE, locale=locale)
    with SlowLink(server.port) as link:
        for name, most in [("Grace", MOST_REQUESTS), (None, MOST_ON_A_SECOND_VISIT)]:
            with invitation(server, variant) as path:
                accept(page, link.url + path, name)
                Table(page).wait_for_deal()
                page.wait_for_load_state("networkidle")
                assert len(link.requests) <= most, "\n".join(link.requests)
                assert name or not [request for request in link.requests if "/static/" in request]
                page.goto("about:blank")
                link.start_afresh()


def test_the_page_after_joining_has_the_hand_without_its_socket(open_page, server):
    page = open_page(PHONE)
    page.route_web_socket("**/ws/v1/rooms/*", lambda socket: None)
    with invitation(server, "fives") as path:
        page.goto(path)
        page.get_by_label("Your name").fill("Grace")
        page.get_by_role("button", name="Join the match").click()
        expect(Table(page).hand).to_have_count(7)


def known_player(open_page, server):
    page = open_page(PHONE)
    with invitation(server, "fives") as path:
        accept(page, path, "Grace")
    return page


def test_a_known_player_gets_the_hand_with_the_answer_to_joining(open_page, server):
    page = known_player(open_page, server)
    page.route_web_socket("**/ws/v1/rooms/*", lambda socket: None)
    with invitation(server, "fives") as path:
        page.goto(path)
        page.evaluate("window.isSamePage = true")
        page.get_by_role("button", name="Join the match").click()
        expect(Table(page).hand).to_have_count(7)
        assert page.evaluate("window.isSamePage")


@pytest.mark.parametrize("joins", [True, False])
def test_only_someone_who_joined_in_place_is_offered_a_club_and_a_recovery_code(open_page, server, joins):
    page, (host, other) = known_player(open_page, server), (server.guest("Ada"), server.guest("Ben"))
    code = server.api("rooms", {"variant": "fives"}, host)["code"]
    page.goto(f"/r/{code}")
    with Client(server, code, host) as ada:
        ada.ready()
        if joins:
            page.get_by_role("button", name="Join the match").click()
        else:
            server.api(f"rooms/{code}/join", {}, other)
            with Client(server, code, other) as ben:
                ben.ready()
                ben.until(lambda state: state["round"])
        ada.until(lambda state: state["round"])
        ada.send("resign")
        expect(page.get_by_role("link", name="Replay and review")).to_be_visible()
    for offer in ("Make this table a club", "Get a recovery code"):
        expect(page.get_by_role("link", name=offer)).to_have_count(int(joins))


def test_a_known_player_who_is_too_late_for_the_seat_is_told_why(open_page, server):
    page = known_player(open_page, server)
    page.route_web_socket("**/ws/v1/rooms/*", lambda socket: None)
    with invitation(server, "fives") as path:
        page.goto(path)
        server.api(f"rooms/{path.removeprefix('/r/')}/join", {}, server.guest("Ben"))
        page.get_by_role("button", name="Join the match").click()
        expect(page.locator("#waiting .notice.error[role=alert]")).to_have_count(1)


@pytest.mark.parametrize("does_arrive", [True, False])
def test_joining_before_the_scripts_have_come_waits_for_them_but_does_not_need_them(open_page, server, does_arrive):
    page, held = open_page(PHONE), []
    page.route("**/room/bundle.js", lambda route: held.append(route), times=1)
    with invitation(server, "fives") as path, page.expect_request("**/join") as joining:
        page.goto(path, wait_until="commit")
        page.get_by_label("Your name").fill("Grace")
        page.get_by_role("button", name="Join the match").click()
        held[0].continue_() if does_arrive else held[0].abort()
        Table(page).wait_for_deal()
    assert ("nonce" in joining.value.post_data_json) == does_arrive
