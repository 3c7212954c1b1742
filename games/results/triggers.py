"""The triggers that keep `PlaceCount`, so that places are exact whatever changes a standing, a rating or a player.

No migration creates them, because SQLite cannot rebuild a table that a trigger names. `migrate` takes them away
before it changes anything, and afterwards puts them back and counts afresh.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from django.db import connection, transaction

from games.models import PlaceCount
from games.results.writing import TAKE_LOCK, lock_results

_COUNTS = "games_placecount"
_KEY = "board, period, depth, band, step, block"
_MAY_BE_PLACED = "({player}.is_active AND NOT {player}.is_bot)"


class _Ranked(NamedTuple):
    """A table of leaderboards' entries, and the SQL for where its `{row}` stands."""

    table: str
    period: str
    band: str
    step: str
    is_placed: str = "{row}.played > 0"


class _Trigger(NamedTuple):
    name: str
    event: str
    table: str
    condition: str
    statements: list[str]


def install() -> None:
    """Put the triggers in place and count every leaderboard, unless they are there already."""
    if not _is_migrated() or _installed() >= {each.name for each in _triggers()}:
        return
    with transaction.atomic(), connection.cursor() as cursor:
        remove()
        for trigger in _triggers():
            for statement in _creation(trigger):
                cursor.execute(statement)
        lock_results()
        cursor.execute(f"DELETE FROM {_COUNTS}")
        for ranked in _ranked_tables():
            cursor.execute(_counting(ranked, "entry", "count(*)", _may_be_placed("entry"), is_grouped=True))


def remove() -> None:
    with connection.cursor() as cursor:
        for trigger in _triggers():
            if connection.vendor == "sqlite":
                cursor.execute(f"DROP TRIGGER IF EXISTS {trigger.name}")
            else:
                cursor.execute(f"DROP FUNCTION IF EXISTS {trigger.name} CASCADE")


@contextmanager
def counted_afterwards() -> Iterator[None]:
    """Turn the triggers off for work on whole tables, which is then far quicker, and count afresh afterwards."""
    remove()
    yield
    install()


def before_migrating(plan: Any = None, **details: Any) -> None:
    if plan:
        remove()


def after_migrating(**details: Any) -> None:
    install()


def _is_migrated() -> bool:
    """Whether the database has all that the triggers name."""
    if {_COUNTS, *(ranked.table for ranked in _ranked_tables())} - set(connection.introspection.table_names()):
        return False
    with connection.cursor() as cursor:
        cursor.execute("SELECT * FROM games_player LIMIT 0")
        return any(column[0] == "is_bot" for column in cursor.description)


def _ranked_tables() -> list[_Ranked]:
    # PostgreSQL rounds when it casts to an integer, where SQLite and Python truncate.
    rating = "{row}.mu" if connection.vendor == "sqlite" else "trunc({row}.mu)"
    return [
        _Ranked("games_standing", "{row}.period", "-{row}.wins", "{row}.played"),
        _Ranked("games_rating", f"CAST('{PlaceCount.BY_RATING}' AS text)", f"-CAST({rating} AS integer)", "-{row}.mu"),
        _Ranked(
            "games_solostanding",
            f"CAST('{PlaceCount.BY_LEVEL}' AS text)",
            "-{row}.strength",
            "-{row}.wins",
            is_placed="{row}.wins > 0",
        ),
    ]


def _triggers() -> Iterator[_Trigger]:
    for ranked in _ranked_tables():
        enter, leave = (
            _counting(ranked, "NEW", "1", _may_be_placed("NEW")),
            _counting(ranked, "OLD", "-1", _may_be_placed("OLD")),
        )
        for event, statements in (("INSERT", [enter]), ("UPDATE", [enter, leave]), ("DELETE", [leave])):
            yield _Trigger(f"places_{ranked.table}_{event.lower()}", event, ranked.table, "TRUE", statements)
    was_placed, is_placed = (_MAY_BE_PLACED.format(player=row) for row in ("OLD", "NEW"))
    gain = f"CASE WHEN {is_placed} THEN 1 ELSE -1 END"
    of_player = [_counting(ranked, "entry", gain, "entry.player_id = NEW.id") for ranked in _ranked_tables()]
    yield _Trigger(
        "places_player", "UPDATE OF is_active, is_bot", "games_player", f"{was_placed} <> {is_placed}", of_player
    )
    # A count begins below zero only when a flush has emptied this table before the others.
    for event in ("INSERT", "UPDATE"):
        forget = f"DELETE FROM {_COUNTS} WHERE id = NEW.id"
        yield _Trigger(f"places_emptied_{event.lower()}", event, _COUNTS, "NEW.players <= 0", [forget])


def _may_be_placed(row: str) -> str:
    return f"(SELECT {_MAY_BE_PLACED.format(player='games_player')} FROM games_player WHERE id = {row}.player_id)"


def _counting(ranked: _Ranked, row: str, gain: str, condition: str, is_grouped: bool = False) -> str:
    """Adds `gain` to the band, the step and the block of a trigger's own row, or of each `entry` of the table."""
    period, band, step = (part.format(row=row) for part in (ranked.period, ranked.band, ranked.step))
    lines = [
        f"INSERT INTO {_COUNTS} ({_KEY}, players) SELECT {row}.board, {period}, column1, {band},",
        f"CASE WHEN column1 >= {PlaceCount.STEPS} THEN {step} ELSE 0 END,",
        f"CASE WHEN column1 = {PlaceCount.BLOCKS} THEN {row}.player_id / {PlaceCount.IDS_A_BLOCK} ELSE 0 END, {gain}",
        f"FROM (VALUES ({PlaceCount.BANDS}), ({PlaceCount.STEPS}), ({PlaceCount.BLOCKS})) AS depths",
        f", {ranked.table} AS entry" if row == "entry" else "",
        f"WHERE {ranked.is_placed.format(row=row)} AND {condition}",
        "GROUP BY 1, 2, 3, 4, 5, 6" if is_grouped else "",
        f"ON CONFLICT ({_KEY}) DO UPDATE SET players = {_COUNTS}.players + excluded.players",
    ]
    return " ".join(lines)


def _creation(trigger: _Trigger) -> list[str]:
    name, body = trigger.name, "".join(f"{statement}; " for statement in trigger.statements)
    head = f"CREATE TRIGGER {name} AFTER {trigger.event} ON {trigger.table} FOR EACH ROW WHEN ({trigger.condition})"
    if connection.vendor == "sqlite":
        return [f"{head} BEGIN {body} END"]
    # A session caches these plans, so sequential scans are off in case it made them while the tables were small.
    function = f"CREATE FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql SET enable_seqscan = off SET jit = off"
    return [
        f"{function} AS $$ BEGIN PERFORM {TAKE_LOCK}; {body} RETURN NULL; END $$",
        f"{head} EXECUTE FUNCTION {name}()",
    ]


def _installed() -> set[str]:
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT name FROM sqlite_master WHERE type = 'trigger'")
        else:
            cursor.execute("SELECT tgname FROM pg_trigger WHERE pg_table_is_visible(tgrelid)")
        return {name for (name,) in cursor.fetchall()}
