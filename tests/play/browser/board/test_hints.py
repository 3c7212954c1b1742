"""A hint's words are fetched when it is asked for, and an opening chain is named and lined up."""

import re

from playwright.sync_api import expect

from tests.support.browser.chromium import PHONE
from tests.support.browser.table import host


def test_a_hinted_chain_is_named_whole_and_laid_at_one_go(open_page):
    page = open_page(PHONE, reduced_motion="reduce")
    fetched = []
    page.on("request", lambda request: fetched.append(request.url.rsplit("/", 1)[1]))
    table = host(page, "mexican_train", bots=["medium"], options={"opening": "chain"}, seed=3).wait_for_deal()
    expect(table.fitting.first).to_be_visible()
    assert "reasons.js" not in fetched

    table.button("Hint").click()
    expect(page.locator("#hint-words")).to_contain_text("Hint: lay 12-")
    assert "reasons.js" in fetched
    named = [tuple(map(int, pair)) for pair in re.findall(r"(\d+)-(\d+)", page.locator("#hint-words").inner_text())]
    assert [near for near, _ in named[1:]] == [far for _, far in named[:-1]]
    chain = [f"{max(pair)}-{min(pair)}" for pair in named]
    assert table.tiles()[: len(chain)] == chain
    expect(page.locator("#lay-chain")).to_have_text(f"Lay {len(chain)}")
    page.locator("#lay-chain").click()
    expect(page.locator("#hint-words")).to_be_hidden()
