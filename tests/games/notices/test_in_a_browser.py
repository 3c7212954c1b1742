"""The service worker, and being offered, shown and spared notifications."""

import json
import re
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.support.browser.chromium import PHONE, assert_accessible
from tests.support.browser.duel import Duel, my_turn
from tests.support.browser.notified import Notified, wait_for_worker
from tests.support.browser.table import Table, host, set_hidden
from tests.support.server import Server
from tests.support.sockets import Client
from tests.support.stand_ins.mail_server import MailServer
from tests.support.stand_ins.push_service import PushService, encoded
from tests.support.visitors import PASSWORD
from tests.support.waiting import wait_until

DAY = 24 * 60 * 60


@pytest.fixture(scope="module")
def browser(whole_chromium):
    return whole_chromium


@pytest.fixture(scope="module")
def service():
    with PushService() as running:
        yield running


@pytest.fixture(scope="module")
def mail_server(tmp_path_factory):
    with MailServer(tmp_path_factory.mktemp("mail")) as running:
        yield running


@pytest.fixture(scope="module")
def server(tmp_path_factory, head_start, service, mail_server):
    folder = head_start(tmp_path_factory.mktemp("notifying"))
    mail = {"DOMINOES_SMTP_URL": mail_server.url, "SSL_CERT_FILE": mail_server.authority_file}
    with Server(folder, DOMINOES_PUSH_ORIGINS=service.origin, TEST_CHEAP_PASSWORDS="on", **mail) as running:
        yield running
    assert "Traceback" not in running.log, running.log


@pytest.fixture
def phone(open_page, server, service):
    return Notified(open_page(PHONE), server, service)


def subscriber(phone):
    """The name and language under which the site has this browser, or None."""
    query = """SELECT name, device.language FROM games_pushsubscription device
        JOIN games_player player ON player.id = player_id WHERE endpoint = ?"""
    with closing(sqlite3.connect(phone.server.data_dir / "dominoes.sqlite3")) as database:
        return database.execute(query, [phone.device.endpoint]).fetchone()


def turn_on(table):
    table.menu("Preferences")
    table.page.get_by_label("Notify me on this device").check()
    table.page.wait_for_function("() => JSON.parse(localStorage.preferences ?? '{}').subscribedAs")
    table.page.keyboard.press("Escape")


def hide(duel):
    """And wait until the server knows, since it answers a socket's messages in order."""
    set_hidden(duel.page, True)
    duel.page.locator("#chat .reactions button").first.dispatch_event("click")
    while not duel.rival.next("chat")["lines"]:
        pass


def at_rivals_turn(server, page, **room):
    """Just after a move of the page's."""
    duel = Duel(server, page, lambda match: not my_turn(match) and 0 in match.rounds[-1].movers, **room)
    return duel.advance()


def test_a_host_says_yes_leaves_and_is_called_back_to_the_table(server, phone):
    page, table = phone.page, host(phone.page)
    url, offer = page.url, page.locator("#notify-offer")
    expect(offer).to_contain_text("Get a notification when someone sits down?")
    assert_accessible(page)
    assert not phone.was_asked
    table.button("Notify me").click()
    expect(offer).to_contain_text("Notifications are on.")
    code = table.code
    page.goto("/rules")
    server.api(f"rooms/{code}/join", {}, server.guest("Ben"))
    phone.receive()
    phone.expect("Ben has sat down")
    assert phone.click() == ["open", url]
    phone.expect()


def test_a_hidden_table_shows_one_notification_for_a_turn_and_clears_it_when_seen(server, phone):
    duel = at_rivals_turn(server, phone.page)
    turn_on(duel.table)
    hide(duel)
    duel.advance(my_turn)
    phone.receive()
    phone.expect("Your turn")
    assert duel.page.title().startswith("● Your turn")
    assert not duel.page.evaluate("globalThis.hasShownOneItself")
    set_hidden(duel.page, False)
    phone.expect()
    phone.push(json.dumps(phone.device.messages[0]))
    phone.expect("Your turn")
    assert phone.click() == ["focus", duel.page.url]


def test_with_no_push_service_an_open_table_still_notifies_and_says_so(server, phone):
    duel = at_rivals_turn(server, phone.page)
    duel.page.evaluate("localStorage.setItem('stand-in is away', 'yes')")
    duel.table.menu("Preferences")
    duel.page.get_by_label("Notify me on this device").check()
    expect(duel.page.locator("#notify-caveat")).to_have_text("For now, you are notified only while the table is open.")
    set_hidden(duel.page, True)
    duel.advance(my_turn)
    duel.page.wait_for_function("() => globalThis.hasShownOneItself")
    phone.expect("Your turn")
    duel.page.reload()
    phone.expect()


