"""The page that the server shows in place of the one to which an oversized form was sent."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from games import limits
from games.refusals import Refusal


def too_large(request: HttpRequest) -> HttpResponse:
    text = _("A form may hold at most %(most)s KB, so nothing was changed. Go back, shorten it and send it again.")
    raise Refusal("too_large", text, most=limits.BODY_BYTES // 1024)
