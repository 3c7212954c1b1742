"""The answer to a request that was turned away. The event loop gives it, so it reads nothing and is drawn once."""

import random
from functools import cache

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from dominoes_site.common.api import refusal_response
from games.base.refusals import Refusal

# Spread out, so that those who were turned away together do not come back together.
RETRY_SECONDS = (3, 8)


def busy_response(request: HttpRequest) -> HttpResponse:
    language, seconds = translation.get_language_from_request(request), random.randint(*RETRY_SECONDS)
    if "text/html" in request.headers.get("Accept", "") and not request.path.startswith("/api/"):
        is_form = request.method == "POST"
        response = HttpResponse(_page(language, is_form), status=503)
        if not is_form:
            response["Refresh"] = seconds
    else:
        with translation.override(language):
            words = _("The site is very busy, so nothing was done. Try again in a few seconds.")
            response = refusal_response(Refusal("unavailable", words))
    response["Retry-After"] = seconds
    response["Cache-Control"] = "no-store"
    response["Content-Security-Policy"] = "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'"
    response["X-Content-Type-Options"] = "nosniff"
    return response


@cache
def _page(language: str, is_form: bool) -> str:
    with translation.override(language):
        return render_to_string("server/busy.html", {"is_form": is_form})
