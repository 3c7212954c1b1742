"""Makes the data in releases/COMMIT/ with that commit's own code: `python -m tests.upgrade.make_release COMMIT`.

That data stands for sites in the field. When a test fails on it, mend the migration and leave the data alone.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from games.base import clock
from tests.support.server import ROOT
from tests.support.services import PostgreSQL, postgresql_program
from tests.upgrade.readings import read_everything
from tests.upgrade.sites import Database, Release, opened, server_at


def released_server(checkout, data_dir, **settings):
    return server_at(clock.now(), data_dir, PYTHONPATH=str(checkout), **settings)


def sqlite_dump(folder):
    with Database(folder).connect() as connection:
        return list(connection.iterdump())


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


def main(release, folder):
    def write(name, lines):
        (release.folder / name).write_text("\n".join(lines) + "\n", encoding="utf-8")

    checkout, file = folder / "release", folder / "site" / "dominoes.sqlite3"
    subprocess.run(["git", "clone", "--quiet", "--no-checkout", ROOT, checkout], check=True)
    subprocess.run(["git", "checkout", "--quiet", release.commit], cwd=checkout, check=True)
    server = released_server(checkout, file.parent)
    server.manage("migrate")
    cast = json.loads(server.shell(f"import runpy; runpy.run_path({str(release.folder / 'fill.py')!r})"))
    write("cast.json", [json.dumps(cast, ensure_ascii=False, indent=1)])
    write("sqlite.sql", sqlite_dump(file.parent))
    write("postgresql.sql", postgresql_dump(checkout, folder / "moved", file))
    (reopened := folder / "reopened").mkdir()
    with opened(release, Database(reopened), PYTHONPATH=str(checkout)) as site:
        write("answers.json", json_lines(read_everything(site)))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Release(sys.argv[1]), Path(temporary))
