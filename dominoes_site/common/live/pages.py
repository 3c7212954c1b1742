"""How an app declares a live page: it subclasses `LivePage` in its `live_page.py`."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from dominoes_site.common.features import modules_named
from dominoes_site.common.live.parts import CSRF_TOKEN, Part, Rows

if TYPE_CHECKING:
    from dominoes_site.common.consumers import GuardedConsumer

_ROWS = re.compile(r"<!--rows ([\w-]+)-->")
Snapshot = TypeVar("Snapshot")
# What a viewer is shown, by elements' ids: a part's HTML, or that of each of its rows.
Shown = dict[str, str | dict[str, str]]


class Viewer(NamedTuple):
    """`view` is the browser's own word on what it shows, such as a page's number. It may hold anything."""

    player_id: int | None
    language: str
    view: Mapping[str, str]


class LivePage(ABC, Generic[Snapshot]):
    """A page that is read once for all who have it open. Make it a frozen dataclass: equal pages share one feed."""

    name: ClassVar[str]
    # Some changes are never announced: a new name, a command's work, anything while Redis is away.
    recheck_seconds: ClassVar[float] = 5.0

    @classmethod
    @abstractmethod
    def find(cls, code: str, player_id: int | None) -> Self:
        """The page that someone asks to watch. Raises Refusal."""

    @property
    @abstractmethod
    def topics(self) -> list[str]:
        """Any announcement on one of these has the page read again."""

    @abstractmethod
    def read(self, viewers: set[int | None]) -> Snapshot:
        """Makes all the queries, for all these players at once. Raises Refusal if the page is gone."""

    @abstractmethod
    def parts(self, snapshot: Snapshot, viewer: Viewer) -> Iterable[Part | Rows]:
        """Runs for each viewer at each reading, so it must make no query. Raises Refusal if they may no longer look.

        Each id must be in the page's own template, except that of Rows, which may be in one of these parts.
        """

    def marks(self, snapshot: Snapshot, viewer: Viewer) -> Iterable[str | int]:
        """What `{% if_viewer %}` finds true of this viewer, besides their player's id."""
        return ()

    async def joined(self, socket: "GuardedConsumer") -> None:
        """Called as a socket starts to watch."""

    async def left(self, socket: "GuardedConsumer") -> None:
        """Called however the watching ends."""

    def shown_to(self, snapshot: Snapshot, viewer: Viewer) -> Shown:
        parts = list(self.parts(snapshot, viewer))
        marks = frozenset(map(str, (viewer.player_id or "", *self.marks(snapshot, viewer))))
        return {part.id: part.shown(viewer.language, marks) for part in parts}

    def first_parts(
        self, request: HttpRequest, view: Mapping[str, str] | None = None, snapshot: Snapshot | None = None
    ) -> dict[str, SafeString]:
        """The parts for the page's own template, which takes them as `live` and places each with `{% part "ID" %}`."""
        viewer = Viewer(request.user.pk, get_language(), view or {})
        shown = self.shown_to(self.read({viewer.player_id}) if snapshot is None else snapshot, viewer)
        # This also sets the cookie, from which the browser fills the forms that are pushed later.
        token = get_token(request)
        texts = {name: html if isinstance(html, str) else "".join(html.values()) for name, html in shown.items()}
        texts = {name: _ROWS.sub(lambda found: texts[found[1]], text) for name, text in texts.items()}
        return {name: SafeString(text.replace(CSRF_TOKEN, token)) for name, text in texts.items()}


@cache
def pages_by_name() -> dict[str, type[LivePage[Any]]]:
    modules_named("live_page")
    pages: list[Any] = LivePage.__subclasses__()
    return {page.name: page for page in pages}
