"""What every scenario is given, and what it answers."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from tests.support.server import ROOT, Server

Figures = dict[str, Any]


class Run(NamedTuple):
    """`size` is a scenario's main count, or None for its usual one. `checkout` has the server's code."""

    folder: str
    size: int | None
    matches: list[int]
    checkout: Path = ROOT
    against: Path | None = None
    seconds: int | None = None

    def server(self, **environment: str) -> Server:
        return Server(self.folder, PYTHONPATH=str(self.checkout), PYTHONSAFEPATH="1", **environment)


Scenario = Callable[[Run], Figures]


def cpu_seconds(server: Server) -> float:
    """User and system time, in every thread."""
    return sum(psutil.Process(server.process.pid).cpu_times()[:2])


def exact_cpu_seconds(server: Server) -> float:
    """For a single request, where psutil's ticks of 10 ms are too coarse. It needs Linux."""
    threads = Path(f"/proc/{server.process.pid}/task").glob("*/schedstat")
    return sum(int(each.read_text().split()[0]) for each in threads) / 1e9


def percentiles(seconds: list[float]) -> Figures:
    ordered = sorted(seconds)
    return {
        "p50_ms": round(1000 * ordered[len(ordered) // 2], 1),
        "p99_ms": round(1000 * ordered[int(0.99 * (len(ordered) - 1))], 1),
    }
