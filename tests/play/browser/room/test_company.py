"""Several people at one table: from the home page to the leaderboard, partners, a family, and chat."""

import re

import pytest
from playwright.sync_api import expect

from games.words.catalog import family_of
from tests.support.browser.chromium import PHONE, launch_for_tests
from tests.support.browser.duel import Duel
from tests.support.browser.table import Table, guest, host, play_match, play_round, play_until

LONG_NAME = "W" * 32
CLIPPED_SEATS = """() => [...document.querySelectorAll(".seat")].filter((seat) => {
    const box = seat.getBoundingClientRect();
    return box.left < 0 || box.right > innerWidth || seat.scrollWidth > seat.clientWidth;
}).length"""


@pytest.fixture(scope="module")
def other_browser(playwright, browser):
    launched = launch_for_tests(playwright)
    yield launched
    launched.close()


def join_by_phone(open_page, table, name):
    """The host's page animates every move, so the others need not."""
    return Table(open_page(PHONE, reduced_motion="reduce"), touch=True).join(table.page.url, name)


@pytest.mark.parametrize(
    ("preset", "board"), [("draw", "Draw"), ("fives_one_round", "Fives"), ("train_6_to_1", "Mexican Train")]
)
def test_two_browsers_go_from_the_home_page_to_the_leaderboard(open_page, other_browser, preset, board):
    names = [f"Ada {preset}", f"Ben {preset}"]
    ada = Table(open_page(reduced_motion="reduce"))
    ada.page.goto("/")
    ada.page.get_by_role("link", name="More options").click()
    ada.page.wait_for_url(re.compile("/new"))
    ada.page.locator("#field-preset").select_option(family_of(preset).key)
    ada.page.get_by_role("combobox", name="Which kind").select_option(preset)
    expect(ada.page.locator("form[aria-busy]")).to_have_count(0)
    if board == "Mexican Train":
        # Two rounds with 28 tiles take the same path as six with 91, in a tenth of the clicks.
        ada.page.locator("#house-rules summary").click()
        ada.page.locator("#field-first_engine").select_option("2")
        expect(ada.page.locator("#house-rules .badge")).to_have_text("1 change")
        ada.page.locator("#field-set").select_option("6")
        expect(ada.page.locator("#house-rules .badge")).to_have_text("2 changes")
    ada.page.get_by_label("Your name").fill(names[0])
    ada.button("Open the table").click()
    link = ada.page.get_by_label("Invitation link", exact=True).input_value()
    ben = Table(open_page(PHONE, other_browser, reduced_motion="reduce"), touch=True).join(link, names[1])
    if board == "Mexican Train":
        ada.button("Start with 2 players").click()
    play_match([ada.wait_for_deal(), ben.wait_for_deal()])

    winners = ada.state()["winners"]
    for seat, table in enumerate([ada, ben]):
        expect(table.page.locator("[data-verdict]")).to_have_attribute("data-verdict", "fair")
        table.press(table.page.get_by_role("link", name="Leaderboard"))
        expect(table.page.get_by_role("heading", name=f"{board}: most wins")).to_be_visible()
        row = table.page.get_by_role("row").filter(has_text=names[seat])
        expect(row.locator(".number")).to_contain_text([str(int(seat in winners)), "1"])


def test_a_rematch_takes_one_click_each_and_keeps_the_series(open_page):
    ada = host(open_page())
    ben = Table(open_page()).join(ada.page.url, "Ben").wait_for_deal()
    first = ada.code
    ben.menu("Resign", "Resign")
    expect(ada.result).to_contain_text("You win!")
    expect(ada.result).to_contain_text("Ben resigned.")
    expect(ada.page.get_by_role("link", name="Replay")).to_have_attribute("href", f"/r/{first}/replay")
    for table, label in [(ada, "Rematch"), (ben, "Accept the rematch")]:
        with table.page.expect_navigation():
            table.button(label).click()
    assert ada.wait_for_deal().code == ben.wait_for_deal().code != first
    ben.menu("Resign", "Resign")
    expect(ben.result).to_contain_text("Ada wins")
    expect(ben.result.locator(".series")).to_have_text("In this series: 2 wins for Ada.")


def test_a_rated_match_shows_the_change_and_cannot_be_called_off(open_page):
    ada, ben = Table(open_page()), Table(open_page())
    for table, name in [(ada, "Rated Ada"), (ben, "Rated Ben")]:
        table.page.goto("/signup")
        table.page.locator("[name=username]").fill(name)
        table.page.locator("[name=password]").fill("six spinners turning")
        with table.page.expect_navigation():
            table.button("Create my account").click()
    url = ada.api("rooms", {"variant": "fives", "turn_seconds": 60})["url"]
    for table in (ada, ben):
        table.page.goto(url)
    ben.button("Join the match").click()
    ben.wait_for_deal().menu()
    expect(ben.button("Resign")).to_be_visible()
    expect(ben.button("Pause or end early")).to_be_hidden()
    for _ in ("asked", "confirmed"):
        ben.button("Resign").click()
    expect(ada.result).to_be_visible()
    winner, loser = ada.state()["players"]
    assert winner["rating_change"] > 0
    expect(ada.result.locator(".rating")).to_have_text(
        [f"{winner['rating']} +{winner['rating_change']}", f"{loser['rating']} −{-loser['rating_change']}"]
    )
    ada.result.get_by_role("link", name="Rated Ben").click()
    expect(ada.page.get_by_role("heading", level=1)).to_contain_text("Rated Ben")


