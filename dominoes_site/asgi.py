"""The ASGI application: static files and pages over HTTP, rooms and the lobby over websockets."""

import os
from typing import Any

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "dominoes_site.settings")
django.setup(set_prefix=False)

from channels.routing import URLRouter  # noqa: E402
from django.urls import re_path  # noqa: E402

from dominoes_site.accounts.auth import VisitorMiddleware  # noqa: E402
from dominoes_site.common.consumers import no_such_socket  # noqa: E402
from dominoes_site.common.features import modules_named  # noqa: E402
from dominoes_site.server.handler import PING_PATH, answer_ping, page_handler  # noqa: E402
from dominoes_site.server.proxies import see_through_proxies  # noqa: E402
from dominoes_site.server.static_files import with_static_files  # noqa: E402
from games.live.runtime import current_runtime  # noqa: E402

pages = page_handler()
_routes = [route for module in modules_named("consumers") for route in getattr(module, "websocket_urlpatterns", ())]
_routes.append(re_path("", no_such_socket))  # type: ignore[arg-type]
_by_protocol: dict[str, Any] = {"http": with_static_files(pages), "websocket": VisitorMiddleware(URLRouter(_routes))}


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    # daphne has no lifespan events, so under `runserver` or a plain `daphne` the first request starts the runtime.
    current_runtime().start()
    if scope["type"] == "http" and scope["path"] == PING_PATH:
        return await answer_ping(send)
    see_through_proxies(scope)
    await _by_protocol[scope["type"]](scope, receive, send)
