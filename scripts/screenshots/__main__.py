# The tests' helpers, which set the scenes here too, carry no annotations.
# mypy: allow-untyped-calls

import argparse
import json
import os
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright
from playwright.sync_api import TimeoutError as PlaywrightTimeoutError

from scripts import screenshots
from scripts.screenshots.screens import WALKS, Tour
from tests.support.browser.chromium import DESKTOP, launch
from tests.support.browser.scenes import SIZES, resize, set_large_print
from tests.support.seeds import SEED_FILE, page_script, use_seed
from tests.support.server import ROOT, Server

_FILL = f"import sys; sys.path.insert(0, {str(ROOT)!r}); from scripts.screenshots.site import fill; print(fill())"
# A word has a letter in it. Text for screen readers is left out, and so is whatever lies behind a dialog.
_MEASURE = r"""() => {
    const root = document.querySelector("dialog[open]") ?? document.body;
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    let words = 0, smallest = Infinity;
    while (walker.nextNode()) {
        const {data, parentElement: node} = walker.currentNode;
        const isSeen = node.checkVisibility({opacityProperty: true, visibilityProperty: true});
        if (!data.trim() || !isSeen || node.closest(".visually-hidden, .skip-link")) continue;
        words += data.split(/\s+/).filter((word) => /\p{L}/u.test(word)).length;
        smallest = Math.min(smallest, parseFloat(getComputedStyle(node).fontSize));
    }
    return [words, smallest];
}"""


def shoot(page: Page, name: str, arguments: argparse.Namespace) -> None:
    # A page with no signal keeps trying, so it is never idle.
    with suppress(PlaywrightTimeoutError):
        page.wait_for_load_state("networkidle", timeout=5000)
    if arguments.large and page.locator("#large-print").count():
        set_large_print(page, True)
    for size in arguments.sizes:
        resize(page, size)
        page.screenshot(path=arguments.folder / f"{name}-{size}.png", full_page=True)
    resize(page, "phone")
    words, smallest = page.evaluate(_MEASURE)
    print(f"{name:24}{words:6}{smallest:9.1f}", flush=True)


def shoot_all(server: Server, browser: Browser, arguments: argparse.Namespace) -> None:
    values = cache(lambda: json.loads(server.shell(_FILL)))

    def visitor(who: str) -> Page:
        context = browser.new_context(
            base_url=server.url,
            locale=arguments.language,
            color_scheme=arguments.theme,
            reduced_motion="reduce",
            device_scale_factor=arguments.scale,
            viewport=DESKTOP["viewport"],  # type: ignore[arg-type]
        )
        context.add_init_script(page_script(1))
        if who != "newcomer":
            context.add_cookies([{"name": "sessionid", "value": values()["sessions"][who], "url": server.url}])
        return context.new_page()

    print(f"{'on a phone':24}{'words':>6}{'least px':>9}")
    for scene in arguments.scenes:
        use_seed(1)
        for name, page in WALKS[scene](Tour(server, values, visitor)):
            shoot(page, name, arguments)
        for context in browser.contexts:
            context.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=screenshots.__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--scenes", nargs="+", choices=WALKS, default=list(WALKS))
    parser.add_argument("--sizes", nargs="+", choices=SIZES, default=["phone", "sideways", "tablet", "desktop"])
    parser.add_argument("--theme", choices=["light", "dark"], default="light")
    parser.add_argument("--language", choices=["en", "es"], default="en")
    parser.add_argument("--large", action="store_true", help="in large print")
    parser.add_argument("--scale", type=int, default=1, help="device pixels to one of the page's")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as data:
        os.environ[SEED_FILE] = f"{data}/seed"
        with Server(data) as server, sync_playwright() as playwright:
            if (browser := launch(playwright)) is None:
                raise SystemExit("Install Chromium or Chrome first.")
            shoot_all(server, browser, arguments)


if __name__ == "__main__":
    main()
