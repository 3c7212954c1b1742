"""Files that every page may ask for: the scripts' translations, the web manifest and the service worker."""

import json
from functools import cache

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.http.response import HttpResponseBase
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils import translation
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext
from django.views.decorators.cache import cache_control
from django.views.decorators.http import conditional_page, require_safe
from django.views.i18n import JavaScriptCatalog

from dominoes_site.environment import fingerprint
from dominoes_site.server.static_files import minified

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


@require_safe
@conditional_page
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """At the root, since a worker looks after only the paths below its own."""
    language = request.GET.get("language", "")
    script = _worker_script(language if language in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE)
    return HttpResponse(script, content_type="text/javascript; charset=utf-8")


@cache
def _worker_script(language: str) -> bytes:
    with translation.override(language):
        page = render_to_string("offline.html")
        site = {"offlinePage": page, "name": gettext("Dominoes"), "icon": static("icons/icon-192.png")}
    return f"self.site={json.dumps(site)};\n".encode() + minified(settings.ASSETS_DIR / "static/js/notify/worker.js")
