"""The replay page and its review, on matches that were really played."""

import json
import re

import pytest
from playwright.sync_api import expect

from games.engine.records import final_match, replay
from games.engine.turning_point import turning_point
from games.live.review_queue import as_read
from tests.games.bots.test_review import missed_twenty, review
from tests.support.browser.chromium import DESKTOP, PHONE, assert_accessible
from tests.support.sockets import Client, deal, play_match

NAMES = ['<i>Ada</i> "🁫"', "مريم", "W" * 20]
NARROW = {**PHONE, "viewport": {"width": 320, "height": 568}}


def finish(server, variant, people, **room):
    """The code and record of a match in which everyone plays their first legal move."""
    tokens = [server.guest(name) for name in NAMES[:people]]
    code = server.api("rooms", {"variant": variant, **room}, tokens[0])["code"]
    for token in tokens[1:]:
        server.api(f"rooms/{code}/join", {}, token)
    clients = [Client(server, code, token) for token in tokens]
    deal(clients)
    play_match(clients)
    for client in clients:
        client.close()
    return code, server.api(f"rooms/{code}/record")


@pytest.fixture(scope="module")
def fives(server):
    return finish(server, "fives", 2, options={"rounds": 3})


def positions(record):
    """Each position, by the name that the page gives it."""
    return {f"{len(match.rounds)}.{len(match.rounds[-1].moves)}": match.rounds[-1] for match in replay(record)}


def tiles_in(page, selector):
    return sorted(page.locator(f"{selector} [data-tile]").evaluate_all("(all) => all.map((n) => n.dataset.tile)"))


def laid_by(moves):
    return sorted(move.partition("@")[0] for move in moves if "-" in move)


def assert_shows(page, record, moment):
    expect(page.locator("#board")).to_have_attribute("data-moment", moment)
    played = positions(record)[moment]
    assert tiles_in(page, "[data-table]") == laid_by(played.moves)
    for seat, hand in enumerate(played.position.hands):
        assert tiles_in(page, f'#hands [data-seat="{seat}"]') == sorted(hand)
    expect(page.locator("#hands b")).to_have_text([str(score) for score in played.position.scores])


def assert_no_sideways_scroll(page):
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def test_keys_buttons_and_the_slider_step_through_a_match(open_page, fives):
    code, record = fives
    last = [len(written["moves"]) for written in record["rounds"]]
    page = open_page(DESKTOP)
    page.goto(f"/r/{code}/replay#1.0")
    assert_shows(page, record, "1.0")
    for key, moment in [
        ("ArrowLeft", "1.0"),
        ("ArrowRight", "1.1"),
        ("End", f"1.{last[0]}"),
        ("ArrowRight", "2.0"),
        ("ArrowLeft", f"1.{last[0]}"),
        ("Home", "1.0"),
        ("Shift+ArrowRight", "2.0"),
    ]:
        page.keyboard.press(key)
        assert_shows(page, record, moment)
    page.get_by_role("slider").fill("5")
    page.get_by_role("button", name="Previous move").click()
    assert_shows(page, record, "2.4")

    expect(page).to_have_url(re.compile(r"#2\.4$"))
    page.reload()
    assert_shows(page, record, "2.4")
    page.get_by_label("Round", exact=True).select_option("Round 3")
    page.get_by_role("slider").fill(str(last[2] - 2))
    autoplay = page.get_by_role("button", name="Play the moves automatically")
    autoplay.click()
    assert_shows(page, record, f"3.{last[2]}")
    expect(autoplay).to_have_attribute("aria-pressed", "false")

    totals = positions(record)[f"3.{last[2]}"].position.scores
    expect(page.locator(".legend li")).to_have_text([f"{NAMES[seat]}{total}" for seat, total in enumerate(totals)])
    page.locator(".score-chart").click(position={"x": 5, "y": 50})
    assert_shows(page, record, "1.0")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the record").click()
    assert json.loads(download.value.path().read_text()) == record
    assert_accessible(page)


