"""Makes `manage.py test` run the tests, which are written for pytest."""

import os
import subprocess
import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError

_NEEDED = ("pytest", "pytest_django", "pytest_timeout", "xdist")


class PytestRunner:
    def __init__(self, keyword: str, quick: bool, failfast: bool, parallel: int, verbosity: int, **others: Any) -> None:
        self._options = [
            *(["-k", keyword] if keyword else []),
            *(["--quick"] if quick else []),
            *(["--exitfirst"] if failfast else []),
            *([f"--numprocesses={parallel}"] if parallel else []),
            f"--verbosity={verbosity - 1}",
        ]

    @classmethod
    def add_arguments(cls, parser: ArgumentParser) -> None:
        parser.epilog = "Labels are pytest's paths, such as tests/clubs. Put any other pytest options after `--`."
        parser.add_argument("-k", dest="keyword", help="run only the tests whose names match")
        parser.add_argument("--quick", action="store_true", help="leave out the slow tests")
        parser.add_argument("--failfast", action="store_true", help="stop at the first failure")
        parser.add_argument("--parallel", nargs="?", const="auto", metavar="N", help="default N: the number of cores")

    def run_tests(self, labels: Sequence[str]) -> int:
        root: Path = settings.PACKAGE_DIR.parent
        if not (root / "tests" / "settings.py").is_file():
            raise CommandError("An installed copy has no tests. In a clone, run: python3 scripts/dev.py test")
        if not all(map(find_spec, _NEEDED)):
            raise CommandError("The tests need pytest. This installs it and runs them: python3 scripts/dev.py test")
        # This process has loaded the real settings and data folder, so pytest must load its own in a new process.
        environment = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
        return subprocess.call([sys.executable, "-m", "pytest", *self._options, *labels], cwd=root, env=environment)
