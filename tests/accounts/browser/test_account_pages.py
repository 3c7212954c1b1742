from playwright.sync_api import expect

from tests.support.browser.chromium import assert_accessible
from tests.support.browser.table import Table
from tests.support.visitors import PASSWORD

NARROW = {"viewport": {"width": 320, "height": 640}}


def check(page, heading):
    expect(page.get_by_role("heading", level=1)).to_have_text(heading)
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url


def press(page, name, role="button"):
    page.get_by_role("main").get_by_role(role, name=name, exact=True).click()


def test_from_a_seat_link_to_a_deleted_account(open_page, server):
    token, name = server.guest("W" * 32), "<b>" + "0d" * 14
    code = server.api("rooms", {"variant": "fives"}, token)["code"]
    page = open_page(NARROW)
    page.goto(server.api(f"rooms/{code}/seat-link", {}, token)["url"])
    check(page, "Carry on here")
    press(page, "Bring my seat here")
    page.wait_for_url(f"**/r/{code}")

    page.goto("/account")
    check(page, "Account")
    press(page, "Sign up", "link")
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password").fill("short")
    press(page, "Create my account")
    expect(page.get_by_role("alert")).to_contain_text("too short")
    check(page, "Sign up")
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Create my account")
    page.wait_for_url(f"{server.url}/account")

    page.get_by_text("More", exact=True).click()
    page.get_by_label("Name of the new token").fill("W" * 32)
    press(page, "Make a token")
    state = server.api(f"rooms/{code}", token=page.locator("[data-token]").inner_text())
    assert (state["seat"], state["players"][0]["name"]) == (0, name)
    check(page, "Account")
    press(page, "Read about the API", "link")
    check(page, "The API")

    page.goto("/logout")
    press(page, "Log out")
    page.wait_for_url(f"{server.url}/")
    page.goto("/account/delete")
    page.get_by_label("Name").fill(name.upper())
    page.get_by_label("Password").fill("wrong")
    press(page, "Log in")
    expect(page.get_by_role("alert")).to_contain_text("do not match")
    check(page, "Log in")
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Log in")
    check(page, "Delete my account")
    page.get_by_label("Current password").fill(PASSWORD)
    press(page, "Delete my account for good")
    expect(page.get_by_text("Your account is deleted.")).to_be_visible()


def sign_up(page, name):
    page.goto("/signup")
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Create my account")
    expect(page.get_by_text("Your account is ready.")).to_be_visible()


def test_reloading_makes_no_token_and_revoking_asks(open_page):
    page = open_page(NARROW)
    sign_up(page, "Token maker")
    page.goto("/account")
    page.get_by_text("More", exact=True).click()
    page.get_by_label("Name of the new token").fill("My bot")
    press(page, "Make a token")
    expect(page.locator("[data-token]")).to_be_in_viewport()
    page.wait_for_url("**/account#tokens")
    assert page.reload().request.method == "GET"
    expect(page.get_by_text("My bot")).to_have_count(1)
    press(page, "Revoke", "link")
    check(page, "Revoke this token?")
    press(page, "Revoke")
    expect(page.get_by_text("The token is revoked.")).to_be_visible()


def test_a_forms_error_is_on_the_screen(open_page):
    page = open_page({"viewport": {"width": 568, "height": 260}})

    def refused(path, button, complaint, fields):
        page.goto(path)
        if path == "/account":
            page.get_by_text("More", exact=True).click()
        for label, text in fields.items():
            page.get_by_label(label).fill(text)
        press(page, button)
        expect(page.get_by_role("alert").filter(has_text=complaint)).to_be_in_viewport(ratio=0.99)

    refused("/login", "Log in", "do not match", {"Name": "Nobody", "Password": "wrong"})
    refused("/signup", "Create my account", "too short", {"Name": "Somebody", "Password": "xq"})
    refused("/", "Invite a friend", "name is reserved", {"Your name": "Easy bot"})
    refused("/", "Go", "no table", {"Have a code?": "BBBBBB"})
    refused("/new", "Open the table", "give a name", {})
    sign_up(page, "Form filler")
    refused("/account", "Make a token", "at most 32", {"Name of the new token": "W" * 33})
    refused("/account/delete", "Delete my account for good", "not your current", {"Current password": "wrong"})


def test_a_guest_is_asked_before_a_seat_is_left_behind(open_page, server):
    laptop, phone = open_page(), open_page(NARROW)
    name = "Two browsers"
    sign_up(laptop, name)
    press(laptop, "Invite a friend")
    laptop.wait_for_url("**/r/*")
    phone.goto(laptop.url)
    phone.get_by_label("Your name").fill("W" * 32)
    phone.get_by_role("button", name="Join the match").click()
    Table(phone).wait_for_deal()

    phone.goto("/history")
    phone.locator("details.menu summary").click()
    phone.get_by_role("link", name="Log in").click()
    check(phone, "Log in")
    phone.get_by_label("Name").fill(name)
    phone.get_by_label("Password").fill(PASSWORD)
    press(phone, "Log in")
    expect(phone.locator(".held.warning")).to_contain_text(f"Draw with {name}. You both have a seat there")
    check(phone, f"Is {'W' * 32} you?")
    press(phone, "Yes, that’s me")
    expect(phone).to_have_url(f"{server.url}/history")
    expect(phone.locator("details.menu summary")).to_have_text(name)
