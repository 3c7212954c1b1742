"""Files that every page may ask for: the scripts' translations and the web manifest."""

from functools import cache

from django.conf import settings
from django.http import Http404, HttpRequest, JsonResponse
from django.http.response import HttpResponseBase
from django.templatetags.static import static
from django.utils import translation
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext
from django.views.decorators.http import require_safe
from django.views.i18n import JavaScriptCatalog

from dominoes_site.environment import fingerprint

YEAR_SECONDS = 365 * 24 * 60 * 60
FELT = "#154a34"

# Naming a package keeps the admin's texts out; LOCALE_PATHS is always read.
_catalog_view = JavaScriptCatalog.as_view(packages=["games"])


@cache
def catalog_version() -> str:
    return fingerprint(settings.LOCALE_PATHS[0])


@require_safe
def catalog(request: HttpRequest, version: str, language: str) -> HttpResponseBase:
    if language not in dict(settings.LANGUAGES):
        raise Http404
    with translation.override(language):
        response = _catalog_view(request)
    response["Content-Language"] = language
    if version == catalog_version():
        patch_cache_control(response, public=True, max_age=YEAR_SECONDS, immutable=True)
    return response


@require_safe
def manifest(request: HttpRequest) -> JsonResponse:
    icons = [("icon-192", 192, "any"), ("icon-512", 512, "any"), ("maskable-512", 512, "maskable")]
    description = {
        "id": "/",
        "name": gettext("Dominoes"),
        "short_name": gettext("Dominoes"),
        "description": gettext("Play dominoes with friends, strangers or the computer. Free, and no account needed."),
        "start_url": "/",
        "display": "standalone",
        "background_color": FELT,
        "theme_color": FELT,
        "icons": [
            {"src": static(f"icons/{name}.png"), "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
            for name, size, purpose in icons
        ],
    }
    return JsonResponse(description, content_type="application/manifest+json")