def test_a_replay_opens_on_its_turning_point_and_one_tap_goes_to_the_start(open_page, fives):
    code, record = fives
    point = turning_point(final_match(record))
    page = open_page(PHONE)
    page.goto(f"/r/{code}/replay")
    assert_shows(page, record, f"{point.round}.{point.move}")
    for words in (NAMES[point.seats[0]], f" {point.points}", f"in round {point.round}"):
        expect(page.locator("#turning-reason")).to_contain_text(words)
    page.get_by_role("button", name="Go to the start").tap()
    assert_shows(page, record, "1.0")
    page.get_by_role("button", name="Turning point").tap()
    assert_shows(page, record, f"{point.round}.{point.move}")


def test_a_round_that_fails_to_load_says_so_and_loads_when_it_can(open_page, fives):
    code, record = fives
    page = open_page(PHONE)
    page.route("**/replay/rounds/*", lambda route: route.abort())
    page.goto(f"/r/{code}/replay#3.0")
    expect(page.locator("#caption")).to_contain_text("cannot be reached")
    page.unroute_all()
    assert_shows(page, record, "3.0")


def test_a_request_that_is_never_answered_is_made_again(open_page, fives):
    code, record = fives
    page = open_page()
    page.clock.install()
    unanswered = []
    page.route("**/replay/rounds/1", lambda route: unanswered.append(route), times=1)
    with page.expect_request("**/replay/rounds/1"):
        page.goto(f"/r/{code}/replay#1.0")
    page.clock.run_for(15_000)
    assert_shows(page, record, "1.0")
    assert len(unanswered) == 1


def test_a_review_that_was_loading_recovers_with_the_network(server, open_page):
    code, _ = finish(server, "fives", 2, options={"rounds": 1, "hand": 3})
    page = open_page()
    page.goto(f"/r/{code}/replay")
    start = page.get_by_role("button", name="Review this match")
    expect(start).to_be_visible()
    page.route(
        "**/replay/review?draft", lambda route: route.abort() if route.request.method == "GET" else route.continue_()
    )
    start.click()
    expect(page.locator("#review-status")).to_contain_text("Trying again")
    page.unroute_all()
    expect(page.locator(".split")).to_be_visible(timeout=180_000)


def test_a_review_is_polled_for_where_sockets_do_not_get_through(server, open_page):
    code, _ = finish(server, "fives", 2, options={"rounds": 1, "hand": 3})
    page = open_page()
    page.route_web_socket("**/ws/v1/me", lambda socket: socket.close())
    page.goto(f"/r/{code}/replay")
    page.get_by_role("button", name="Review this match").click()
    expect(page.locator(".split")).to_be_visible(timeout=180_000)
    expect(page.get_by_role("progressbar")).to_be_hidden(timeout=180_000)


def test_the_review_shows_progress_then_choices_on_the_table(server, open_page, fives):
    code, record = fives
    page, reads = open_page(PHONE), []
    page.on("request", lambda request: "/replay/review" in request.url and reads.append(request))
    page.goto(f"/r/{code}/replay")
    page.get_by_role("button", name="Review this match").tap()
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.locator("#review-extent")).to_contain_text("A quick first look at round 1", timeout=180_000)
    page.get_by_text("Luck and play by round").tap()
    expect(page.get_by_role("progressbar")).to_be_hidden(timeout=180_000)
    expect(page.locator("#review-extent")).to_be_hidden()
    expect(page.locator("#findings tbody tr:visible")).to_have_count(len(record["rounds"]))
    assert len(reads) <= len(record["rounds"]) + 3
    summary = server.request("GET", f"/r/{code}/replay/review")[1]["result"]

    page.reload()
    costliest = max(summary["choices"], key=lambda choice: choice["cost"])
    seat = costliest["seat"]
    page.get_by_role("combobox", name="Player").select_option(index=seat)
    for part in ("luck", "play", "margin"):
        shown = page.locator(f'[data-part="{part}"] dd').last.inner_text()
        assert int(shown.replace("−", "-")) == pytest.approx(summary["seats"][seat][part], abs=0.5)
    expect(page.locator("#costliest li")).to_have_count(len(summary["costliest"][seat]))
    page.get_by_text("Every choice", exact=True).tap()
    expect(page.locator("#choices li")).to_have_count(summary["seats"][seat]["choices"])

    own = [choice for choice in summary["choices"] if choice["seat"] == seat]
    page.locator("#choices button").nth(own.index(costliest)).tap()
    before = f"{costliest['round']}.{costliest['move']}"
    expect(page.locator("#caption")).to_contain_text("chose")
    assert tiles_in(page, "[data-table]") == laid_by([*positions(record)[before].moves, costliest["best"]])
    expect(page.locator("[data-table]")).to_be_in_viewport()
    assert_no_sideways_scroll(page)
    assert_accessible(page)
    page.get_by_role("button", name="As played").tap()
    assert_shows(page, record, f"{costliest['round']}.{costliest['move'] + 1}")
    page.get_by_role("button", name="Before", exact=True).tap()
    assert_shows(page, record, before)


