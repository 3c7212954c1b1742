"""Stand-ins for the browsers that watch a live page."""

import asyncio
import json
from types import SimpleNamespace
from unittest.mock import patch

from dominoes_site.common.live import parts
from dominoes_site.common.live.feed import Feed, Watcher
from dominoes_site.common.live.pages import Viewer


class Onlooker:
    """Applies what it is pushed, as the page's script does."""

    def __init__(self, player_id=None, language="en", **view):
        self.watcher = Watcher(self, Viewer(player_id, language, view))
        self.frames, self.parts, self.rows, self.has_ended = [], {}, {}, False

    async def push(self, text):
        self.frames.append(text)
        self.take(json.loads(text))

    def take(self, message):
        self.has_ended |= message["type"] == "watch_ended"
        if message["type"] == "parts":
            self.parts |= message["parts"]
            for name, rows in message["rows"].items():
                self.rows[name] = {row["id"]: row.get("html") or self.rows[name][row["id"]] for row in rows}

    @property
    def text(self):
        return "".join([*self.parts.values(), *(html for rows in self.rows.values() for html in rows.values())])


class _InThisThread:
    """Database threads that use the test's own connection, so that they see its rows and their queries are counted."""

    async def run(self, function, *arguments):
        return function(*arguments)


def feed_of(page, onlookers):
    feed = Feed(SimpleNamespace(database=_InThisThread()), page)
    feed.watchers |= {each.watcher for each in onlookers if not each.has_ended}
    return feed


def step(feed):
    """One reading and its pushes; gives the pause. It runs with no event loop, inside which Django refuses queries."""
    work = feed.refresh()
    try:
        # A rest of any length would need a loop.
        with patch("dominoes_site.common.live.feed.REST_SECONDS", 0):
            while True:
                assert not asyncio.isfuture(work.send(None))
    except StopIteration as end:
        return end.value


def refresh(page, onlookers):
    return step(feed_of(page, onlookers))


def count_renders(monkeypatch):
    """Forgets all renderings, and gives a list that gains the template of each part that is rendered from now on."""
    rendered, render = [], parts.render_to_string
    parts.recent.clear()
    monkeypatch.setattr(parts, "render_to_string", lambda name, context: rendered.append(name) or render(name, context))
    return rendered
