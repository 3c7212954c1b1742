"""A club, as a family's host and a member on a phone use it."""

from pathlib import Path

from playwright.sync_api import expect

from tests.support.browser.chromium import PHONE, assert_accessible
from tests.support.browser.table import Table, open_hidden, play_match, set_hidden

CUP = {"name": "Club cup", "variant": "fives", "format": "knockout"}


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()


def test_from_its_making_to_its_standings(open_page):
    ada, bo = open_page(reduced_motion="reduce"), open_page(PHONE, reduced_motion="reduce")
    ada.goto("/")
    press(ada, "Clubs", "link")
    ada.get_by_label("The club’s name").fill("Sunday Bones")
    ada.get_by_label("Your name").fill("Ada")
    press(ada, "Make the club")
    press(ada, "Set the club’s rules", "link")
    ada.locator("#house-rules summary").click()
    ada.get_by_label("Rounds to play").fill("1")
    ada.get_by_label("Tiles in a hand").select_option("5")
    press(ada, "Save the rules")
    expect(ada.locator("#saved-rules")).to_contain_text("house rules")

    bo.goto(ada.get_by_label("Invitation link").input_value())
    bo.get_by_label("Your name").fill("Bo")
    press(bo, "Join the club")
    for page in (ada, bo):
        expect(page.locator("#club-here bdi")).to_have_text(["Ada", "Bo"])
    press(ada, "New table")
    expect(bo.locator("#club-tables")).to_contain_text("1 of 2 seats taken")
    assert bo.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
    assert_accessible(bo)
    press(bo, "Sit with Ada: Draw, house rules")

    tables = [Table(ada), Table(bo, touch=True)]
    for table in tables:
        table.wait_for_deal()
    play_match(tables)
    state = tables[0].state()
    press(bo, "Back to Sunday Bones", "link")
    expect(bo.locator("#leaders-title")).to_have_text("Today")
    press(bo, "Full standings", "link")
    for seat, name in enumerate(["Ada", "Bo"]):
        cells = bo.locator("#players tbody tr", has_text=name).locator(".number:not(.rate)")
        expect(cells).to_have_text([str(int(seat in state["winners"])), "1", str(state["scores"][seat])])
    assert bo.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
    assert_accessible(bo)
    with bo.expect_download() as download:
        bo.get_by_text("Download (CSV)").click()
        bo.locator("#downloads").get_by_role("link", name="Standings").click()
    assert Path(download.value.path()).read_text("utf-8-sig").startswith("Place,Player,Wins,Played,Points\n1,")

    # The home page asks for this once its socket is listening.
    with bo.expect_response(lambda response: response.url.endswith("/lobby")):
        bo.goto("/")
    expect(bo.locator("#my-clubs")).to_contain_text("Sunday Bones")
    press(ada, "Back to Sunday Bones", "link")
    expect(ada.locator("#club-here bdi")).to_have_text(["Ada"])
    press(ada, "New table")
    expect(bo.locator("#invitations")).to_contain_text("Ada has opened a table")


def test_someone_who_is_removed_is_told_so_and_not_that_the_site_is_away(open_page):
    ada, bo = open_page(), open_page(PHONE)
    ada.goto("/clubs")
    ada.get_by_label("The club’s name").fill("Strict Bones")
    ada.get_by_label("Your name").fill("Ada")
    press(ada, "Make the club")
    link = ada.get_by_label("Invitation link").input_value()
    bo.goto(link)
    bo.get_by_label("Your name").fill("Bo")
    press(bo, "Join the club")
    expect(bo.locator("#club-here bdi")).to_have_text(["Ada", "Bo"])
    bo.evaluate("""() => new MutationObserver(() => {
        if (!document.querySelector("#out-of-date").hidden) sessionStorage.setItem("said offline", "yes");
    }).observe(document.body, { attributes: true, subtree: true })""")
    cup_code = Table(ada).api("tournaments", {**CUP, "club": link.rsplit("/", 1)[1]})["code"]
    # These pages are in the background, so they do not hear of the removal by themselves.
    cup, unaware = open_hidden(bo.context, f"/t/{cup_code}"), open_hidden(bo.context, link)
    bo_id = bo.locator("meta[name=player]").get_attribute("content")
    ada.goto(f"{link}/members/{bo_id}/remove")
    ada.locator("main form button").first.click()
    expect(bo.locator("main")).to_contain_text("You were removed from this club.")
    assert bo.evaluate("sessionStorage.getItem('said offline')") is None
    set_hidden(cup, False)
    expect(cup.locator("main")).to_contain_text("You were removed from this club.")
    unaware.locator("[name=wanted]").click()
    expect(unaware.locator("#notices-error")).to_contain_text("You were removed from this club.")


