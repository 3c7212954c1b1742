"""What the views of every app share: paging, tabs, QR codes and answers in JSON."""

import io
from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple

import orjson
import segno
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page

from dominoes_site.common.api import refusal_response
from games.base import limits
from games.base.refusals import Refusal
from games.engine.errors import MalformedError
from games.engine.tiles import Move, parse_move
from games.queries.paging import LAST_PAGE
from games.words.catalog import Text


def page_number(request: HttpRequest) -> int:
    try:
        number = int(request.GET.get("page") or 1)
    except ValueError:
        raise Http404 from None
    if not 1 <= number <= LAST_PAGE:
        raise Http404
    return number


class Tab(NamedTuple):
    address: str
    title: Text
    is_current: bool


def qr_picture(link: str) -> HttpResponse:
    image = io.BytesIO()
    segno.make_qr(link, error="m").save(image, kind="svg", border=3, light="#fff", omitsize=True, xmldecl=False)
    return HttpResponse(image.getvalue(), content_type="image/svg+xml")


View = Callable[..., dict[str, Any]]

_NOT_MOVES = _("That is not a list of moves, such as 6-3@6-6.")


def in_json(view: View) -> Callable[..., HttpResponse]:
    """Decorates a view that returns a dict, so that it answers in JSON, refusals included."""

    @never_cache
    @gzip_page
    @wraps(view)
    def answer(request: HttpRequest, **arguments: object) -> HttpResponse:
        try:
            return JsonResponse(view(request, **arguments))
        except Refusal as refusal:
            return refusal_response(refusal)

    return answer


def parsed_moves(texts: object) -> tuple[Move, ...]:
    if not isinstance(texts, list) or not texts:
        raise Refusal("malformed", _NOT_MOVES)
    try:
        return tuple(map(parse_move, texts))
    except MalformedError:
        raise Refusal("malformed", _NOT_MOVES) from None


def posted(request: HttpRequest, field: str) -> object:
    """That field of a JSON body, or None."""
    try:
        body = orjson.loads(request.body)
    except orjson.JSONDecodeError:
        body = None
    return body.get(field) if isinstance(body, dict) else None


def posted_moves(request: HttpRequest) -> tuple[Move, ...]:
    """From a body such as `{"moves": ["6-3@6-6"]}`."""
    return parsed_moves(posted(request, "moves"))


def cannot_be_played() -> Refusal:
    return Refusal("illegal", _("That cannot be played in this position."))


def too_large(request: HttpRequest) -> HttpResponse:
    text = _("That is too long: the most is %(most)s KB. Nothing was changed. Go back and shorten it.")
    raise Refusal("too_large", text, most=limits.BODY_BYTES // 1024)
