"""Python's garbage collector, set for processes that load much code and live a short while."""

import atexit
import gc


def collect_seldom() -> None:
    """By default the collector walks the loaded code again and again, and once more on the way out."""
    gc.set_threshold(50_000, 20, 100)
    atexit.register(gc.freeze)
