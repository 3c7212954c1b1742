"""Runs a start-up chore in a process of its own, because Python would keep most of the memory that it used.

That process imports this module before Django is set up, so it must not import any model.
"""

import multiprocessing
import sys
from collections.abc import Callable

import django
from django.utils.module_loading import import_string

from dominoes_site.environment import SetupError
from games.live.workers import depend_on_parent


def run(chore: Callable[..., None], *arguments: object) -> None:
    """Wait for the chore. If it fails, it prints why, and this process exits too."""
    name = f"{chore.__module__}.{chore.__name__}"
    process = multiprocessing.get_context("spawn").Process(target=_carry_out, args=(name, arguments))
    process.start()
    try:
        process.join()
    finally:
        process.kill()  # This matters only after Ctrl-C, which the chore ignores.
    if process.exitcode and process.exitcode < 0:
        raise SetupError(f"Starting up was ended by signal {-process.exitcode}. Memory may have run out.")
    if process.exitcode:
        sys.exit(1)


def _carry_out(name: str, arguments: tuple[object, ...]) -> None:
    depend_on_parent()
    try:
        django.setup()
        import_string(name)(*arguments)
    except SetupError as error:
        sys.exit(f"dominoes: {error}")