def test_a_rooms_later_message_replaces_its_earlier_whichever_arrives_first(phone):
    host(phone.page)
    for title, room, at in [("Old", 1, 1), ("Elsewhere", 2, 2), ("New", 1, 4), ("Overtaken", 1, 3)]:
        phone.push(json.dumps({"title": title, "tag": f"room {room}", "url": f"/r/{room}", "at": at}))
    phone.push("not JSON")
    phone.expect("Dominoes", "Elsewhere", "New")


def test_a_click_never_leaves_the_site(server, phone):
    host(phone.page)
    phone.push(json.dumps({"title": "Hello", "url": "https://another-name.example/r/ABC"}))
    phone.expect("Hello")
    assert phone.click() == ["open", f"{server.url}/r/ABC"]


def test_a_slow_match_offers_after_my_move_and_a_no_is_final(server, phone):
    page, notice = phone.page, phone.page.locator("#notice")
    duel = at_rivals_turn(server, page, turn_seconds=DAY)
    expect(notice).to_contain_text("Get a notification when it is your turn?")
    assert_accessible(page)
    duel.table.button("No, thanks").click()
    expect(notice).to_be_empty()
    host(page)
    page.wait_for_load_state("networkidle")
    assert (page.locator("#notify-offer").count(), phone.was_asked) == (0, False)


@pytest.mark.parametrize("turn_seconds", [None, 60])
def test_nothing_is_offered_between_people_who_are_playing_now(server, phone, turn_seconds):
    at_rivals_turn(server, phone.page, turn_seconds=turn_seconds)
    expect(phone.page.locator("#notice")).to_be_empty()


def test_an_offer_that_is_passed_over_three_times_stops(phone):
    for _table in range(3):
        expect(host(phone.page).button("Notify me")).to_be_visible()
    host(phone.page).page.wait_for_selector("#notify-offer[hidden]", state="attached")


def test_an_iphone_is_told_of_the_home_screen(open_page):
    page = open_page(PHONE)
    page.add_init_script("delete globalThis.Notification; navigator.standalone = false")
    host(page)
    expect(page.locator("#notify-offer")).to_contain_text("Add to Home Screen")
    page.goto("/account")
    expect(page.get_by_label("Notify me on this device")).to_be_disabled()
    expect(page.locator("#notify-caveat")).to_contain_text("Add to Home Screen")


def test_plain_http_offers_nothing_and_says_why(open_page):
    page = open_page(PHONE)
    page.add_init_script("delete Navigator.prototype.serviceWorker")
    page.add_init_script("Object.defineProperty(globalThis, 'isSecureContext', { value: false })")
    table = host(page)
    page.wait_for_selector("#notify-offer[hidden]", state="attached")
    table.menu("Preferences")
    expect(page.locator("#notify-caveat")).to_contain_text("need a secure (https) address")


def test_the_subscription_follows_the_language_and_the_key(server, phone):
    """Nothing is pushed here, since a new language replaces the worker at a moment of the browser's choosing."""
    page = phone.page
    turn_on(host(page))
    assert subscriber(phone) == ("Ada", "en")
    page.evaluate("localStorage.setItem('stand-in key', '[4, 0]')")
    phone.context.add_cookies([{"name": "django_language", "value": "es", "url": server.url}])
    page.goto("/signup")
    wait_until(lambda: subscriber(phone) == ("Ada", "es"))
    key = page.evaluate("JSON.parse(localStorage.getItem('stand-in key'))")
    assert encoded(bytes(key)) == phone.device.server_key


def test_the_subscription_follows_the_login_until_it_is_turned_off(server, phone):
    page = phone.page
    turn_on(host(page))
    assert subscriber(phone) == ("Ada", "en")
    page.goto("/signup")

    def enter():
        page.locator("[name=username]").fill("Notified")
        page.locator("[name=password]").fill(PASSWORD)
        with page.expect_navigation():
            page.keyboard.press("Enter")
        wait_until(lambda: subscriber(phone) == ("Notified", "en"))

    enter()
    phone.push(json.dumps({"title": "Private", "url": "/r/ABC"}))
    phone.expect("Private")
    page.goto("/logout")
    page.locator("main button").click()
    phone.expect()
    assert subscriber(phone) is None
    page.goto("/login")
    enter()
    page.goto("/account")
    expect(box := page.get_by_label("Notify me on this device")).to_be_checked()
    box.uncheck()
    wait_until(lambda: subscriber(phone) is None)


