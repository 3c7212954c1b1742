"""A request's true address and scheme, as far as the operator has said that proxies can be believed."""

from typing import Any

from django.conf import settings


def see_through_proxies(scope: dict[str, Any]) -> None:
    if not (settings.TRUSTED_PROXIES or settings.IS_HTTPS):
        return
    # Each proxy appends its peer, so only the last few entries are theirs; a client can write the rest.
    hops = _header_values(scope, b"x-forwarded-for")
    if settings.TRUSTED_PROXIES and hops:
        scope["client"] = [hops[max(0, len(hops) - settings.TRUSTED_PROXIES)], 0]
    # TLS ends at the proxy or tunnel. A client that lies about its own scheme harms only itself.
    if settings.IS_HTTPS and _header_values(scope, b"x-forwarded-proto")[:1] != ["http"]:
        scope["scheme"] = "https" if scope["type"] == "http" else "wss"


def _header_values(scope: dict[str, Any], name: bytes) -> list[str]:
    joined = b",".join(value for key, value in scope["headers"] if key == name).decode("latin-1")
    return [part.strip().lower() for part in joined.split(",") if part.strip()]
