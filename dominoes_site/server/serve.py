"""`dominoes serve`: check the set-up, migrate, and run daphne."""

import argparse
import asyncio
import gc
import os
import sys
from contextlib import suppress

import django
from django.conf import settings

from dominoes_site.server import network


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="dominoes serve", description="Migrate the database and serve the site.")
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets your network in (default: %(default)s)")
    parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")
    parser.add_argument("--public-url", metavar="URL", help="the address of a proxy or tunnel in front of the site")
    options = parser.parse_args(arguments)

    listener = network.bind(options.host, options.port)
    os.environ["DOMINOES_LOCAL_URL"], os.environ["DOMINOES_LAN_URL"] = network.site_urls(*listener.getsockname()[:2])
    if options.public_url:
        os.environ["DOMINOES_PUBLIC_URL"] = options.public_url
    django.setup()

    from dominoes_site.server import startup

    lock = startup.claim_data_folder()
    startup.check_redis()
    _tune_process()

    # daphne makes its event loop on import, so this comes after the choice of loop.
    from dominoes_site.asgi import application
    from dominoes_site.server.daphne_server import GuardedServer

    startup.prepare_database()
    _settle_heap()
    GuardedServer(application, listener, on_ready=lambda: print(greeting(), flush=True)).run()
    if lock:
        lock.release()


def greeting() -> str:
    from games.links import is_loopback, site_url

    lines = [f"Dominoes is at {settings.LOCAL_URL} (data in {settings.DATA_DIR}). Ctrl-C stops it."]
    if is_loopback(site_url()):
        lines += [
            "Only this computer can reach it. To play with friends, start it again with",
            "  --host 0.0.0.0      for those on your network, or",
            "  --public-url URL    for anyone, through an HTTPS proxy or tunnel.",
        ]
    else:
        lines.append(f"Friends can reach it at {site_url()}")
    return "\n".join(lines)


def _tune_process() -> None:
    if sys.platform != "win32":
        import resource

        import uvloop

        asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())
        # Each socket is an open file, and the usual soft limit is a few hundred.
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 10_240 if hard == resource.RLIM_INFINITY else hard
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def _settle_heap() -> None:
    """Load the pages' code now, then spare the collector from walking it: those pauses are most of the p99."""
    from django.urls import get_resolver

    get_resolver().check()
    gc.collect()
    gc.freeze()
    # Closed sockets are cyclic garbage, so full collections must stay frequent enough to free them.
    gc.set_threshold(10_000, 10, 5)
