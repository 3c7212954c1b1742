"""Someone at a pad's page."""

from playwright.sync_api import expect


class Keeper:
    def __init__(self, page):
        self.page = page
        self.editor = page.locator("#editor")
        self.unsent = page.locator("#unsent")

    @property
    def code(self):
        return self.page.url.rsplit("/", 1)[1]

    def start(self, game, seats=None, names=()):
        self.page.goto("/pad")
        if seats:
            self.page.get_by_role("radio", name=str(seats)).check()
        if names:
            self.page.locator("#pad-form summary").first.click()
        for field, name in zip(self.page.locator("input[name=player]").all(), names, strict=False):
            field.fill(name)
        button = self.page.locator(f"[name=game][value={game}]").first
        if not button.is_visible():
            button.locator("xpath=ancestor::details[1]/summary").click()
        button.click()
        return self.wait_for_pad()

    def open(self, url):
        self.page.goto(url)
        return self.wait_for_pad()

    def wait_for_pad(self):
        expect(self.page.locator("#totals li").first).to_be_attached()
        return self

    def wait_until_kept(self):
        expect(self.page.locator("#pad")).to_have_attribute("data-kept", "")
        self.page.wait_for_function("() => navigator.serviceWorker.controller")
        return self

    def press(self, name):
        """A button of the topmost dialog, or else of the page."""
        dialogs = self.page.locator("dialog[open]")
        within = dialogs.last if dialogs.count() else self.page
        within.get_by_role("button", name=name, exact=True).click()

    def tap_side(self, side):
        self.page.locator("#write .side").nth(side).click()

    def type(self, number):
        for digit in str(number):
            self.editor.locator(f"#editor-keys [value='{digit}']").click()

    def done(self):
        self.editor.locator("#editor-done").click()

    def score(self, side, pips, *bonuses):
        self.tap_side(side)
        self.type(pips)
        for bonus in bonuses:
            self.press(bonus)
        self.done()

    def charge(self, *pips):
        """A round in which every player has pips left."""
        self.page.locator("#write button").click()
        for each in pips:
            self.type(each)
            self.done()

    def expect_totals(self, *totals):
        expect(self.page.locator("#totals .total")).to_have_text(list(map(str, totals)))

    def wait_until_sent(self):
        self.page.wait_for_function("() => !Object.keys(localStorage).some((key) => key.startsWith('unsent '))")

    def link(self, kind):
        self.press("Share this pad")
        self.press(kind)
        link = self.page.locator("#sharing input").input_value()
        self.page.wait_for_function("() => document.querySelector('#sharing img').naturalWidth")
        self.press("Close")
        return link

    def hand_pen_to(self, page):
        page.goto(self.link("To keep score"))
        page.get_by_role("button", name="Help keep score").click()
        return Keeper(page).wait_for_pad()


def stored(server, keeper):
    return server.api(f"scorepads/{keeper.code}")
