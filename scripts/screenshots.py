"""Take mid-match screenshots of each game, at phone and desktop size: python -m scripts.screenshots FOLDER"""
# The tests' helpers, which drive the page here too, carry no annotations.
# mypy: allow-untyped-calls

import argparse
import tempfile
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, sync_playwright

from tests.browser.table import host, play_until
from tests.support.browsers import DESKTOP, PHONE, launch
from tests.support.server import Server

DEVICES: dict[str, dict[str, Any]] = {"phone": {**PHONE, "device_scale_factor": 2}, "desktop": DESKTOP}
# Each scene's room, and how many tiles lie on the table when it is shot.
SCENES: dict[str, tuple[dict[str, Any], int]] = {
    "draw": ({"variant": "draw", "bots": ["medium"]}, 11),
    "fives": ({"variant": "fives", "bots": ["medium"]}, 9),
    "partners": (
        {"variant": "block", "options": {"teams": True, "winner_leads": True}, "seats": 4, "bots": ["medium"] * 3},
        14,
    ),
    "train": ({"variant": "mexican_train", "bots": ["medium"]}, 14),
    "train-8": ({"variant": "mexican_train", "seats": 8, "bots": ["easy", "medium"] * 3 + ["expert"]}, 30),
}
ATTEMPTS = 10


def play_to_mid_round(table: Any, tiles: int) -> bool:
    def is_ripe() -> bool:
        if not table.fitting.count() or table.places.count():
            return False
        return sum("-" in move for move in table.state()["moves"]) >= tiles

    play_until([table], lambda: table.round_is_over() or is_ripe())
    return not table.round_is_over() and table.hand.count() >= 3


def shoot(browser: Browser, url: str, scene: str, device: str, folder: Path, theme: str) -> Path:
    room, tiles = SCENES[scene]
    context = browser.new_context(base_url=url, color_scheme="dark" if theme == "dark" else "light", **DEVICES[device])
    page = context.new_page()

    # A round can be all but over before the table is full enough.
    for _ in range(ATTEMPTS):
        if play_to_mid_round(host(page, **room).wait_for_deal(), tiles):
            break
    path = folder / f"{scene}-{device}.png"
    page.mouse.move(0, 0)
    page.wait_for_function("() => !document.querySelector('.burst') && !document.getAnimations().length")
    page.screenshot(path=path)
    context.close()
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--scenes", nargs="+", choices=SCENES, default=list(SCENES))
    parser.add_argument("--theme", choices=["light", "dark"], default="light")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as data, Server(data) as server, sync_playwright() as playwright:
        browser = launch(playwright)
        if browser is None:
            raise SystemExit("Install Chromium or Chrome first.")
        for scene in arguments.scenes:
            for device in DEVICES:
                print(shoot(browser, server.url, scene, device, arguments.folder, arguments.theme))


if __name__ == "__main__":
    main()
