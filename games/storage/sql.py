"""The few statements that run for every move, deal or round. Through the ORM they would double a move's cost."""

from collections.abc import Collection, Sequence
from typing import Any

import orjson
from django.db.backends.base.base import BaseDatabaseWrapper

Row = tuple[Any, ...]

# One statement for all of a batch's rows: executemany would wait for the interpreter lock after each.
# The casts are for PostgreSQL, which takes a column of nothing but nulls for text.
INSERT_MOVES = "INSERT INTO games_move (room_id, seq, text) {}"
INSERT_ROUNDS = "INSERT INTO games_round (room_id, number, secret, nonces, tiles, lot, events) {}"
INSERT_ROUND_SCORES = "INSERT INTO games_roundscore (room_id, round_number, seat, points, pips_left) {}"
UPDATE_EVENTS = """
    UPDATE games_round SET events = v.column3
    FROM ({}) AS v WHERE room_id = v.column1 AND number = v.column2"""
UPDATE_SEATS = """
    UPDATE games_seat SET nonce = v.column3, timeouts = v.column4, vote = v.column5, nonce_ahead = v.column6
    FROM ({}) AS v WHERE room_id = v.column1 AND number = v.column2"""
UPDATE_ROOMS = """
    UPDATE games_room SET rev = v.column2, seq = v.column3, phase = v.column4, round_number = v.column5,
        turn = CAST(v.column6 AS integer), next_secret = v.column7,
        deadline = CAST(v.column8 AS bigint), active_at = v.column9
    FROM ({}) AS v WHERE id = v.column1"""

_IDS_A_QUERY = 5000


def write_rows(connection: BaseDatabaseWrapper, statement: str, rows: Collection[Row]) -> None:
    """The statement has `{}` for a table of the rows, whose values are whole numbers, texts or None."""
    if not rows:
        return
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            # psycopg quotes each parameter in Python, and the server would parse and plan a longer text every time.
            columns = (_json_column(number, values) for number, values in enumerate(zip(*rows, strict=True)))
            table = f"SELECT {', '.join(columns)} FROM jsonb_array_elements(%s::jsonb) AS each_row"
            cursor.execute(statement.format(table), [orjson.dumps(list(rows)).decode()])
        else:
            table = "VALUES " + ",".join([f"({_marks(next(iter(rows)))})"] * len(rows))
            cursor.execute(statement.format(table), [value for row in rows for value in row])


def _json_column(number: int, values: Row) -> str:
    kind = "bigint" if any(isinstance(value, int) for value in values) else "text"
    return f"(each_row->>{number})::{kind} AS column{number + 1}"


def read_revs(connection: BaseDatabaseWrapper, room_ids: Sequence[int], lock: bool = False) -> dict[int, int]:
    """Each room's `rev`. Locks are taken in id order, so two batches cannot deadlock on them."""
    revs: dict[int, int] = {}
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            suffix = " ORDER BY id FOR NO KEY UPDATE" if lock else ""
            ids = "{" + ",".join(map(str, room_ids)) + "}"
            cursor.execute(f"SELECT id, rev FROM games_room WHERE id = ANY(%s::bigint[]){suffix}", [ids])
            return dict(cursor.fetchall())
        for start in range(0, len(room_ids), _IDS_A_QUERY):
            some = room_ids[start : start + _IDS_A_QUERY]
            cursor.execute(f"SELECT id, rev FROM games_room WHERE id IN ({_marks(some)})", some)
            revs.update(cursor.fetchall())
    return revs


def _marks(values: Sequence[object]) -> str:
    return ",".join(["%s"] * len(values))
