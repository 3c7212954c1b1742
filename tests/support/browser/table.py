"""Drives the room's page as a player would: by what is on the screen."""

import time

from playwright.sync_api import expect

from tests.support.seeds import use_seed
from tests.support.waiting import wait_until

PATIENCE_SECONDS = 150

_NEXT_TARGET = """() => !document.querySelector("#play[inert]") && [
    "[data-place]", "#hand .fits", "#draw:enabled:not([hidden])", "#pass:enabled:not([hidden])",
    "#done:enabled:not([hidden])",
].find((selector) => document.querySelector(selector))"""
NEXT_SPOT = f"""() => {{
    const selector = ({_NEXT_TARGET})();
    const target = selector && document.querySelector(selector);
    if (!target) return null;
    const box = target.getBoundingClientRect();
    const spot = [box.x + box.width / 2, box.y + box.height / 2];
    return target.contains(document.elementFromPoint(...spot)) ? spot : null;
}}"""


def _csrf_token(page):
    return next(cookie["value"] for cookie in page.context.cookies() if cookie["name"] == "csrftoken")


def middle_of(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def flick(page, *steps):
    """Move fingers through these steps, each a list of points, and lift them at speed, however slow the machine is."""
    screen, began = page.context.new_cdp_session(page), time.time()
    for index, points in enumerate([*steps, []]):
        kind = "touchStart" if index == 0 else "touchMove" if points else "touchEnd"
        fingers = [{"x": x, "y": y} for x, y in points]
        screen.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers, "timestamp": began + index / 100}
        )


def set_hidden(page, is_hidden):
    page.evaluate(
        """(hidden) => {
            Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        is_hidden,
    )


def open_hidden(context, url):
    """A tab that is in the background from its start, so that none of its requests is still on its way later."""
    page = context.new_page()
    page.add_init_script('Object.defineProperty(document, "hidden", { value: true, configurable: true })')
    page.goto(url)
    return page


def stop_clock(page):
    """Stop a page's installed clock a second from now. Two taps are then a double tap, however slow the machine is."""
    # A running clock could pass any moment that was chosen for the pause, so it is held still first.
    now = page.evaluate("Date.now()") / 1000
    page.clock.set_fixed_time(now)
    page.clock.pause_at(now + 0.01)
    page.clock.set_system_time(now)
    page.clock.run_for(1000)


class Table:
    """One browser's view of a room."""

    def __init__(self, page, touch=False):
        self.page = page
        self.touch = touch
        self.hand = page.locator("#hand button")
        self.fitting = page.locator("#hand .fits")
        self.places = page.locator("[data-place]")
        self.laid = page.locator("[data-table] [data-tile]")
        self.sheet = page.locator("#sheet")
        self.result = page.locator("#result")

    @property
    def code(self):
        return self.page.url.rsplit("/", 1)[1]

    def api(self, path, body=None):
        headers = {"X-CSRFToken": _csrf_token(self.page)}
        method = "GET" if body is None else "POST"
        response = self.page.request.fetch(f"/api/v1/{path}", method=method, headers=headers, data=body)
        assert response.ok, response.text()
        return response.json()

    def state(self):
        """What the server holds for this seat."""
        return self.api(f"rooms/{self.code}")

    def press(self, target):
        locator = self.page.locator(target).first if isinstance(target, str) else target
        if not self.touch:
            return locator.click()
        # A touch elsewhere comes first, or a test's haste would make a double tap of two presses on one spot.
        locator.evaluate("() => dispatchEvent(new PointerEvent('pointerdown'))")
        return locator.tap()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def take_first_hint(self):
        """In a match that counts for the board against the computer, the first hint has to be confirmed."""
        self.button("Hint").click()
        self.button("Show the hint").click()

    def menu(self, *entries):
        # The table's last scripts come after the page has loaded, and until then no button does anything.
        expect(self.page.locator("#room[data-link]")).to_be_attached()
        self.press(self.button("Menu"))
        expect(self.page.locator("#menu")).to_be_visible()
        for name in entries:
            self.press(
                self.page.locator("dialog[open]")
                .get_by_role("button", name=name, exact=True)
                .or_(self.page.locator("dialog[open] summary", has_text=name))
            )

    def vote(self, label):
        self.menu("Pause or end early", label)

    def join(self, url, name):
        self.page.goto(url)
        self.page.locator("#join-name").fill(name)
        with self.page.expect_navigation():
            self.press("#join button")
        return self

    def wait_for_deal(self):
        expect(self.page.locator("#room")).to_have_attribute("data-link", "online")
        expect(self.hand.first).to_be_visible()
        return self

    def tile(self, name):
        return self.page.locator(f'[data-hand-tile="{name}"]')

    def tiles(self):
        return self.hand.evaluate_all("buttons => buttons.map((button) => button.dataset.handTile)")

    def next_target(self):
        return self.page.evaluate(_NEXT_TARGET)

    def step(self):
        """Press the next thing that a move needs, if it is this player's turn."""
        spot = self.page.evaluate(NEXT_SPOT)
        if spot:
            (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(*spot)
        return bool(spot)

    def play(self, move):
        """Make this very move. A press is repeated if the page took it for half of a double tap."""
        if move in ("draw", "pass", "done"):
            return self.press(f"#{move}")
        name, _, place = move.partition("@")
        tile = self.tile(name)
        expect(tile).to_have_class("fits")

        def pressed_home():
            self.press(f'[data-place="{place}"]' if tile.get_attribute("aria-pressed") == "true" else tile)
            return not tile.count()

        return wait_until(pressed_home, what=move)

    def drag(self, source, target):
        """Drag from the middle of one thing to that of another, which may appear only once the drag has begun."""
        x, y = middle_of(source)
        self.page.mouse.move(x, y)
        self.page.mouse.down()
        self.page.mouse.move(x, y - 20, steps=2)
        self.page.mouse.move(*middle_of(target), steps=3)
        self.page.mouse.up()

    def round_is_over(self):
        return self.sheet.is_visible()

    def go_on(self):
        self.press("#sheet-actions .primary")


def host(page, variant="fives", name="Ada", touch=False, seed=None, **room):
    """Open a room through the API as a new guest, and go to its page. `room` is the rest of the API's body."""
    table = guest(page, name, touch)
    # Becoming a guest opens a room too, so the seed is set only after that.
    if seed is not None:
        use_seed(seed)
    page.goto(f"/r/{table.api('rooms', {'variant': variant, **room})['code']}")
    return table


def guest(page, name, touch=False):
    """Become a guest as the home page's form would, without loading the pages on the way."""
    page.request.get("/")
    page.request.post(
        "/", form={"csrfmiddlewaretoken": _csrf_token(page), "game": "fives", "name": name}, max_redirects=0
    )
    return Table(page, touch)


def play_until(tables, done, step=Table.step):
    """Make moves at every table until `done()`, which is asked before each press."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        has_pressed = False
        for table in tables:
            # The turn is read before `done()`, or a turn that came between the two would be played unchecked.
            has_turn = table.next_target()
            if done():
                return
            has_pressed |= bool(has_turn and step(table))
        if not has_pressed:
            tables[0].page.wait_for_timeout(30)
    raise TimeoutError("the game did not get there")


def play_round(tables, step=Table.step):
    play_until(tables, lambda: all(table.round_is_over() for table in tables), step)


def play_match(tables, step=Table.step):
    play_round(tables, step)
    while not tables[0].result.is_visible():
        for table in tables:
            table.go_on()
        for table in tables:
            expect(table.page.locator("#show-sheet")).to_be_hidden()
        play_round(tables, step)
