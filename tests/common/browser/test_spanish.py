"""The site in Spanish: choosing it, playing in it, and what it weighs."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser.chromium import PHONE, assert_accessible
from tests.support.browser.duel import Duel, my_turn
from tests.support.browser.table import Table, host, play_round, play_until
from tests.support.sockets import play_match, seat_guests

BUDGET = 100_000
NARROW = {**PHONE, "viewport": {"width": 320, "height": 568}}
ENGLISH = re.compile(r"\b(the|you|your|round|tiles?|played|drew|turn|and|of)\b|%\(|undefined", re.IGNORECASE)
_EVERY_TEXT = """() => [
    ...[...document.querySelectorAll("#room *")].flatMap((node) => [...node.childNodes])
        .filter((node) => node.nodeType === Node.TEXT_NODE).map((node) => node.data),
    ...[...document.querySelectorAll("[aria-label]")].map((node) => node.ariaLabel),
]"""
_OVERFLOWING = """() => [...document.querySelectorAll("body *")]
    .filter((node) => node.checkVisibility() && !node.closest(".visually-hidden, .skip-link"))
    .flatMap((node) => [...node.childNodes].filter((text) => text.nodeType === Node.TEXT_NODE && text.data.trim()))
    .filter((text) => {
        const range = new Range();
        range.selectNode(text);
        const ink = range.getBoundingClientRect();
        const box = text.parentNode.closest("a, button, label, .card, body").getBoundingClientRect();
        return ink.width && (ink.left < box.left - 1 || ink.right > box.right + 1);
    })
    .map((text) => text.data)"""


def english_on(page):
    return [text for text in page.evaluate(_EVERY_TEXT) if ENGLISH.search(text)]


@pytest.mark.parametrize(
    ("locale", "language", "heading"),
    [("es-MX", "es", "Acerca una silla."), ("es-419", "es", "Acerca una silla."), ("tlh", "en", "Pull up a chair.")],
)
def test_the_site_follows_the_browser_s_language(open_page, locale, language, heading):
    page = open_page(locale=locale)
    page.goto("/")
    expect(page.locator("html")).to_have_attribute("lang", language)
    expect(page.locator("h1")).to_have_text(heading)


@pytest.mark.parametrize(
    ("locale", "choice", "title", "boneyard"),
    [("en", "Español", "Cincos: cómo se juega", "Pozo"), ("es", "English", "How to play Fives", "Boneyard")],
)
def test_the_switch_keeps_the_page_and_outlasts_the_browser(open_page, locale, choice, title, boneyard):
    page = open_page(PHONE, locale=locale)
    page.goto("/rules/fives")
    page.get_by_role("button", name=choice).tap()
    expect(page).to_have_title(re.compile(title))
    lasting = [cookie for cookie in page.context.cookies() if cookie["expires"] > 0]
    later = open_page(PHONE, locale=locale, storage_state={"cookies": lasting})
    host(later, bots=["easy"]).wait_for_deal()
    expect(later.locator("#boneyard")).to_contain_text(boneyard)


def test_the_language_can_be_changed_at_the_table_and_the_socket_follows(server, open_page):
    page = open_page(PHONE)
    # The page sends only legal moves, so each is turned into an illegal draw on its way.
    page.add_init_script(
        """const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function (text) {
            const message = JSON.parse(text);
            send.call(this, JSON.stringify(message.type === "move" ? {...message, move: "draw"} : message));
        };"""
    )
    duel = Duel(server, page, lambda match: my_turn(match) and not match.seq).advance()
    table, hand = duel.table, duel.table.tiles()
    table.menu("Preferences", "Español")
    expect(page.locator("#headline")).to_have_text("Tu turno")
    assert table.wait_for_deal().tiles() == hand
    play_until([table], lambda: page.locator("#remark").inner_text())
    expect(page.locator("#remark")).to_have_text("Una de tus fichas encaja, así que debes jugarla.")


def test_a_round_is_played_in_spanish_on_a_phone(open_page):
    page = open_page(PHONE, locale="es")
    page.goto("/")
    page.get_by_role("radio", name="Cincos", exact=True).tap()
    page.get_by_label("Tu nombre").fill("Inés")
    page.get_by_role("button", name="Invitar a alguien").tap()
    expect(page.locator("#next-step")).to_contain_text("Esperando a que se unan jugadores.")
    assert english_on(page) == []
    ines, ben = Table(page, touch=True), Table(open_page(PHONE), touch=True).join(page.url, "Ben")
    expect(ines.wait_for_deal().page.locator("#progress")).to_contain_text("Ronda 1, a 250")
    expect(page.get_by_role("img", name="7 fichas").first).to_be_visible()
    assert english_on(page) == []

    play_round([ines, ben])
    expect(page.locator("#sheet-title")).to_contain_text(re.compile("Dominaste|Ben dominó|Nadie puede jugar"))
    expect(ines.sheet).to_contain_text("El reparto fue limpio")
    expect(page.locator("#move-list")).to_contain_text(re.compile(r"Jugaste \d-\d en \d-\d"))
    expect(ben.page.locator("#move-list")).to_contain_text("You played")
    assert english_on(page) == []
    assert_accessible(page)

    ben.menu("Resign", "Resign")
    expect(ines.result).to_contain_text("¡Ganaste!")
    assert english_on(page) == []
    page.get_by_role("link", name="Repetición y análisis").tap()
    expect(page.locator("#turning-reason")).to_contain_text("ronda")
    page.get_by_role("button", name="Ir al inicio").tap()
    expect(page.get_by_text("Fichas repartidas.")).to_be_visible()


def test_spanish_fits_the_narrowest_phone(server, open_page):
    page = open_page(NARROW, locale="es")
    play_match(seat_guests(server, people=2, options={"rounds": 1}))
    host(page, "block", seats=4, options={"teams": True}, bots=["easy"])
    expect(page.locator("#chairs [data-online]")).to_have_count(1)
    for path in [page.url, "/", "/new", "/account", "/signup", "/history", "/rules/draw", "/leaderboards/fives"]:
        page.goto(path)
        assert (page.evaluate("document.documentElement.scrollWidth"), page.evaluate(_OVERFLOWING)) == (320, []), path
    expect(page.locator("tbody tr").first).to_be_visible()


@pytest.mark.parametrize("place", ["home", "table"])
def test_a_first_visit_in_spanish_is_within_the_budget(open_page, place):
    """Headers count. The table is the heaviest one: an easy bot brings the tips."""
    playing = host(open_page(), "mexican_train", bots=["easy"]).wait_for_deal().page
    page = open_page(locale="es", storage_state={"cookies": playing.context.cookies()})
    requests = []
    page.on("request", lambda request: requests.append(request))
    page.goto("/" if place == "home" else playing.url)
    expect(page.locator("h1" if place == "home" else "#tip")).to_be_visible()
    page.wait_for_load_state("networkidle")
    assert any("/catalog/" in request.url for request in requests)
    sizes = [request.sizes() for request in requests]
    total = sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes)
    print(f"{place}: {total} bytes in {len(sizes)} requests")
    assert total <= BUDGET
