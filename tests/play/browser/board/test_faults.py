"""Faults that other dominoes games have shipped."""

from playwright.sync_api import expect

from games.engine.tiles import DOUBLES
from tests.support.browser.duel import Duel, my_turn, places_for, round_over
from tests.support.browser.table import Table
from tests.support.sockets import Client

SHORT = {"rounds": 1, "hand": 3}


def i_went_out(match):
    return round_over(match) and not match.rounds[-1].position.hands[0]


def test_the_winning_tile_leaves_an_empty_hand_and_a_sheet(server, open_page):
    duel = Duel(server, open_page(), i_went_out, "draw", options=SHORT).advance()
    expect(duel.table.sheet).to_contain_text("You went out")
    expect(duel.table.hand).to_have_count(0)
    duel.page.reload()
    expect(duel.table.sheet).to_contain_text("You went out")


def test_the_lead_does_not_ask_for_an_end(server, open_page):
    duel = Duel(server, open_page(), lambda match: my_turn(match) and not match.seq, options={"lead": "lot"}, seed=2)
    duel.table.menu("Preferences", "More options")
    duel.page.get_by_label("Play with one tap").uncheck()
    duel.page.keyboard.press("Escape")
    tile = next(tile for tile in duel.match.legal if tile not in DOUBLES)
    duel.table.tile(tile).click()
    duel.expect_move(tile)
    expect(duel.table.places).to_have_count(0)


def test_draw_and_pass_are_enabled_only_when_nothing_fits(server, open_page):
    duel = Duel(
        server, open_page(), lambda match: my_turn(match) and match.legal == ("pass",) and match.seq > 4, seed=5
    )
    while duel.advance(my_turn).match.legal != ("pass",):
        expect(duel.page.locator("#draw")).to_be_enabled(enabled=duel.match.legal == ("draw",))
        expect(duel.page.locator("#pass")).to_be_disabled()
        duel.play()
    expect(duel.page.locator("#pass")).to_be_enabled()
    expect(duel.page.locator("#draw")).to_be_disabled()


def test_30_on_the_table_and_2_pips_left_is_30(server, open_page):
    def is_wanted(match):
        return (
            i_went_out(match) and match.scores[0] == 30 and match.rounds[-1].position.hands[1] in [("2-0",), ("1-1",)]
        )

    duel = Duel(server, open_page(), is_wanted, seed=276).advance()
    expect(duel.page.locator('#sheet [data-seat="0"] .points')).to_have_text("+30")
    expect(duel.page.locator('#sheet [data-seat="0"] .breakdown')).to_have_text("30 during play")
    expect(duel.page.locator('#sheet [data-seat="0"] .total')).to_have_text("30")
    expect(duel.page.locator('#sheet [data-seat="1"] .pips-left')).to_have_text("2 pips")
    expect(duel.page.locator('#seats [data-seat="0"] .score')).to_have_text("30")


def test_a_spinner_keeps_its_tips_after_a_reload(server, open_page):
    def tip_move(match):
        tips = {end.tile for end in match.rounds[-1].position.table.ends if not end.sides}
        moves = (move.partition("@") for move in match.legal)
        return next(((tile, on) for tile, _, on in moves if on in tips and len(places_for(match, tile)) > 1), None)

    duel = Duel(server, open_page(), lambda match: my_turn(match) and tip_move(match), "draw", seed=1).advance()
    tile, spinner = tip_move(duel.match)
    duel.page.reload()
    duel.table.wait_for_deal().tile(tile).click()
    expect(duel.table.places).to_have_count(len(places_for(duel.match, tile)))
    duel.play(f"{tile}@{spinner}")


def test_a_new_round_shows_nothing_of_the_last(server, open_page):
    duel = Duel(server, open_page(), round_over, options={"rounds": 2, "hand": 3}).advance()
    duel.table.go_on()
    duel.rival.ready()
    expect(duel.page.locator("#progress")).to_contain_text("Round 2 of 2")
    assert_fresh_table(duel.table)


def test_a_rematch_shows_nothing_of_the_last_match(server, open_page):
    duel = Duel(server, open_page(), round_over, options=SHORT).advance()
    with duel.page.expect_navigation():
        duel.table.button("Rematch").click()
    server.api(f"rooms/{duel.table.code}/join", {}, duel.rival.token)
    with Client(server, duel.table.code, duel.rival.token) as rival:
        rival.ready()
        assert_fresh_table(duel.table.wait_for_deal())
    expect(duel.page.locator("#seats .score")).to_have_text(["0", "0"])


def assert_fresh_table(table):
    expect(table.sheet).to_be_hidden()
    expect(table.laid).to_have_count(0)
    expect(table.page.locator("#move-list li")).to_have_count(0)
    expect(table.page.locator("#sum")).to_have_text("0")
    assert sorted(table.tiles()) == sorted(table.state()["hand"])


def test_closing_the_first_of_two_tabs_leaves_me_seated_once_and_online(server, open_page):
    duel = Duel(server, open_page()).advance()
    second = Table(duel.page.context.new_page())
    second.page.goto(duel.page.url)
    second.wait_for_deal()
    duel.page.close()
    duel.page, duel.table = second.page, second
    duel.play()
    with Client(server, second.code, social=True) as watcher:
        assert watcher.next("presence")["online"] == [0, 1]
        assert [player["name"] for player in watcher.state["players"]] == ["Ada", "Ben"]
    expect(second.page.locator("#seats [data-online]")).to_have_count(2)
    duel.rival.close()
    expect(second.page.get_by_role("img", name="Not connected")).to_have_count(1)
