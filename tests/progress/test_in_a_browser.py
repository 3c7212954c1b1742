"""From a mistake in a match to solving it a day later, with nobody asking for a review."""

import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from games.base import clock
from tests.support.browser.chromium import PHONE, assert_accessible
from tests.support.browser.table import host, play_until
from tests.support.waiting import wait_until


def in_database(site, statement):
    with closing(sqlite3.connect(site.data_dir / "dominoes.sqlite3")) as database, database:
        return database.execute(statement).fetchall()


def test_a_mistake_in_a_match_is_solved_a_day_later(open_page, start_server):
    site = start_server(DOMINOES_IDLE_REVIEWS="on")
    page = open_page(PHONE, base_url=site.url)
    table = host(page, touch=True, seed=1, bots=["easy"], options={"rounds": 1}).wait_for_deal()
    play_until([table], table.result.is_visible)
    replay = f"/r/{table.code}/replay"
    wait_until(lambda: in_database(site, "SELECT 1 FROM games_review WHERE is_announced"), 180, "the review")
    wait_until(lambda: not site.workers())
    choices = site.request("GET", f"{replay}/review")[1]["result"]["choices"]
    kept = in_database(site, "SELECT move FROM progress_mistake ORDER BY id")
    assert kept, "this seed's match has no clear mistake"
    mistake = next(choice for choice in choices if (choice["move"],) == kept[0])

    page.goto(replay)
    page.get_by_role("link", name="Am I improving?").tap()
    card = page.get_by_role("region", name="Am I improving?")
    expect(card).to_contain_text("Too few choices to say yet.")
    expect(card).to_contain_text("None to try now.")
    assert_accessible(page)

    in_database(site, f"UPDATE progress_mistake SET due_at = due_at - {clock.DAY}")
    page.goto("/")
    page.get_by_role("link", name=f"Your mistakes {len(kept)} to try again today.").tap()
    expect(page.locator("#task")).to_have_text("You had a better move here. Can you find it?")
    expect(page.get_by_role("link", name="See it in the replay")).to_be_hidden()
    tile, _, place = mistake["best"].partition("@")
    table.tile(tile).tap()
    page.locator(f'[data-place="{place}"]').tap()
    expect(page.locator("#verdict-title")).to_have_text("You found the best move")
    expect(page.locator("#reasons")).to_contain_text("It comes back in 3 days.")
    assert "Traceback" not in site.log, site.log