def test_members_pages_stay_true_without_asking_for_anything(open_page):
    ada, bo, cy = pages = [open_page(), open_page(PHONE), open_page()]
    ada.goto("/clubs")
    ada.get_by_label("The club’s name").fill("Live Bones")
    ada.get_by_label("Your name").fill("Ada")
    press(ada, "Make the club")
    link = ada.get_by_label("Invitation link").input_value()
    for page, name in ((bo, "Bo"), (cy, "Cy")):
        page.goto(link)
        page.get_by_label("Your name").fill(name)
        press(page, "Join the club")
    for page, name in zip(pages, ("Ada", "Bo", "Cy"), strict=True):
        expect(page.locator("#club-here bdi")).to_have_text(["Ada", "Bo", "Cy"])
        expect(page.locator("#club-here li:has(small)")).to_have_text([f"{name}you"])
        expect(page.locator("#change-rules")).to_have_count(int(page is ada))
    asked = []
    bo.on("request", lambda request: request.resource_type in ("fetch", "document") and asked.append(request.url))
    table = {"variant": "draw", "club": link.rsplit("/", 1)[1]}
    set_hidden(cy, True)
    expect(bo.locator("#club-here bdi")).to_have_text(["Ada", "Bo"])
    code = Table(ada).api("rooms", table)["code"]
    offers = "#club-tables li > .button"
    expect(ada.locator(offers)).to_have_text(["My seat"])
    expect(bo.locator(offers)).to_have_text(["Sit down"])
    expect(bo.locator("#club-no-tables")).to_be_hidden()
    expect(cy.locator("#invitations")).to_contain_text("Ada has opened a table")
    expect(cy.locator(offers)).to_have_count(0)
    bo.locator(f"#sit-{code}").focus()
    Table(ada).api("rooms", table)
    expect(bo.locator(offers)).to_have_text(["Sit down", "Sit down"])
    expect(bo.locator(f"#sit-{code}")).to_be_focused()
    assert asked == []
    bo.locator(f"#sit-{code}").click()
    expect(ada.locator("#club-here li", has_text="Bo")).to_contain_text("at a table")
    expect(cy.locator(f'#invitations [data-code="{code}"]')).to_have_count(0)
    set_hidden(cy, False)
    expect(cy.locator(offers)).to_have_text(["Sit down", "Watch"])


def test_a_name_is_added_claimed_from_a_phone_and_agreed_to_in_one_tap(open_page):
    ada, gran = open_page(PHONE), open_page(PHONE)
    ada.goto("/clubs")
    ada.get_by_label("The club’s name").fill("Family Bones")
    ada.get_by_label("Your name").fill("Ada")
    press(ada, "Make the club")
    link = ada.get_by_label("Invitation link").input_value()
    press(ada, "Add people with no phone", "link")
    ada.get_by_label("Names, one on each line").fill("Gran\nPop")
    press(ada, "Add to the club")
    expect(ada.locator("#members li", has_text="no phone")).to_have_count(2)
    assert_accessible(ada)
    ada.goto(link)

    gran.goto(link)
    assert_accessible(gran)
    press(gran, "Gran")
    expect(gran.locator("#club-claims")).to_contain_text("You said you are Gran.")
    expect(ada.locator("#club-claims")).to_contain_text("Someone has joined as Gran.")
    assert_accessible(ada)
    press(ada, "Yes, the same person")
    for page in (ada, gran):
        expect(page.locator("#club-claims")).to_be_hidden()
        expect(page.locator("#club-facts")).to_contain_text("3 members")

    press(ada, "Settings", "link")
    press(ada, "Change the order", "link")
    ada.get_by_label("Best average score").check()
    assert_accessible(ada)
    press(ada, "Save the order")
    press(ada, "Settings", "link")
    expect(ada.locator("main")).to_contain_text("Best average score")
