"""Count the frames that Chromium drops while a tile is in the air, on a slowed CPU: python -m scripts.frames"""
# The tests' helpers, which set the scenes here too, carry no annotations.
# mypy: allow-untyped-calls

import argparse
import json
import os
import tempfile
from typing import Any

from playwright.sync_api import Browser, sync_playwright

from tests.support.browser.chromium import DESKTOP, PHONE, launch
from tests.support.browser.scenes import SCENES, Staged
from tests.support.seeds import SEED_FILE, page_script
from tests.support.server import Server
from tests.support.sockets import on_turn

DEVICES: dict[str, dict[str, Any]] = {"phone": PHONE, "desktop": DESKTOP}
CATEGORIES = ["blink.user_timing", "disabled-by-default-devtools.timeline.frame"]
BETWEEN_MOVES_MS = 900
MARK_FLIGHTS = """
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (frames, timing) {
        const animation = animate.call(this, frames, timing);
        if (this.matches(".tile-flight")) {
            animation.ready.then(() => performance.mark("flight", {startTime: animation.startTime}));
            const end = () => performance.mark("landed", {startTime: animation.startTime + timing.duration});
            animation.finished.then(end);
        }
        return animation;
    };
"""


def play(staged: Staged, moves: int) -> None:
    for _ in range(moves):
        mover = on_turn(staged.clients)
        if mover is None:
            return
        if mover is staged.clients[0]:
            seq = mover.state["seq"]
            staged.table.play(mover.state["legal"][0])
            mover.until(lambda state, seq=seq: state["seq"] > seq)
        else:
            mover.move()
        staged.page.wait_for_timeout(BETWEEN_MOVES_MS)


def summary(trace: list[dict[str, Any]]) -> str:
    """A partial frame has the tile where it should be, while some other change to the page waits for the next."""

    def times(name: str, is_partial: bool = False) -> list[int]:
        named = (event for event in trace if event["name"] == name)
        return sorted(event["ts"] for event in named if bool(event["args"].get("hasPartialUpdate")) == is_partial)

    flights = list(zip(times("flight"), times("landed"), strict=False))
    drawn, dropped, partial = (
        sum(start <= time < end for time in moments for start, end in flights)
        for moments in (times("DrawFrame"), times("DroppedFrame"), times("DroppedFrame", is_partial=True))
    )
    return f"{len(flights)} flights, {drawn} frames drawn, {partial} of them partial, {dropped} dropped"


def measure(browser: Browser, server: Server, scene: str, device: str, arguments: argparse.Namespace) -> str:
    context = browser.new_context(base_url=server.url, **DEVICES[device])
    context.add_init_script(page_script(1) + ";" + MARK_FLIGHTS)
    staged = Staged(server, context.new_page(), scene, touch=device == "phone").to_my_first_turn()
    # The first move also fetches the parts of the page that come later.
    play(staged, 1)
    context.new_cdp_session(staged.page).send("Emulation.setCPUThrottlingRate", {"rate": arguments.slowdown})
    browser.start_tracing(page=staged.page, categories=CATEGORIES)
    play(staged, arguments.moves)
    trace = json.loads(browser.stop_tracing())["traceEvents"]
    staged.close()
    context.close()
    return summary(trace)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scenes", nargs="+", choices=SCENES, default=["partners", "train-4"])
    parser.add_argument("--devices", nargs="+", choices=DEVICES, default=list(DEVICES))
    parser.add_argument("--slowdown", type=float, default=4)
    parser.add_argument("--moves", type=int, default=20)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as data:
        os.environ[SEED_FILE] = f"{data}/seed"
        with Server(data) as server, sync_playwright() as playwright:
            browser = launch(playwright)
            if browser is None:
                raise SystemExit("Install Chromium or Chrome first.")
            for scene in arguments.scenes:
                for device in arguments.devices:
                    print(f"{scene}, {device}: {measure(browser, server, scene, device, arguments)}")


if __name__ == "__main__":
    main()
