"""What a page reads from its request."""

from django.http import Http404, HttpRequest

from games.models import Player
from games.queries.paging import LAST_PAGE


def viewer_of(request: HttpRequest) -> Player | None:
    return request.user if isinstance(request.user, Player) else None


def page_number(request: HttpRequest) -> int:
    try:
        number = int(request.GET.get("page") or 1)
    except ValueError:
        raise Http404 from None
    if not 1 <= number <= LAST_PAGE:
        raise Http404
    return number
