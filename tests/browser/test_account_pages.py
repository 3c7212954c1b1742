from playwright.sync_api import expect

from tests.support.browsers import assert_accessible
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
    page.wait_for_url(f"{server.url}/")

    page.goto("/account")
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
