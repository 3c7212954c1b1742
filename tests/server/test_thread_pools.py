"""The bounded threads that serve pages, and what those who cannot be served are told."""

import asyncio
import json
import threading
from types import SimpleNamespace

import pytest
from django.http import HttpResponse, StreamingHttpResponse

from dominoes_site.server import thread_pool
from dominoes_site.server.handler import PageHandler
from dominoes_site.server.thread_pool import ThreadPool


class Site:
    """The real handler before a view that holds its thread until it is let go."""

    def __init__(self, max_wait=60):
        self.handler = PageHandler()
        self.handler.pages = ThreadPool("pages", threads=2, max_wait=max_wait)
        self.handler.get_response = self._view
        self.served, self.threads, self.let_go = [], set(), threading.Event()

    def _view(self, request):
        self.served.append(request.path)
        self.threads.add(threading.current_thread())
        if request.path.endswith("/held"):
            assert self.let_go.wait(30)
        if request.path == "/download":
            return StreamingHttpResponse(self._endless())
        return HttpResponse("served")

    async def _endless(self):
        while True:
            yield b"more"
            await asyncio.sleep(0.01)

    def ask(self, path, method="GET", **headers):
        """A task that gives the status, headers and text. Its `hang_up()` is the client's going away."""
        inbox, sent = asyncio.Queue(), []
        inbox.put_nowait({"type": "http.request"})
        named = [(name.replace("_", "-").encode(), value.encode()) for name, value in headers.items()]

        async def send(message):
            sent.append(message)

        async def answer():
            await self.handler({"type": "http", "method": method, "path": path, "headers": named}, inbox.get, send)
            text = b"".join(part.get("body", b"") for part in sent).decode()
            return sent[0]["status"], {name.decode(): value.decode() for name, value in sent[0]["headers"]}, text

        task = asyncio.ensure_future(answer())
        task.hang_up = lambda: inbox.put_nowait({"type": "http.disconnect"})
        return task

    async def fill(self, path="/held", method="GET", count=2):
        held = [self.ask(path, method) for _ in range(count)]
        while not self.served or (path == "/held" and len(self.served) < count):
            await asyncio.sleep(0.001)
        return held

    async def finish(self, held):
        self.let_go.set()
        return [status for status, _, _ in await asyncio.gather(*held)]


def test_a_crowd_is_served_by_the_same_two_threads():
    async def crowd(site):
        return await site.finish([*await site.fill(), *(site.ask("/held") for _ in range(48))])

    site = Site()
    assert asyncio.run(crowd(site)) == [200] * 50
    assert len(site.threads) == 2


@pytest.mark.parametrize(
    ("path", "method", "headers", "words"),
    [
        ("/", "GET", {"accept": "text/html"}, "try again by itself"),
        ("/", "POST", {"accept": "text/html"}, "That was not saved"),
        ("/", "GET", {"accept": "text/html", "accept_language": "es"}, "El sitio está muy ocupado"),
        ("/api/v1/rooms", "POST", {"accept": "text/html"}, '"code": "unavailable"'),
        ("/invitations", "GET", {"accept": "*/*"}, '"code": "unavailable"'),
    ],
)
def test_a_request_whose_turn_does_not_come_is_told_so_and_never_done(path, method, headers, words):
    async def overload(site):
        held = await site.fill()
        site.handler.pages.max_wait = 0.01
        answer = await site.ask(path, method, **headers)
        assert await site.finish(held) == [200, 200]
        return answer

    site = Site()
    status, answered, text = asyncio.run(overload(site))
    assert (status, answered["Cache-Control"]) == (503, "no-store")
    assert words in text
    assert int(answered["Retry-After"]) > 0
    # Loading a form's address again would not send the form.
    assert ("Refresh" in answered) == (path == "/" and method == "GET")
    assert site.served == ["/held", "/held"]


def test_a_hopeless_queue_is_not_joined():
    async def overload(site):
        held = await site.fill()
        site.handler.pages.mean_seconds = 50
        held += [site.ask("/held") for _ in range(3)]
        status, _, text = await site.ask("/api/v1/guests", "POST")
        assert await site.finish(held) == [200] * 5
        return status, json.loads(text)["code"]

    assert asyncio.run(overload(Site())) == (503, "unavailable")


def test_one_very_slow_job_hardly_changes_the_expected_wait(monkeypatch):
    pool = ThreadPool("test", threads=1, max_wait=10, mean_seconds=0.01)
    monkeypatch.setattr(thread_pool, "time", SimpleNamespace(monotonic=iter([0, 60]).__next__))
    pool._timed(lambda: None)
    assert pool.mean_seconds == pytest.approx(0.012)


@pytest.mark.parametrize(("head_start", "order"), [(30, ["first", "second"]), (0.001, ["second", "first"])])
def test_a_job_runs_alone_unless_it_is_slow(head_start, order):
    pool, finished, second_ran = (
        ThreadPool("pages", threads=2, max_wait=60, head_start=head_start),
        [],
        threading.Event(),
    )

    def first():
        second_ran.wait(0.1 if order[0] == "first" else 30)
        finished.append("first")

    def second():
        finished.append("second")
        second_ran.set()

    async def run_both():
        await asyncio.gather(*(pool.run(job, abandoned=asyncio.Future()) for job in (first, second)))

    asyncio.run(run_both())
    assert finished == order


def test_nothing_is_done_for_someone_who_has_gone():
    async def leave(site):
        held = await site.fill()
        waiting = site.ask("/")
        waiting.hang_up()
        await waiting
        await site.finish(held)

    site = Site()
    asyncio.run(leave(site))
    assert site.served == ["/held", "/held"]


def test_probes_and_logins_do_not_wait_for_pages():
    async def pass_by(site):
        held = await site.fill()
        statuses = [(await site.ask("/healthz"))[0], (await site.ask("/login", "POST"))[0]]
        await site.finish(held)
        return statuses

    assert asyncio.run(pass_by(Site())) == [200, 200]


@pytest.mark.parametrize(("path", "method"), [("/account/held", "POST"), ("/download", "GET")])
def test_pages_do_not_wait_for_passwords_or_downloads(path, method):
    async def pass_by(site):
        held = await site.fill(path, method, count=8)
        status, _, _ = await site.ask("/")
        assert not any(task.done() for task in held)
        for task in held:
            task.hang_up()
        await site.finish(held)
        return status

    assert asyncio.run(pass_by(Site())) == 200