def test_a_guest_with_an_accounts_name_is_marked_at_the_table_and_in_the_result(open_page):
    member = Table(open_page())
    member.page.goto("/signup")
    member.page.locator("[name=username]").fill("Genuine")
    member.page.locator("[name=password]").fill("six spinners turning")
    with member.page.expect_navigation():
        member.button("Create my account").click()
    url = member.api("rooms", {"variant": "fives"})["url"]
    member.page.goto(url)
    Table(open_page()).join(url, "Genuine").wait_for_deal().menu("Resign", "Resign")
    for place in (member.page.locator("#seats"), member.result):
        expect(place.locator('[data-seat="1"]')).to_contain_text("Guest")
        expect(place.locator('[data-seat="0"]')).not_to_contain_text("Guest")


def test_a_match_is_called_off_when_both_agree(server, open_page):
    duel = Duel(server, open_page())
    duel.rival.send("call_off")
    expect(duel.page.locator("#notice")).to_contain_text("Ben asks to call off the match.")
    duel.table.button("No").click()
    expect(duel.page.locator("#notice")).to_be_hidden()
    duel.rival.until(lambda state: state["declined"])
    duel.rival.send("call_off")
    duel.table.button("Agree").click()
    duel.table.press("#confirm-yes")
    expect(duel.table.result).to_contain_text("The match was called off")


def test_four_browsers_choose_partners_and_play_a_round(open_page):
    ada = host(open_page(), "block", seats=4, options={"teams": True, "winner_leads": True})
    ben = Table(open_page()).join(ada.page.url, "Ben")
    ben.page.locator('#chairs [data-seat="2"]').get_by_role("button", name="Sit here").click()
    expect(ada.page.locator('#chairs [data-seat="2"]')).to_contain_text("Ben")
    others = [join_by_phone(open_page, ada, name) for name in ("Cy", "Di")]
    expect(ben.page.locator("#next-step")).to_contain_text("Waiting for Ada to start the match.")
    ada.button("Start").click()
    tables = [table.wait_for_deal() for table in (ada, ben, *others)]
    expect(ada.page.locator('#seats [data-seat="2"]')).to_contain_text("Partner")
    play_round(tables)
    scores = ada.state()["scores"]
    for table in tables:
        ours = table.state()["seat"] % 2
        expect(table.page.locator("#sheet tbody th")).to_have_text([re.compile("^Us"), re.compile("^Them")])
        expect(table.page.locator("#sheet .total")).to_have_text([str(scores[ours]), str(scores[1 - ours])])
        expect(table.page.locator("[data-verdict]")).to_have_attribute("data-verdict", "fair")


def test_the_host_removes_a_stranger_and_starts_with_those_who_came(open_page):
    ada = host(open_page(), "mexican_train", seats=6)
    stranger = Table(open_page()).join(ada.page.url, "Stranger")
    expect(stranger.page.locator("#next-step")).to_have_text("Waiting for Ada to start the match.")
    expect(stranger.page.locator("#chairs li")).to_have_text(
        [re.compile("Ada"), re.compile("You"), "Up to 4 more can join"]
    )
    expect(stranger.page.locator("#chairs")).not_to_contain_text("Guest")
    expect(stranger.page.locator("#invitation h2:visible")).to_have_text("Invite someone")
    ada.button("Remove").click()
    ada.page.locator("#confirm-yes").click()
    expect(stranger.page.locator("#join")).to_be_visible()
    for count in (1, 2):
        ada.page.get_by_text("Add a bot").first.click()
        ada.button("Medium bot").click()
        expect(ada.button("Remove")).to_have_count(count)
    ada.button("Start with 3 players").click()
    expect(ada.wait_for_deal().page.locator(".seat")).to_have_count(3)
    ada.menu("Rules")
    expect(ada.page.locator("#rules .pairs div").filter(has_text="Tiles in a hand")).to_contain_text("16")


