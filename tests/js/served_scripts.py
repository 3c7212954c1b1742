"""Prints the scripts of static/, or another folder, as JSON: as written, as the bundler reads them, and as served."""

import json
import sys
from pathlib import Path

from dominoes_site.common.bundles.build import build, read_modules
from dominoes_site.common.bundles.manifest import Manifest

if __name__ == "__main__":
    folder = Path(sys.argv[1] if sys.argv[1:] else "static")
    modules = read_modules(folder, Manifest.read(folder))
    scripts = {
        "written": {path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in folder.rglob("*.js")},
        "read": {name: {**vars(module), "lazy_imports": module.lazy_imports} for name, module in modules.items()},
        "served": {name: text for name, text in build(folder).items() if name.endswith(".js")},
    }
    json.dump(scripts, sys.stdout)
