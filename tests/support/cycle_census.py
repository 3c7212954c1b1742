"""`dominoes`, with no garbage collection except at SIGUSR1, which writes what it finds to `cycles.json`.

It counts, by type, the objects that their reference counts did not free.
"""

import gc
import json
import signal
from collections import Counter
from pathlib import Path

from dominoes_site import cli

collect = gc.collect


def take_census(*_):
    gc.set_debug(gc.DEBUG_SAVEALL)
    collect()
    gc.set_debug(0)
    counts = Counter(f"{type(each).__module__}.{type(each).__name__}" for each in gc.garbage)
    gc.garbage.clear()
    collect()
    Path("cycles.draft").write_text(json.dumps(counts))
    Path("cycles.draft").replace("cycles.json")


if __name__ == "__main__":
    gc.collect = lambda generation=2: 0
    signal.signal(signal.SIGUSR1, take_census)
    cli.main()
