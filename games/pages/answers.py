"""For the addresses that a page's script asks in JSON."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import orjson
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page

from games.engine.errors import MalformedError
from games.engine.tiles import Move, parse_move
from games.refusals import Refusal

View = Callable[..., dict[str, Any]]

_NOT_MOVES = _("That is not a list of moves, such as 6-3@6-6.")


def in_json(view: View) -> Callable[..., HttpResponse]:
    """Answers in JSON even to refuse."""

    @never_cache
    @gzip_page
    @wraps(view)
    def answer(request: HttpRequest, **arguments: object) -> HttpResponse:
        try:
            return JsonResponse(view(request, **arguments))
        except Refusal as refusal:
            return JsonResponse({"code": refusal.code, "message": refusal.message}, status=refusal.status)

    return answer


def parsed_moves(texts: object) -> tuple[Move, ...]:
    if not isinstance(texts, list) or not texts:
        raise Refusal("malformed", _NOT_MOVES)
    try:
        return tuple(map(parse_move, texts))
    except MalformedError:
        raise Refusal("malformed", _NOT_MOVES) from None


def posted_moves(request: HttpRequest) -> tuple[Move, ...]:
    """From a body such as `{"moves": ["6-3@6-6"]}`."""
    try:
        body = orjson.loads(request.body)
    except orjson.JSONDecodeError:
        body = None
    return parsed_moves(body.get("moves") if isinstance(body, dict) else None)


def cannot_be_played() -> Refusal:
    return Refusal("illegal", _("That cannot be played in this position."))
