"""Every page, API call, socket message and command, on a usual site and on one with ten times the data."""

import logging
import os
import shutil
import sys
from pathlib import Path

import django

from scripts.benchmark.harness.scenario import Figures, Run, Scenario

USUAL_SIZE = 50


def sweep(run: Run) -> Figures:
    """The size is the usual club's, and it seeds the data too. The whole table goes to stderr, worst first."""
    size, folder = run.size or USUAL_SIZE, Path(run.folder)
    os.environ.update(
        DJANGO_SETTINGS_MODULE="dominoes_site.settings", DOMINOES_DATA_DIR=run.folder, DOMINOES_RATE_LIMITS="off"
    )
    for shared_service in ("DATABASE_URL", "REDIS_URL"):
        os.environ.pop(shared_service, None)
    django.setup()
    logging.disable(logging.WARNING)
    from django.core.management import call_command
    from django.db import connection

    from scripts.benchmark.sweep import commands, pages, sites, sockets
    from scripts.benchmark.sweep.meter import Meter

    call_command("migrate", verbosity=0)
    connection.close()
    database, meters = Path(connection.settings_dict["NAME"]), []
    empty = shutil.copy(database, folder / "empty.sqlite3")
    for each in (size, 10 * size):
        connection.close()
        shutil.copy(empty, database)
        site = sites.fill(each)
        meters.append(meter := Meter(database))
        pages.measure(meter, site)
        commands.measure(meter, site, folder)
        connection.close()
        with run.server() as server:
            sockets.measure(meter, site, server)
        for leftover in folder.glob(f"{database.name}-*"):
            leftover.unlink()

    usual, large = (meter.costs for meter in meters)
    ratios = {name: large[name].ms / usual[name].ms for name in usual if name in large}
    worst_first = sorted(ratios, key=ratios.__getitem__, reverse=True)
    skipped = {name: why for meter in meters for name, why in meter.skipped.items() if name not in ratios}
    print("ratio  usual ms  tenfold ms  its longest write", file=sys.stderr)
    for name in worst_first:
        costs = f"{usual[name].ms:9.1f} {large[name].ms:11.1f} {large[name].write_ms:18.1f}"
        print(f"{ratios[name]:5.1f} {costs}  {name}", file=sys.stderr)
    for name, why in skipped.items():
        print(f"skipped {name}: {why}", file=sys.stderr)
    slowest = sorted(ratios, key=lambda name: -large[name].ms)[:5]
    longest_writes = sorted(ratios, key=lambda name: -large[name].write_ms)[:5]
    return {
        "timed": len(ratios),
        "skipped": len(skipped),
        "over_twice": {name: round(ratios[name], 1) for name in worst_first if ratios[name] > 2},
        "slowest_ms": {name: round(large[name].ms) for name in slowest},
        "longest_write_ms": {name: round(large[name].write_ms) for name in longest_writes},
    }


SCENARIOS: dict[str, Scenario] = {"sweep": sweep}
