"""Makes the data in release/ with the released commit: `python -m tests.upgrade.make_release`.

That data stands for sites in the field. When a test fails on it, mend the migration and leave the data alone.
"""

import json
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from tests.support.server import ROOT, Server
from tests.support.services import PostgreSQL, postgresql_program
from tests.upgrade.readings import RELEASE, SECRET_KEY, Visit, read_everything

COMMIT = "969ab8a"


def released_server(checkout, data_dir, **settings):
    # -P keeps the working folder, and so the latest version, off the path.
    command = [sys.executable, "-P", "-m", "dominoes_site"]
    return Server(data_dir, command=command, PYTHONPATH=str(checkout), DOMINOES_SECRET_KEY=SECRET_KEY, **settings)


def sqlite_dump(file):
    with closing(sqlite3.connect(file)) as database:
        return list(database.iterdump())


def postgresql_dump(checkout, data_dir, file):
    """The same rows, as the release itself moves them to PostgreSQL."""
    postgresql = PostgreSQL().start()
    try:
        url = postgresql.new_database()
        released_server(checkout, data_dir, DATABASE_URL=url).manage("import_sqlite", str(file))
        command = [postgresql_program("pg_dump"), "--no-owner", "--rows-per-insert=1000", url]
        lines = subprocess.check_output(command, text=True).splitlines()
    finally:
        postgresql.remove()
    # Settings and psql's own commands differ between versions of PostgreSQL.
    return [line for line in lines if line and not line.startswith(("--", "SET ", "\\"))]


def json_lines(groups):
    """A line for each answer, so that one can be found and read."""
    for number, (group, answers) in enumerate(groups.items()):
        yield f'{"}," if number else "{"}\n"{group}": {{'
        yield ",\n".join(f"  {compact(name)}: {compact(answer)}" for name, answer in answers.items())
    yield "}\n}"


def compact(value):
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def write(name, lines):
    (RELEASE / name).write_text("\n".join(lines) + "\n", encoding="utf-8")


def main(folder):
    checkout, file = folder / "release", folder / "site" / "dominoes.sqlite3"
    subprocess.run(["git", "clone", "--quiet", "--no-checkout", ROOT, checkout], check=True)
    subprocess.run(["git", "checkout", "--quiet", COMMIT], cwd=checkout, check=True)
    server = released_server(checkout, file.parent)
    server.manage("migrate")
    cast = json.loads(server.shell(f"import runpy; runpy.run_path({str(RELEASE / 'fill.py')!r})"))
    write("cast.json", [json.dumps(cast, ensure_ascii=False, indent=1)])
    write("sqlite.sql", sqlite_dump(file))
    write("postgresql.sql", postgresql_dump(checkout, folder / "moved", file))
    with server:
        write("answers.json", json_lines(read_everything(Visit(server, cast))))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
