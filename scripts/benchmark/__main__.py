"""Usage: python -m scripts.benchmark SCENARIO. Prints one JSON line."""

import argparse
import json
import resource
import tempfile
from pathlib import Path

import uvloop

from scripts.benchmark import pages, play
from tests.support.server import ROOT, Server


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.benchmark", description=__doc__)
    parser.add_argument("scenario", choices=[*play.SCENARIOS, "pages"])
    parser.add_argument("--tables", type=int, default=100)
    parser.add_argument("--matches", type=int, nargs="+", default=[10_000, 100_000], help="sizes for `pages`")
    parser.add_argument("--folder", help="where the database lies; choose a real disk, not memory")
    parser.add_argument("--against", type=Path, help="another checkout, to take turns with in `saturated`")
    options = parser.parse_args()
    if options.against and (options.scenario != "saturated" or not (options.against / "manage.py").is_file()):
        parser.error("--against takes a checkout of this project, and the scenario `saturated`")
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 10_240), most_files))
    with tempfile.TemporaryDirectory(dir=options.folder) as folder:
        if options.scenario == "pages":
            figures = pages.measure(folder, options.matches)
        elif options.against:
            ours = Server(f"{folder}/this", PYTHONPATH=str(ROOT))
            with ours, Server(f"{folder}/other", PYTHONPATH=str(options.against.resolve())) as other:
                figures = uvloop.run(play.in_turns({"this": ours, "other": other}, options.tables))
        else:
            with Server(folder) as server:
                figures = uvloop.run(play.SCENARIOS[options.scenario](server, options.tables))
    print(json.dumps({"scenario": options.scenario, **figures}))


if __name__ == "__main__":
    main()
