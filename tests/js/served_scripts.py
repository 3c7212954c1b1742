"""Prints each script as it is written and as it is served, as JSON."""

import json
import sys
from pathlib import Path

from dominoes_site.server.static_files import minified

if __name__ == "__main__":
    scripts = [
        {"name": path.as_posix(), "written": path.read_text("utf-8"), "served": minified(path).decode()}
        for path in sorted(Path("static").rglob("*.js"))
    ]
    json.dump(scripts, sys.stdout)
