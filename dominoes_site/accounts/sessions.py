"""Django's sessions in the database, written only when they have changed and honest about why a write failed."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from functools import partial
from typing import Any, cast

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY, get_user
from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import VALID_KEY_CHARS, UpdateError
from django.contrib.sessions.models import Session
from django.db import InterfaceError, OperationalError, transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.functional import SimpleLazyObject

from games.base import clock
from games.queries.prepared import Prepared

_RENEWED_ON = "day"


@Prepared
def _stored_session(key: str) -> QuerySet[Session, Any]:
    return Session.objects.filter(session_key=key).values_list("session_data", "expire_date")


# Stored sessions are signed with this name, so it must not change.
class SessionStore(db.SessionStore):
    def __init__(self, session_key: str | None = None) -> None:
        super().__init__(session_key)
        self._stored: dict[str, Any] = {}
        self.is_in_transaction = False

    @property
    def has_unsaved_login(self) -> bool:
        return any(self.get(key) != self._stored.get(key) for key in (SESSION_KEY, HASH_SESSION_KEY))

    def renew(self) -> None:
        """A login lasts a year from the last visit, at the cost of one write a day."""
        today = clock.now() // clock.DAY
        if SESSION_KEY in self and self.get(_RENEWED_ON) != today:
            self[_RENEWED_ON] = today

    def load(self) -> dict[str, Any]:
        row = _stored_session.first(self.session_key) if self.session_key else None
        if row is None or row[1] <= timezone.now():
            self._session_key = None
            return {}
        data = self.decode(row[0])
        self._stored = deepcopy(data)
        return data

    def save(self, must_create: bool = False) -> None:
        data = dict(self.items()) if self.session_key and not must_create else None
        if self.session_key and data == self._stored:
            return
        try:
            super().save(must_create)
        except UpdateError as error:
            # Django takes any failure for a logout in another tab, and would answer 400.
            if isinstance(error.__context__, OperationalError | InterfaceError):
                raise error.__context__ from None
            raise
        self._stored = deepcopy(dict(self.items()))

    def cycle_key(self) -> None:
        """Do nothing for a new session: it has no key to change, and gets one when it is saved."""
        if self.session_key:
            super().cycle_key()

    def _get_new_session_key(self) -> str:
        """`create` tries again if the key is taken, so there is no need to ask first."""
        return get_random_string(32, VALID_KEY_CHARS)


@contextmanager
def all_or_nothing(request: HttpRequest) -> Iterator[None]:
    """One transaction, and so one disk sync, for what the block writes and for the session, login included."""
    session = cast(SessionStore, request.session)
    if session.is_in_transaction:
        yield
        return
    key = session.session_key
    session.is_in_transaction = True
    try:
        with transaction.atomic():
            yield
            session.renew()
            if session.modified:
                session.save()
    except Exception:
        request.session = SessionStore(key)
        request.user = SimpleLazyObject(partial(get_user, request))  # type: ignore[assignment]
        raise
    finally:
        session.is_in_transaction = False
