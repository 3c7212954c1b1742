import time


def wait_until(condition, seconds=30, what="the condition"):
    """Poll until the condition gives something true, and return that."""
    give_up_at = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < give_up_at, f"gave up waiting for {what}"
        time.sleep(0.05)
    return result
