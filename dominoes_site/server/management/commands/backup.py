import os
import shutil
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError, connection

from dominoes_site.server.secret_key import connect_apart


class Command(BaseCommand):
    help = "Copy the database to FILE as it stands at one moment. Safe while people play."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if file.exists():
            raise CommandError(f"{file} exists already. Choose another name, or remove it first.")
        try:
            # Write to a private temporary file and rename it, so that an interrupted backup never has the name.
            handle, name = tempfile.mkstemp(dir=file.parent, prefix=".backup-")
            os.close(handle)
            draft = Path(name)
            try:
                (_copy_sqlite if connection.vendor == "sqlite" else _dump_postgresql)(draft)
                draft.replace(file)
            finally:
                draft.unlink(missing_ok=True)
        except (OSError, sqlite3.Error) as error:
            raise CommandError(f"{file} could not be written: {getattr(error, 'strerror', error)}.") from None
        self.stdout.write(f"Saved {file} ({file.stat().st_size:,} bytes).")


def _copy_sqlite(target: Path) -> None:
    source = Path(connection.settings_dict["NAME"])
    if not source.exists():
        raise CommandError(f"There is no database at {source}. Is DOMINOES_DATA_DIR the one that the server uses?")
    with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(target)) as copy:
        live.backup(copy)
        copy.execute("PRAGMA journal_mode=DELETE")


def _is_behind_pooler() -> bool:
    """A pooler reports a made-up backend process id when a client connects."""
    try:
        with connect_apart() as database:
            return bool(database.execute("SELECT pg_backend_pid()").fetchone()[0] != database.info.backend_pid)
    except DatabaseError as error:
        raise CommandError(" ".join(str(error).split())) from None


def _dump_postgresql(target: Path) -> None:
    if not shutil.which("pg_dump"):
        raise CommandError("pg_dump is not on the PATH. Install PostgreSQL's client programs.")
    if _is_behind_pooler():
        raise CommandError(
            "DATABASE_URL leads to a pooler such as PgBouncer, where pg_dump would spoil a connection that the site "
            "uses. Run this with DATABASE_URL set to PostgreSQL's own address."
        )
    # psql and pg_dump take the same arguments to connect, and the password stays out of the process list.
    (_, *connect), secrets = connection.client.settings_to_cmd_args_env(connection.settings_dict, [])
    command = ["pg_dump", "--format=custom", "--no-owner", "--no-password", f"--file={target}", *connect]
    done = subprocess.run(command, env={**os.environ, **(secrets or {})}, capture_output=True, text=True, check=False)
    if done.returncode:
        raise CommandError(" ".join(done.stderr.split()))
