"""Finding a browser, and opening pages that remember their script errors."""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from playwright.sync_api import Browser, Playwright

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1440, "height": 900}}

_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
_PLACES = (
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "C:/Program Files/Google/Chrome/Application/chrome.exe",
)
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
# The address bar's pop-ups cost a second of CPU in each new context. This list replaces Playwright's own, so
# it repeats those entries of Playwright's that matter to the tests.
_FEATURES_OFF = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI,InitialWebUI,"
    "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,"
    "LensOverlay,MediaRouter,PaintHolding,ThirdPartyStoragePartitioning,OptimizationHints,NetworkTimeServiceQuerying,"
    "AimEnabled,PreconnectToSearch,SpareRendererForSitePerProcess,RenderDocument"
)
# Chromium without the windows, tabs and toolbars that it would draw for each context. It shows no notifications and
# fetches no icons.
_SHELL = "chromium-headless-shell"
_THRIFTY = [
    # This gives text the same widths in the shell as in the whole browser.
    "--font-render-hinting=none",
    # A test's page is closed too soon for the optimising compilers to save any time.
    "--js-flags=--no-maglev --no-turbofan --min-semi-space-size=32",
    "--disable-site-isolation-trials",
    "--disable-audio-output",
]
# With no memory for pixels, pages are styled, laid out, animated and hit-tested as ever, but screenshots are blank.
_NO_PIXELS = "--force-gpu-mem-available-mb=1"

_VIOLATIONS = "axe.run({resultTypes: ['violations']}).then(({violations}) => ({violations}))"


def launch_for_tests(playwright: Playwright, arguments: Sequence[str] = (), whole: bool = False) -> Browser | None:
    """The headless shell, which takes less CPU, unless it is not installed or the `whole` browser is wanted."""
    whole = whole or bool(os.environ.get("TEST_WHOLE_CHROMIUM"))
    no_pixels = [_NO_PIXELS] if os.environ.get("CI") else []
    return launch(playwright, [*_THRIFTY, *no_pixels, *arguments], _NAMES if whole else (_SHELL, *_NAMES))


def launch(playwright: Playwright, arguments: Sequence[str] = (), names: Sequence[str] = _NAMES) -> Browser | None:
    """An installed Chromium or Chrome, else one that Playwright fetches; None if neither can be had."""
    candidates = [*map(shutil.which, names), *_PLACES, playwright.chromium.executable_path]
    found = next((path for path in candidates if path and Path(path).exists()), None)
    if found is None:
        if subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=False).returncode:
            return None
        found = playwright.chromium.executable_path
    return playwright.chromium.launch(
        executable_path=found, args=[*_QUIET, f"--disable-features={_FEATURES_OFF}", *arguments]
    )


def watch_for_errors(page, errors):
    """Collect uncaught exceptions and console errors, such as a blocked inline script. Failed requests are not."""

    def on_console(message):
        if message.type == "error" and not _is_failed_request(message):
            errors.append(f"{page.url}: {message.text}")

    page.on("pageerror", lambda error: errors.append(f"{page.url}: {error.stack or error}"))
    page.on("console", on_console)


def _is_failed_request(message):
    # The whole Chromium asks for a page's icon after the page has loaded. If the test has gone to about:blank by then,
    # it asks from there, and refuses its own request because a blank page may not reach loopback.
    is_from_a_blank_page = message.location["url"] == "about:blank" and message.text.startswith("Access to resource at")
    return is_from_a_blank_page or message.text.startswith(("Failed to load resource", "WebSocket connection to"))


def assert_accessible(page):
    """Assert that axe finds no violation, in either theme."""
    from axe_playwright_python.base import AXE_SCRIPT, AxeResults

    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        results = AxeResults(page.evaluate(_VIOLATIONS))
        assert results.violations_count == 0, f"{page.url} in {scheme}:\n{results.generate_report()}"