def test_the_review_does_not_blame_a_player_for_their_stand_in(server, open_page):
    tokens = [server.guest(name) for name in ("Ada", "Ben")]
    room = {"variant": "fives", "seats": 3, "bots": ["easy"], "options": {"rounds": 1, "hand": 7}}
    code = server.api("rooms", room, tokens[0])["code"]
    server.api(f"rooms/{code}/join", {}, tokens[1])
    ada, ben = (Client(server, code, token) for token in tokens)
    deal([ada, ben])
    ada.send("resign")
    ben.until(lambda state: state["players"][0]["replaced"])
    play_match([ben])
    page = open_page(PHONE)
    page.goto(f"/r/{code}/replay")
    page.get_by_role("button", name="Review this match").tap()
    expect(page.locator("#findings")).to_contain_text("No clear mistakes", timeout=180_000)
    expect(page.get_by_role("progressbar")).to_be_hidden(timeout=180_000)
    choices = server.request("GET", f"/r/{code}/replay/review")[1]["result"]["choices"]
    made_for_ada = [choice for choice in choices if choice["seat"] == 0]
    expect(page.locator("#findings")).to_contain_text(f"Play includes {len(made_for_ada)} move")
    expect(page.locator("#findings .choice")).to_have_count(0)
    page.goto(f"/r/{code}/replay#1.{made_for_ada[0]['move'] + 1}")
    expect(page.locator("#caption")).to_contain_text("A bot made this move for Ada.")


def test_eight_seats_replay_on_a_narrow_phone(server, open_page):
    options = {"first_engine": 12, "last_engine": 12}
    code, record = finish(server, "mexican_train", 3, seats=8, bots=["easy"] * 5, options=options)
    page = open_page(NARROW)
    page.goto(f"/r/{code}/replay#1.20")
    expect(page.locator("#board")).to_have_attribute("data-moment", "1.20")
    assert tiles_in(page, "[data-table]") == laid_by(["12-12", *record["rounds"][0]["moves"][:20]])
    expect(page.locator("#hands bdi")).to_have_text([*NAMES, "Bit", "Fizz", "Boop", "Zig", "Tic"])
    expect(page.locator("#hands small")).to_have_text(["Easy bot"] * 5)
    expect(page.locator("#hands .face")).to_have_count(8)
    expect(page.locator(".legend li").nth(3)).to_contain_text("Bit Easy bot")
    label = page.locator(".score-chart text").first
    assert label.evaluate("(text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a") >= 12
    page.get_by_text("Points by round").tap()
    assert_no_sideways_scroll(page)
    assert_accessible(page)


def test_a_round_that_was_cut_short_has_its_mistakes_in_play_and_no_luck(open_page, fives):
    match = missed_twenty()
    result = as_read(review(match), match)
    status = {"status": "done", "result": result}
    page = open_page(PHONE)
    page.route(re.compile(r"/replay/review\?"), lambda route: route.fulfill(json=status))
    page.goto(f"/r/{fives[0]}/replay")
    cost = int(result["seats"][0]["cost"] + 0.5)
    expect(page.locator(".split dt")).to_have_text(["Luck", "Play", "Cut short", "In all"])
    expect(page.locator(".split dd:not(.bar)")).to_have_text(["0", f"−{cost}", f"+{cost}", "0"])
    expect(page.locator("#findings .headline")).to_have_text("Tied when the match stopped.")
    expect(page.locator("#costliest .badge")).to_have_text(f"Cost about {cost} points")
