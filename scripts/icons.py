"""Renders the PNGs in static/icons from the SVGs beside them: .venv/bin/python scripts/icons.py [BROWSER]"""

import shutil
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

ICONS = Path(__file__).resolve().parent.parent / "static" / "icons"
FELT = "#1f6547"
# Source, width, height, background, and the share of the picture that the drawing takes.
PICTURES = {
    "icon-192": ("icon", 192, 192, "none", 1.0),
    "icon-512": ("icon", 512, 512, "none", 1.0),
    "maskable-512": ("icon", 512, 512, FELT, 0.8),
    "touch-180": ("icon", 180, 180, FELT, 0.95),
    "preview": ("preview", 1200, 630, FELT, 1.0),
}


def main() -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=next(iter(sys.argv[1:]), shutil.which("chromium")))
        for name, (source, width, height, background, scale) in PICTURES.items():
            page = browser.new_page(viewport={"width": width, "height": height})
            style = f"body {{ margin: 0; background: {background} }} svg {{ display: block; scale: {scale} }}"
            page.set_content(f"<style>{style}</style>{(ICONS / f'{source}.svg').read_text()}")
            page.screenshot(path=ICONS / f"{name}.png", omit_background=True)
        browser.close()


if __name__ == "__main__":
    main()
