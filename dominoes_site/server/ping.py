"""/ping, which a page that has lost its socket asks until the server is back."""

from typing import Any

PATH = "/ping"


async def answer_ping(send: Any) -> None:
    """Every page asks at once after a restart, so this uses no middleware, thread or database."""
    await send({"type": "http.response.start", "status": 204, "headers": [(b"cache-control", b"no-store")]})
    await send({"type": "http.response.body"})
