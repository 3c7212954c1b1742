"""A request that is turned down, with the code and words that the socket and the API both send."""

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

_STATUSES = {
    "malformed": 400,
    "unauthorized": 401,
    "forbidden": 403,
    "not_seated": 403,
    "not_found": 404,
    "too_large": 413,
    "rate_limited": 429,
    "unavailable": 503,
}


class Refusal(Exception):
    """The text stays lazy, so it is translated for its reader and not on the thread that raised it."""

    def __init__(self, code: str, text: str | Promise, **values: object) -> None:
        super().__init__(code)
        self.code = code
        self._text = text
        self._values = values

    @property
    def message(self) -> str:
        return str(self._text) % self._values if self._values else str(self._text)

    @property
    def status(self) -> int:
        """The HTTP status; any other code is a conflict with the room's state."""
        return _STATUSES.get(self.code, 409)


UNAVAILABLE = _("The site cannot save right now. Nothing is lost. Try again in a moment.")


def unavailable() -> Refusal:
    return Refusal("unavailable", UNAVAILABLE)


def no_such_room() -> Refusal:
    return Refusal("not_found", _("There is no table with that code."))
