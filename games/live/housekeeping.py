"""Upkeep of the database, which keeps an old site as quick as a new one.

Every process does it, in pieces too small to hold up a move.
"""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from typing import Any

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import connection, transaction
from django.db.models import Exists, ForeignObjectRel, Model, OuterRef, QuerySet
from django.utils import timezone

from games.base import clock
from games.base.refusals import Refusal
from games.live.tasks import DatabaseThreads, Tasks
from games.models import Player, Room, RoomNews, Seat
from games.models.matches import IN_PLAY
from games.storage.expiry import EXPIRED, cleared_each_day

logger = logging.getLogger(__name__)


# The first run is early, since a home computer may never stay on for long, but after players have reconnected.
FIRST_AFTER_SECONDS = 120
EVERY_SECONDS = 24 * 60 * 60
PAUSE_SECONDS = 0.05
ROWS_AT_ONCE = 200
GUESTS_AT_ONCE = 50
# This is twice the longest silence after which a match may be claimed.
RESTS_AFTER = 60 * clock.DAY
GUESTS_KEPT_FOR = 30 * clock.DAY
# A guest in whom any other field has been set is kept.
_ORDINARY_FIELDS = {
    *("id", "public_id", "name", "face", "password", "language", "preferences", "preferences_at"),
    *("date_joined", "last_login", "login_epoch"),
}
_GOES_WITH_A_ROOM = (Seat.room, RoomNews.room, Room.follows)

ANALYZE_EVERY = 10 * clock.MINUTE
# Statistics taken of a small table make SQLite scan it whole, even after it has grown.
LEAST_ROWS_TO_ANALYZE = 1000
# ANALYZE reads only this many rows of each index, which keeps the write lock short at any size.
ROWS_SAMPLED = 1000


async def keep_house() -> None:
    database = DatabaseThreads(1, "housekeeping")
    await asyncio.sleep(FIRST_AFTER_SECONDS)
    while True:
        work = pieces()
        try:
            with suppress(Refusal):  # The database is away, and tomorrow will do.
                while await database.run(next, work, None) is not None:
                    await asyncio.sleep(PAUSE_SECONDS)
        except Exception:
            logger.exception("Housekeeping failed, and will be tried again tomorrow")
        await asyncio.sleep(EVERY_SECONDS)


def pieces() -> Iterator[int]:
    """Each step does one piece, and gives the number of matches, expired rows or guests that it has put away."""
    yield from _rest_matches()
    yield from _clear_expired()
    yield from _remove_guests()
    yield from _remove_names()


def _rest_matches() -> Iterator[int]:
    """Nothing of the match changes. It only leaves the lobby, until the next commit to it clears the mark."""
    abandoned = Room.objects.filter(IN_PLAY, deadline=None, active_at__lt=clock.now() - RESTS_AFTER)
    for rows in _in_pieces(abandoned):
        yield abandoned.filter(pk__in=[room_id for (room_id,) in rows]).update(is_resting=True)


@cleared_each_day
def _expired_sessions() -> QuerySet[Session]:
    return Session.objects.filter(expire_date__lt=timezone.now())


def _clear_expired() -> Iterator[int]:
    for expired in (find() for find in EXPIRED):
        while keys := list(expired.values_list("pk", flat=True)[:ROWS_AT_ONCE]):
            yield expired.filter(pk__in=keys).delete()[0]


def _remove_guests() -> Iterator[int]:
    """Delete old guests who never played and have no session left."""
    before = clock.as_datetime(clock.now() - GUESTS_KEPT_FOR)
    old = Player.objects.filter(is_guest=True, is_name_only=False, date_joined__lt=before)
    guests = old.exclude(last_login__gte=before)
    unused: set[int] = set()
    for rows in _in_pieces(guests):
        unused |= _unused([guest_id for (guest_id,) in rows])
        yield 0
    if not unused:
        return
    store = import_module(settings.SESSION_ENGINE).SessionStore()
    for rows in _in_pieces(Session.objects.filter(expire_date__gte=timezone.now()), "session_data"):
        unused -= {int(store.decode(data).get(SESSION_KEY, 0)) for _key, data in rows}
        yield 0
    gone = sorted(unused)
    for start in range(0, len(gone), GUESTS_AT_ONCE):
        yield _remove(gone[start : start + GUESTS_AT_ONCE])


@transaction.atomic
def _remove(guest_ids: list[int]) -> int:
    """They are looked at again under a lock, since any of them may have come back meanwhile."""
    locked = Player.objects.filter(pk__in=guest_ids).order_by("pk").select_for_update()
    unused = _unused(list(locked.values_list("pk", flat=True)))
    Room.objects.filter(pk__in=list(Seat.objects.filter(player__in=unused).values_list("room", flat=True))).delete()
    Player.objects.filter(pk__in=unused).delete()
    return len(unused)


