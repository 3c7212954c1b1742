"""/healthz and /metrics. They come before all other middleware, as probes use any Host and plain HTTP."""

from contextlib import suppress

from django.conf import settings
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.crypto import constant_time_compare
from django.utils.deprecation import MiddlewareMixin
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from games.base import metrics
from games.base.refusals import unavailable
from games.live.runtime import current_runtime
from games.storage import deadlines


class ProbeMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if request.path == "/healthz":
            return _health()
        if request.path == "/metrics" and settings.METRICS_TOKEN:
            return _metrics(request)
        return None


def _health() -> HttpResponse:
    if current_runtime().can_serve_a_move():
        stuck = deadlines.count_set_aside()
        return JsonResponse({"status": "ok"} | ({"rooms_set_aside": stuck} if stuck else {}))
    refusal = unavailable()
    return JsonResponse({"code": refusal.code, "message": refusal.message}, status=refusal.status)


def _metrics(request: HttpRequest) -> HttpResponse:
    if not constant_time_compare(request.headers.get("Authorization", ""), f"Bearer {settings.METRICS_TOKEN}"):
        return JsonResponse({"code": "unauthorized", "message": "Send the metrics token as a bearer."}, status=401)
    with suppress(DatabaseError):
        metrics.STUCK_ROOMS.set(deadlines.stuck_rooms().count())
    return HttpResponse(generate_latest(), content_type=CONTENT_TYPE_LATEST)