def stored(server, statement):
    with closing(sqlite3.connect(server.data_dir / "dominoes.sqlite3", isolation_level=None)) as database:
        return database.execute(statement).fetchall()


def sign_up(page, name):
    page.goto("/signup")
    page.locator("[name=username]").fill(name)
    page.locator("[name=password]").fill(PASSWORD)
    with page.expect_navigation():
        page.keyboard.press("Enter")


def test_push_comes_back_after_a_reset_or_a_410_or_the_box_says_that_it_has_not(server, mail_server, phone):
    page = phone.page
    turn_on(host(page))
    sign_up(page, "Forgetful")
    wait_until(lambda: subscriber(phone) == ("Forgetful", "en"))
    stored(server, "UPDATE games_player SET email = 'f@example.org' WHERE name = 'Forgetful'")
    page.goto("/reset")
    page.locator("[name=email]").fill("f@example.org")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    page.goto(re.search(r"/reset/\S+", mail_server.next_mail().get_content())[0])
    page.locator("[type=password]").first.fill(PASSWORD + "2")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    wait_until(lambda: subscriber(phone) == ("Forgetful", "en"))

    table = Table(page)
    page.goto("/account")
    page.wait_for_load_state("networkidle")

    def get_a_410():
        phone.device.answers.append(410)
        code = table.api("rooms", {"variant": "fives"})["code"]
        server.api(f"rooms/{code}/join", {}, server.guest("Ben"))
        wait_until(lambda: subscriber(phone) is None)

    get_a_410()
    page.evaluate("localStorage.removeItem('stand-in has ended one')")
    set_hidden(page, False)
    wait_until(lambda: subscriber(phone) == ("Forgetful", "en"))
    assert page.evaluate("localStorage.getItem('stand-in has ended one')"), "the dead address was sent again"
    expect(page.locator("#notify-caveat")).to_be_hidden()

    get_a_410()
    page.evaluate("localStorage.setItem('stand-in is away', 'yes')")
    page.reload()
    expect(page.locator("#notify-caveat")).to_have_text("For now, you are notified only while the table is open.")


def test_a_turn_that_began_at_the_open_table_is_emailed_after_leaving_it_and_the_end_is_told(
    server, mail_server, open_page
):
    page = open_page(PHONE)
    sign_up(page, "Mailed")
    stored(server, "UPDATE games_player SET email = 'm@example.org', wants_turn_emails = 1 WHERE name = 'Mailed'")
    table = Table(page)
    code, token = table.api("rooms", {"variant": "fives", "turn_seconds": DAY})["code"], server.guest("Ben")
    page.goto(f"/r/{code}")
    server.api(f"rooms/{code}/join", {}, token)
    with Client(server, code, token) as ben:
        ben.until(lambda state: state["players"][0]["ready"])
        ben.ready()
        ben.until(lambda state: state["round"])
        while ben.state["turn"] == 1:
            ben.move()
        table.wait_for_deal()
        waiting = "SELECT id FROM games_outboxentry WHERE kind = 'turn email'"
        assert not stored(server, waiting)
        page.goto("/rules")
        wait_until(lambda: stored(server, waiting))
        # As if five minutes had passed. A new entry has the outbox read at once.
        stored(server, "UPDATE games_outboxentry SET due_at = 0 WHERE kind = 'turn email'")
        page.goto("/reset")
        page.locator("[name=email]").fill("nobody@example.org")
        with page.expect_navigation():
            page.keyboard.press("Enter")
        assert mail_server.next_mail()["Subject"] == "Your turn in Fives"

        ben.send("resign")
        expect(page.locator(".invitation")).to_contain_text("You won your match")
    assert_accessible(page)
    page.get_by_role("link", name="See the result").click()
    expect(table.result).to_be_visible()
    unread = f"SELECT 1 FROM games_roomnews JOIN games_room room ON room.id = room_id WHERE code = '{code}'"
    wait_until(lambda: page.evaluate("true") and not stored(server, unread))
    expect(page.locator(".invitation")).to_have_count(0)


def test_with_the_site_down_a_table_is_a_plain_page_that_comes_back_by_itself(open_page, start_server):
    site = start_server()
    page = open_page(PHONE, base_url=site.url, locale="es")
    table = host(page, bots=["easy"]).wait_for_deal()
    wait_for_worker(page)
    page.reload()
    table.wait_for_deal()
    site.stop()
    page.reload()
    expect(page.locator("h1")).to_have_text("Sin conexión")
    assert page.evaluate("caches.keys()") == []
    assert_accessible(page)
    site.start()
    table.wait_for_deal()
