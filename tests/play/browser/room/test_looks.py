"""Faces, felts and reactions."""

import re

from playwright.sync_api import expect

from tests.support.browser.chromium import PHONE, assert_accessible
from tests.support.browser.duel import Duel
from tests.support.browser.scenes import resize
from tests.support.browser.table import host

FELTS = ["green", "blue", "red", "purple", "grey"]
# The least contrast of each pair of tokens. The cloth is measured where its lamp makes it lightest.
CONTRASTS = """() => {
  const rgb = (token, within) => {
    const probe = document.querySelector(within).appendChild(document.createElement("i"));
    probe.style.color = `var(${token})`;
    const found = getComputedStyle(probe).color.match(/[\\d.]+/g).slice(0, 3).map(Number);
    probe.remove();
    return found;
  };
  const light = (colour) => colour
    .map((part) => ((part /= 255) <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4))
    .reduce((sum, part, at) => sum + part * [0.2126, 0.7152, 0.0722][at], 0.05);
  const ratio = (ink, ground, within = "#room", lamp = 0) =>
    light(rgb(ink, within)) / light(rgb(ground, within).map((part) => part + (255 - part) * lamp));
  return {
    text: Math.min(
      ...["--felt", "--felt-deep", "--floor"].flatMap((on) => [ratio("--on-felt", on), ratio("--on-felt-soft", on)]),
      ...["--ink", "--ink-soft", "--accent", "--danger"].map((ink) => ratio(ink, "--surface", "#side")),
      ratio("--on-felt", "--felt", "#room", 0.11),
      ratio("--ivory", "--felt", "#room", 0.11),
    ),
    highlight: ratio("--gold", "--felt", "#room", 0.11),
    cloth: rgb("--felt", "#room").join(),
  };
}"""


def test_my_face_changes_for_everyone_and_my_felt_for_me_alone(server, open_page):
    duel = Duel(server, open_page(PHONE), touch=True)
    page = duel.page
    duel.table.menu("Face and colour")
    bens = duel.rival.state["players"][1]["face"]
    page.locator("#faces button").nth(bens).tap()
    duel.rival.until(lambda state: state["players"][0]["face"] == bens != state["players"][1]["face"])
    expect(page.locator(".seat[data-mine] .face")).to_have_attribute("data-face", str(bens))
    assert_accessible(page)

    cloths = set()
    for felt in FELTS:
        page.locator(f"[data-set-felt={felt}]").tap()
        for theme, is_large in [("light", False), ("dark", False), ("light", True)]:
            page.locator("html").evaluate(
                "(root, [theme, isLarge]) => (root.dataset.theme = theme, root.classList.toggle('large', isLarge))",
                [theme, is_large],
            )
            found = page.evaluate(CONTRASTS)
            assert found["text"] >= 4.5, (felt, theme, found)
            assert found["highlight"] >= 3, (felt, theme, found)
            cloths.add(found["cloth"])
    assert len(cloths) == 3 * len(FELTS)

    page.wait_for_function("() => !choices.kept().unsent")
    elsewhere = open_page(storage_state={"cookies": page.context.cookies()})
    elsewhere.add_init_script(
        """new MutationObserver(() => document.body && (window.firstFelt ??= document.documentElement.dataset.felt))
        .observe(document, {childList: true, subtree: true})"""
    )
    elsewhere.goto("/account")
    assert elsewhere.evaluate("firstFelt") == "grey"
    expect(elsewhere.locator("#faces button").nth(bens)).to_have_attribute("aria-pressed", "true")
    elsewhere.locator("#faces button").nth((bens + 1) % 12).click()
    expect(page.locator(".seat[data-mine] .face")).to_have_attribute("data-face", str((bens + 1) % 12))


def test_a_reaction_takes_the_place_of_a_face_and_is_spoken_in_my_language(server, open_page):
    duel = Duel(server, open_page(PHONE, locale="es"), touch=True)
    page, his = duel.page, duel.page.locator('.seat[data-seat="1"]')
    duel.rival.send("chat", text="👍")
    expect(his).to_have_attribute("data-reaction", "👍")
    expect(page.locator("#announcer")).to_contain_text("¡Bien jugado!")
    expect(page.locator('[data-panel="chat"]')).not_to_have_class(re.compile("unread"))

    page.locator('[data-panel="chat"]').tap()
    expect(page.locator("#chat")).to_be_hidden()
    assert_accessible(page)
    duel.table.button("¡Uy!").tap()
    expect(page.locator("#tray")).to_be_hidden()
    while "😅" not in [line["text"] for line in duel.rival.next("chat")["lines"]]:
        pass
    expect(page.locator("[data-reaction]")).to_have_count(0)

    page.locator("#chat-lines button").dispatch_event("click")
    duel.table.button("Silenciar en esta mesa").tap()
    duel.rival.send("chat", text="😄")
    expect(page.locator("#chat-lines li")).to_have_count(3)
    assert his.get_attribute("data-reaction") is None


def test_against_a_bot_it_shows_at_my_station(open_page):
    table = host(open_page(PHONE), "mexican_train", touch=True, bots=["medium"]).wait_for_deal()
    table.button("Reactions and chat").tap()
    expect(table.page.locator("#open-chat")).to_be_hidden()
    table.button("Good luck!").tap()
    face = table.page.locator("[data-table] .seat[data-mine] .face")
    expect(face).to_have_css("background-image", re.compile("reactions"))
    expect(table.page.locator("#remark")).to_be_empty()

    resize(table.page, "tablet")
    table.button("Oops!").tap()
    expect(table.page.locator(".seat[data-mine]")).to_have_attribute("data-reaction", "😅")