def test_three_people_and_five_bots_play_mexican_train_on_phones(open_page):
    ada = host(open_page(PHONE), "mexican_train", touch=True, seats=8, bots=["medium"] * 5)
    ben, cy = (join_by_phone(open_page, ada, name) for name in (LONG_NAME, "Cy"))
    ada.press(ada.button("Start"))
    everyone = [table.wait_for_deal() for table in (ada, ben, cy)]
    assert ada.page.evaluate(CLIPPED_SEATS) == 0
    assert ada.page.locator("[data-table]").bounding_box()["height"] >= 430

    ada.vote("Ask for a bot to replace Cy")
    ben.press(ben.button("Agree"))
    ben.press("#confirm-yes")
    expect(cy.page.locator("#notice")).to_contain_text("A bot is playing your seat.")
    ada.menu("Pause or end early")
    expect(ada.page.locator("#ways-out")).not_to_contain_text("call off")
    ada.press(ada.button("Close"))
    play_until([ada, ben], lambda: 2 in ada.state()["movers"])
    cy.press(cy.button("Take my seat back"))
    expect(ada.page.locator("#move-list")).to_contain_text("Cy is back.")
    play_round(everyone)
    expect(cy.page.locator("#sheet tbody tr")).to_have_count(8)
    expect(cy.page.locator("[data-verdict]")).to_have_attribute("data-verdict", "fair")
    cy.menu("Scores")
    expect(cy.page.locator("#pad .total")).to_have_text([str(score) for score in cy.state()["scores"]])


def test_chat_and_names_stay_text(server, open_page):
    name = "<script>\"'🎲 שלום</script>"
    texts = ["<script>alert(1)</script>", "\"double\" & 'single' %(name)s", "🁫🎉", "مرحبا بالعالم!", "W" * 280]
    duel = Duel(server, open_page(PHONE), rival=name, name=LONG_NAME, touch=True)
    page = duel.page
    for text in texts:
        duel.rival.send("chat", text=text)
    expect(page.locator('[data-panel="chat"]')).to_have_class(re.compile("unread"))
    duel.table.button("Reactions and chat").tap()
    duel.table.button("Good luck!").tap()
    page.get_by_label("Message").fill("<b>hello</b>")
    duel.table.button("Send").tap()
    said = page.locator("#chat-lines li > :last-child")
    expect(said).to_have_text([*texts, "Good luck!", "<b>hello</b>"])
    page.reload()
    duel.table.button("Reactions and chat").tap()
    page.locator("#open-chat").tap()
    expect(said).to_have_text([*texts, "Good luck!", "<b>hello</b>"])
    expect(page.locator(".seat bdi")).to_have_text([LONG_NAME, name])
    assert page.evaluate(CLIPPED_SEATS) == 0
    assert page.locator("#chat-lines").evaluate("list => list.scrollWidth <= list.clientWidth")


def test_a_chat_line_can_be_reported_and_its_author_muted_or_blocked(server, open_page):
    duel = Duel(server, open_page())
    page = duel.page
    duel.rival.send("chat", text="Something rude")

    def remedy(label):
        page.locator("#chat-lines button").click()
        duel.table.button(label).click()

    remedy("Report this message")
    expect(page.locator("#remark")).to_contain_text("Your report is sent")
    remedy("Mute at this table")
    expect(page.locator("#chat-lines")).not_to_contain_text("rude")
    remedy("Unmute")
    expect(page.locator("#chat-lines")).to_contain_text("rude")
    remedy("Block this player")
    expect(page.locator("#remark")).to_have_text("Ben is blocked.")


def test_a_spectator_is_told_that_the_players_cannot_read_them_yet(server, open_page):
    duel = Duel(server, open_page())
    watcher = guest(open_page(), "Cy").page
    watcher.goto(duel.page.url)
    expect(watcher.get_by_text("will see your messages after the match")).to_be_visible()
    expect(duel.page.locator("#chat-unheard")).to_be_hidden()
    duel.rival.send("resign")
    expect(watcher.locator("#chat-unheard")).to_be_hidden()


def test_a_refused_chat_line_is_not_lost(server, open_page):
    page = Duel(server, open_page()).page
    expect(page.locator("#room")).to_have_attribute("data-link", "online")
    page.get_by_label("Message").fill("a\tb")
    page.keyboard.press("Enter")
    expect(page.locator("#remark")).to_contain_text("on one line")
    expect(page.get_by_label("Message")).to_have_value("a\tb")


def test_a_private_link_carries_my_seat_to_another_browser(server, open_page):
    here = Duel(server, open_page()).table
    here.menu("Preferences", "More options", "Move my seat to another device")
    expect(here.page.locator("#seat-url")).to_be_visible()
    there = Table(open_page())
    there.page.goto(here.page.locator("#seat-url").input_value())
    there.page.locator("main button.primary").click()
    assert there.wait_for_deal().tiles() == here.tiles()


def test_a_guest_joins_with_one_click(open_page):
    ada = host(open_page())
    ben = guest(open_page(), "Ben")
    ben.page.goto(ada.page.url)
    expect(ada.page.get_by_role("img", name="1 watching")).to_be_visible()
    ben.button("Join the match").click()
    expect(ben.wait_for_deal().page.locator(".seat bdi")).to_have_text(["Ben", "Ada"])
