"""The `dominoes` command, with one migration that waits for the file `verdict` in the data folder: "go" or "fail"."""

import os
import time
from pathlib import Path

HELD = "0009_fill_in_tallies"

# The process that migrates imports this file under the second name.
if __name__ in ("__main__", "__mp_main__"):
    from django.db.migrations import Migration

    from dominoes_site.cli import main
    from dominoes_site.server.upgrade import progress

    verdict, apply = Path(os.environ["DOMINOES_DATA_DIR"], "verdict"), Migration.apply

    def apply_when_told(migration, state, editor, *arguments):
        if migration.name == HELD:
            while not (verdict.exists() and verdict.read_text()):
                editor.execute("SELECT 1")
                time.sleep(0.05)
            assert verdict.read_text() == "go", "the migration failed"
        return apply(migration, state, editor, *arguments)

    Migration.apply, progress.REPEAT_SECONDS = apply_when_told, 0.2
    if __name__ == "__main__":
        main()
