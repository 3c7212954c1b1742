"""Take screenshots of each game at each size, in mid-round and at its end: python -m scripts.screenshots FOLDER"""
# The tests' helpers, which set the scenes here too, carry no annotations.
# mypy: allow-untyped-calls

import argparse
import os
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from tests.support.browser.chromium import DESKTOP, launch
from tests.support.browser.scenes import SCENES, SIZES, Staged, resize, set_large_print
from tests.support.seeds import SEED_FILE, page_script
from tests.support.server import Server


def shoot_each_size(page: Page, name: str, arguments: argparse.Namespace) -> None:
    set_large_print(page, arguments.large)
    for size in arguments.sizes:
        resize(page, size)
        page.screenshot(path=arguments.folder / f"{name}-{size}.png")


def shoot(browser: Browser, server: Server, scene: str, arguments: argparse.Namespace) -> None:
    context = browser.new_context(
        base_url=server.url,
        locale=arguments.language,
        color_scheme=arguments.theme,
        reduced_motion="reduce",
        device_scale_factor=arguments.scale,
        viewport=DESKTOP["viewport"],  # type: ignore[arg-type]
    )
    context.add_init_script(page_script(1))
    staged = Staged(server, context.new_page(), scene).to_mid_round()
    shoot_each_size(staged.page, scene, arguments)
    shoot_each_size(staged.to_round_end().page, f"{scene}-end", arguments)
    staged.close()
    context.close()


def shoot_all(data: str, arguments: argparse.Namespace) -> None:
    with Server(data) as server, sync_playwright() as playwright:
        browser = launch(playwright)
        if browser is None:
            raise SystemExit("Install Chromium or Chrome first.")
        for scene in arguments.scenes:
            shoot(browser, server, scene, arguments)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--scenes", nargs="+", choices=SCENES, default=list(SCENES))
    parser.add_argument("--sizes", nargs="+", choices=SIZES, default=list(SIZES))
    parser.add_argument("--theme", choices=["light", "dark"], default="light")
    parser.add_argument("--language", choices=["en", "es"], default="en")
    parser.add_argument("--large", action="store_true", help="in large print")
    parser.add_argument("--scale", type=int, default=1, help="device pixels to one of the page's")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as data:
        os.environ[SEED_FILE] = f"{data}/seed"
        shoot_all(data, arguments)


if __name__ == "__main__":
    main()
