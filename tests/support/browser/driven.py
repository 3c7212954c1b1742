"""A page under Selenium, pressed where a player would press it."""

from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.by import By

from tests.support.browser.table import NEXT_SPOT
from tests.support.waiting import wait_until

_WATCH = """
window.faults = [];
addEventListener("error", ({message}) => faults.push(message));
addEventListener("unhandledrejection", ({reason}) => faults.push(String(reason)));
window.socketsTried = 0;
window.WebSocket = class extends WebSocket { constructor(url) { super(url); socketsTried++; } };
"""
_FETCH_LATER_PARTS = """
const main = document.querySelector("script[src$='room/bundle.js']").src;
const fetched = (path) => new Promise((onload, onerror) => {
    const address = new URL(path, main).href;
    const [tag, how] = path.endsWith(".js") ? ["script", {type: "module", src: address}] :
        ["link", {rel: "stylesheet", href: address}];
    document.head.append(Object.assign(document.createElement(tag), how, {onload, onerror}));
});
const paths = ["dialogs.js", "scores/sheet.js", "scores/earlier-sheet.js"];
const sheets = ["play/scores", "play/sheet"].map((name) => `../../css/${name}.css`);
return Promise.all([...paths, ...sheets].map(fetched)).then(() => true);
"""


class Driven:
    def __init__(self, driver):
        self.driver = driver
        self.run = driver.execute_script

    def shown(self, selector):
        try:
            return next(
                (node for node in self.driver.find_elements(By.CSS_SELECTOR, selector) if node.is_displayed()), None
            )
        except WebDriverException:  # The page was redrawn or replaced meanwhile.
            return None

    def wait_for(self, selector):
        return wait_until(lambda: self.shown(selector), 60, f"{selector} in {self.driver.name}")

    def press(self, selector):
        self.wait_for(selector).click()

    def watch(self):
        """From now on, the page keeps its `faults` and counts its `socketsTried`."""
        self.run(_WATCH)

    def fetch_later_parts(self):
        """Load the lazy scripts now. If an outage cut one off, the page would recover by a reload, not its socket."""
        assert self.run(_FETCH_LATER_PARTS)

    def step(self):
        """Press the next thing that a move needs, if it is this player's turn."""
        if spot := self.run(f"return ({NEXT_SPOT})()"):
            actions = ActionBuilder(self.driver, duration=0)
            actions.pointer_action.move_to_location(*map(round, spot)).click()
            actions.perform()


def play_until(pages, done):
    def step():
        for page in pages:
            page.step()
        return done()

    wait_until(step, 150, "the game to get there")
