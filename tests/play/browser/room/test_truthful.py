"""What the table says has happened, has: unsent moves, going out, a halted match, and a latecomer's rounds."""

import pytest
from playwright.sync_api import expect

from tests.play.browser.room.test_coming_and_going import ask_for_seat
from tests.support.browser.cable import Cable
from tests.support.browser.chromium import PHONE
from tests.support.browser.duel import Duel, my_turn, round_over
from tests.support.browser.table import host, play_round


def lead_on_a_dead_link(server, page):
    cable = Cable(page)
    duel = Duel(server, page, lambda match: my_turn(match) and not match.seq)
    cable.die(for_good=True)
    duel.table.play(duel.match.legal[0])
    expect(page.locator("#detail")).to_have_text("Sending…")
    return duel, cable


def test_an_unsent_move_says_so_outlasts_a_reload_and_is_played_once(server, open_page):
    page = open_page(PHONE)
    duel, cable = lead_on_a_dead_link(server, page)
    tile = duel.match.legal[0]
    page.reload()
    expect(page.locator("#headline")).to_have_text("Not sent yet")
    expect(page.locator(f'[data-table] [data-tile="{tile}"]')).to_be_visible()
    expect(page.locator("#move-list li")).to_have_count(0)
    assert duel.table.state()["moves"] == []

    cable.mend()
    page.reload()
    expect(page.locator("#detail")).to_have_text(f"You led {tile}.")
    duel.expect_move(tile)
    page.reload()
    duel.table.wait_for_deal()
    expect(page.locator("#detail")).to_have_text(f"You led {tile}.")
    assert (duel.table.state()["moves"], page.locator("#remark").text_content()) == ([tile], "")


def test_an_unsent_move_that_no_longer_stands_is_taken_back_and_owned_up_to(server, open_page):
    page = open_page()
    duel, cable = lead_on_a_dead_link(server, page)
    duel.rival.send("resign")
    duel.rival.until(lambda state: state["phase"] == "finished")
    cable.mend()
    page.reload()
    expect(page.locator("#remark")).to_have_text("Your move came too late, and was taken back.")
    expect(duel.table.laid).to_have_count(0)


@pytest.mark.parametrize(("to_go", "seed"), [(2, 2046), (3, 964)], ids=["one too many", "exactly"])
def test_fives_and_threes_counts_the_point_for_going_out(server, open_page, to_go, seed):
    def goes_out_on_six(match):
        played = match.rounds[-1]
        is_out = round_over(match) and not played.position.hands[0] and played.position.table.worth == 6
        return is_out and match.scores[0] == {2: 4, 3: 6}[to_go] and played.points[-1] == {2: 0, 3: 2}[to_go]

    page = open_page(PHONE, reduced_motion="reduce")
    duel = Duel(server, page, goes_out_on_six, "fives_threes", seed=seed, options={"hand": 3, "target": 6}).advance()
    expect(page.locator(".to-go").first).to_have_text("2 to go" if to_go == 2 else "0 to go")
    expect(duel.table.sheet).to_contain_text("with the point for going out" if to_go == 2 else "Going out +1")
    expect(page.locator("#earned")).to_have_count(0)


def test_an_adjourned_table_says_that_it_is_adjourned(server, open_page):
    duel = Duel(server, open_page(), lambda match: my_turn(match) and not match.seq)
    duel.rival.send("adjourn")
    duel.table.vote("Ask to pause the match")
    expect(duel.page.locator("#headline")).to_have_text("Paused")
    for target in (duel.table.hand.first, duel.page.locator("#boneyard")):
        duel.page.locator("#remark").evaluate("remark => remark.replaceChildren()")
        target.click()
        expect(duel.page.locator("#remark")).to_have_text("The match is paused. Resume it to play on.")


def test_a_latecomer_is_told_whose_score_they_inherit_and_is_not_credited_with_its_round(open_page):
    options = {"rounds": 2, "hand": 3}
    ada = host(open_page(reduced_motion="reduce"), "block", seed=2, bots=["medium"], options=options).wait_for_deal()
    ben = ask_for_seat(open_page(PHONE, reduced_motion="reduce"), ada.page.url, "Ben")
    ada.press(ada.button("Give them a seat"))
    play_round([ada])
    state = ada.state()
    score = state["scores"][1]
    assert score > 0
    assert [player["joined_after"] for player in state["players"]] == [0, 1]
    assert [player["earlier_face"] for player in state["players"]] == [None, 14]
    inherited = f"A bot played this round. You take over its seat and its score of {score}."
    expect(ben.sheet.get_by_text(inherited)).to_be_in_viewport(ratio=1)
    expect(ada.sheet).to_contain_text(f"Ben takes over the bot’s seat and its score of {score}.")
    for table in (ada, ben):
        expect(table.sheet.locator('[data-seat="1"] th')).to_have_text("Bot")
        expect(table.sheet).to_contain_text(f"+{score} to Bot")
    expect(ben.page.locator("#move-list")).to_contain_text("Bot played")
    expect(ben.page.locator("#move-list")).not_to_contain_text("You")

    for table in (ada, ben):
        table.go_on()
    expect(ben.page.locator("#progress")).to_contain_text("Round 2")
    ben.menu("Scores")
    expect(ben.page.locator("#pad-table td").nth(1)).to_have_text(f"{score} bot")
    ben.press(ben.button("Sheet of round 1"))
    expect(ben.page.locator("#earlier-body")).to_contain_text(f"+{score} to Bot")

    ada.menu("Resign", "Resign")
    expect(ada.result).to_contain_text("Ben wins")
    expect(ada.result).to_contain_text(f"Bot went out for {score} points.")
    ada.page.goto(f"/r/{ada.code}/replay#1.{len(state['moves'])}")
    expect(ada.page.locator("#caption")).to_contain_text("Bot went out")