def _remove_names() -> Iterator[int]:
    """Delete players with no device to whom nothing refers. They cannot come back, so there is nothing to wait for."""
    for rows in _in_pieces(Player.objects.filter(is_name_only=True)):
        ids = {player_id for (player_id,) in rows}
        unused = sorted(ids - _pointed_at(Player, ids, but=()))
        yield 0
        for start in range(0, len(unused), GUESTS_AT_ONCE):
            yield _remove_unused_names(unused[start : start + GUESTS_AT_ONCE])


@transaction.atomic
def _remove_unused_names(player_ids: list[int]) -> int:
    locked = Player.objects.filter(pk__in=player_ids).order_by("pk").select_for_update()
    ids = set(locked.values_list("pk", flat=True))
    unused = ids - _pointed_at(Player, ids, but=())
    Player.objects.filter(pk__in=unused).delete()
    return len(unused)


def _unused(guest_ids: list[int]) -> set[int]:
    """The guests whom no row refers to, except news and seats in rooms that they had alone and never dealt."""
    others = Seat.objects.filter(room=OuterRef("room"), player__isnull=False).exclude(pk=OuterRef("pk"))
    seats = Seat.objects.filter(player__in=guest_ids)
    alone = seats.filter(~Exists(others), is_open=False, room__started_at=None)
    host_of = dict(alone.values_list("room", "player"))
    unused = set(guest_ids) - set(seats.exclude(pk__in=alone).values_list("player", flat=True))
    unused -= {host_of[room_id] for room_id in _pointed_at(Room, set(host_of), but=_GOES_WITH_A_ROOM)}
    unused -= _pointed_at(Player, unused, but=(Seat.player, RoomNews.player))
    return {guest.pk for guest in Player.objects.filter(pk__in=unused) if _is_ordinary(guest)}


def _pointed_at(model: type[Model], ids: set[int], but: tuple[Any, ...]) -> set[int]:
    """The ids that some row refers to. Django lists the relations, so that a later model cannot be forgotten."""
    found: set[int] = set()
    for relation in model._meta.get_fields(include_hidden=True):
        if isinstance(relation, ForeignObjectRel) and all(relation.field is not each.field for each in but):
            name, rows = relation.field.name, relation.field.model._base_manager.order_by()
            found.update(rows.filter(**{f"{name}__in": ids - found}).values_list(name, flat=True).distinct())
    return found


def _is_ordinary(guest: Player) -> bool:
    others = (field for field in Player._meta.concrete_fields if field.name not in _ORDINARY_FIELDS)
    return all(field.value_from_object(guest) == field.get_default() for field in others)


def _in_pieces(rows: QuerySet[Any], *columns: str) -> Iterator[list[tuple[Any, ...]]]:
    """Each row's key and these columns. No cursor stays open between pieces."""
    ordered = rows.order_by("pk").values_list("pk", *columns)
    piece = list(ordered[:ROWS_AT_ONCE])
    while piece:
        yield piece
        piece = list(ordered.filter(pk__gt=piece[-1][0])[:ROWS_AT_ONCE])


class Analyzer:
    """Runs SQLite's ANALYZE on tables that have grown. PostgreSQL's autovacuum does that by itself.

    It checks when a match ends, and never on a timer, so that an idle server writes nothing.
    """

    def __init__(self, database: DatabaseThreads, tasks: Tasks) -> None:
        self._database, self._tasks = database, tasks
        self._next_check = 0
        self._analysed_at_row: dict[str, int] = {}

    async def analyze_if_due(self, *cause: object) -> None:
        if connection.vendor == "sqlite" and clock.now() >= self._next_check:
            self._next_check = clock.now() + ANALYZE_EVERY
            self._tasks.spawn(self._analyze())

    def refresh(self) -> list[str]:
        """Analyse the tables that have doubled since this process last did, and name them."""
        analysed = []
        with connection.cursor() as cursor:
            cursor.execute(f"PRAGMA analysis_limit = {ROWS_SAMPLED}")
            for table in connection.introspection.django_table_names(only_existing=True):
                cursor.execute(f'SELECT count(*) FROM (SELECT 1 FROM "{table}" LIMIT {LEAST_ROWS_TO_ANALYZE})')
                if cursor.fetchone()[0] < LEAST_ROWS_TO_ANALYZE:
                    continue
                (last_row,) = cursor.execute(f'SELECT max(rowid) FROM "{table}"').fetchone()
                if last_row >= 2 * self._analysed_at_row.get(table, 0):
                    with transaction.atomic():
                        cursor.execute(f'ANALYZE "{table}"')
                    self._analysed_at_row[table] = last_row
                    analysed.append(table)
        return analysed

    async def _analyze(self) -> None:
        with suppress(Refusal):
            await self._database.run(self.refresh)
