"""Django's ASGI handler, with a few lasting threads that each serve a request from end to end.

The stock one makes a thread and a database connection for every request, without bound, and changes threads twice for
each middleware.
"""

import asyncio
import os
import sys
from functools import partial
from typing import Any

from asgiref.sync import sync_to_async
from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler, get_script_prefix
from django.db import close_old_connections, connection
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.urls import set_script_prefix

from dominoes_site.serving.busy import busy_response
from dominoes_site.serving.lanes import Busy, Lane
from games.base import metrics

PROBES = ("/healthz", "/metrics")
# A form sent to these may hash a password, which takes as long as a hundred pages.
PASSWORD_FORMS = ("/login", "/signup", "/reset", "/account", "/admin/")
# A move gives up the interpreter lock at every system call, and a page would keep it for 5 ms each time.
SWITCH_SECONDS = 0.0005


class PageHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        # With a database server, much of a page's time is spent waiting for it.
        head_start = 0.05 if connection.vendor == "sqlite" else 0.005
        self.pages = Lane("pages", threads=4, patience=10, head_start=head_start, mean_seconds=0.02)
        half_the_cores = max(1, (os.cpu_count() or 1) // 2)
        self.passwords = Lane("passwords", threads=min(4, half_the_cores), patience=20, mean_seconds=0.3)
        self.probes = Lane("probes", threads=1, patience=5)
        self._usual_switch_seconds = sys.getswitchinterval()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        gone = asyncio.ensure_future(receive())
        try:
            request, response = self.create_request(scope, body)
            if request is not None:
                response = await self._answer(request, gone)
            assert response is not None
            if response.streaming:
                await self._stream(response, send, gone)
            else:
                await self.send_response(response, send)
        finally:
            gone.cancel()
            body.close()

    def lane_for(self, request: HttpRequest) -> Lane:
        if request.path in PROBES:
            return self.probes
        return self.passwords if request.method == "POST" and request.path.startswith(PASSWORD_FORMS) else self.pages

    async def _answer(self, request: HttpRequest, gone: asyncio.Future[Any]) -> HttpResponseBase:
        lane = self.lane_for(request)
        sys.setswitchinterval(SWITCH_SECONDS)
        try:
            return await lane.run(partial(self._serve, request), abandoned=gone)
        except Busy:
            if not gone.done():
                metrics.BUSY_ANSWERS.labels(lane.name).inc()
            return busy_response(request)
        finally:
            if not self.pages.unfinished:
                sys.setswitchinterval(self._usual_switch_seconds)

    def _serve(self, request: Any) -> HttpResponseBase:
        set_script_prefix(get_script_prefix(request.scope))
        signals.request_started.send(sender=type(self), scope=request.scope)
        response = self.get_response(request)
        if response.streaming:
            close_old_connections()
        else:
            response.close()
        return response

    async def _stream(self, response: HttpResponseBase, send: Any, gone: asyncio.Future[Any]) -> None:
        """Downloads take turns on asgiref's one shared thread, so that they hold none of the lanes'."""
        sending = asyncio.ensure_future(self.send_response(response, send))
        try:
            await asyncio.wait([sending, gone], return_when=asyncio.FIRST_COMPLETED)
            if sending.done():
                sending.result()
        finally:
            sending.cancel()
            await sync_to_async(response.close)()
