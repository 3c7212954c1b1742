"""daphne's `runserver`, which serves sockets too.

The usual way to get it is to list daphne in INSTALLED_APPS. That would import Twisted in every command, and would
create daphne's event loop before `dominoes serve` has chosen uvloop. This module is imported only by `runserver`.
"""

import asyncio
import os
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from daphne.management.commands import runserver
from daphne.server import twisted_loop
from django.conf import settings
from django.utils import autoreload

from dominoes_site.environment import SetupError

STOP_SECONDS = 10


class Command(runserver.Command):  # type: ignore[misc]
    help = "Serve the site for development, and restart when its code or templates change. Use `serve` to host it."

    def run(self, **options: Any) -> None:
        autoreload.autoreload_started.connect(_watch_service_worker)
        autoreload.file_changed.connect(_restart)
        with ExitStack() as self._cleanup:
            super().run(**options)

    def get_application(self, options: dict[str, Any]) -> Any:
        """The site's application serves static files itself, so daphne's wrapper for them is left out."""
        # These are imported under the reloader, so that after an error in them it waits for the next edit.
        from dominoes_site.server import startup
        from games.live.runtime import current_runtime

        if "DOMINOES_LOCAL_URL" not in os.environ:
            settings.LOCAL_URL = f"http://localhost:{self.port}"
        try:
            self._lock = startup.claim_data_folder()
            # Django has already warned of any pending migrations. One that is still being written must not be applied.
            if not startup.pending_migrations():
                startup.prepare_database()
        except SetupError as error:
            self.stderr.write(f"dominoes: {error}")
            # This is not the main thread, where sys.exit would do.
            os._exit(1)
        self._cleanup.callback(_stop, current_runtime())
        return runserver.get_default_application()


def _watch_service_worker(sender: autoreload.BaseReloader, **kwargs: Any) -> None:
    """Other static files are read at each request, but a view builds this script once."""
    sender.watch_dir(settings.ASSETS_DIR / "static", "js/notify/worker.js")


def _restart(file_path: Path, **kwargs: Any) -> None:
    """For a template or a translation, Django would clear only its own caches and not the site's rendered pieces."""
    if file_path.suffix in (".html", ".txt", ".mo"):
        autoreload.trigger_reload(str(file_path))


def _stop(runtime: Any) -> None:
    """Commit the moves that are waiting, end the bots' processes and tell open pages to reconnect."""
    if twisted_loop.is_running() and runtime.writer.is_started:
        with suppress(TimeoutError):
            asyncio.run_coroutine_threadsafe(runtime.stop(), twisted_loop).result(STOP_SECONDS)
