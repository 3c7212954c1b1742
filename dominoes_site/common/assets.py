"""Files that every page may ask for: the scripts' translations, the web manifest and the service worker."""

import json
import re
from functools import cache
from typing import Any, cast

import brotli
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.http.response import HttpResponseBase
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils import translation
from django.utils.cache import patch_cache_control, patch_vary_headers
from django.utils.translation import gettext
from django.views.decorators.cache import cache_control
from django.views.decorators.http import conditional_page, require_safe
from django.views.i18n import JavaScriptCatalog

from dominoes_site.common.table_words import SURFACES, is_needed_to_play
from dominoes_site.environment import fingerprint
from dominoes_site.server.static_files import minified

YEAR_SECONDS = 365 * 24 * 60 * 60
FELT = "#154a34"


class _Catalog(JavaScriptCatalog):
    surface = ""

    def get_catalog(self) -> dict[str, Any]:
        whole = super().get_catalog()
        return {text: whole[text] for text in whole if is_needed_to_play(text, self.surface)} if self.surface else whole

    def render_to_response(self, context: dict[str, Any], **response_kwargs: Any) -> HttpResponse:
        """Only what lib/i18n.js reads. Django's own script adds date formats and functions that no page uses."""
        texts = json.dumps(context["catalog"], ensure_ascii=False, separators=(",", ":"))
        return HttpResponse(f"self.translations={{plural:n=>{context['plural'] or 'n!=1'},texts:{texts}}}")


@cache
def catalog_version() -> str:
    """The scripts count too, since they decide which texts are the table's."""
    return fingerprint(settings.LOCALE_PATHS[0])[:6] + fingerprint(settings.ASSETS_DIR / "static/js")[:6]


@require_safe
def catalog(request: HttpRequest, version: str, language: str) -> HttpResponseBase:
    if language not in dict(settings.LANGUAGES):
        raise Http404
    # Browsers ask for brotli only over HTTPS and on localhost. Otherwise the middleware gzips it.
    is_packed = "br" in re.split(r"[\s,]+", request.headers.get("Accept-Encoding", ""))
    surface = part if (part := request.GET.get("part", "")) in SURFACES else ""
    script = (_packed_catalog if is_packed else _catalog_script)(language, surface)
    response = HttpResponse(script, content_type="text/javascript; charset=utf-8")
    if is_packed:
        response["Content-Encoding"] = "br"
    patch_vary_headers(response, ["Accept-Encoding"])
    response["Content-Language"] = language
    if version == catalog_version():
        patch_cache_control(response, public=True, max_age=YEAR_SECONDS, immutable=True)
    return response


@cache
def _catalog_script(language: str, surface: str) -> bytes:
    request = HttpRequest()
    request.method = "GET"
    # Naming a package keeps the admin's texts out; LOCALE_PATHS is always read.
    view = _Catalog.as_view(packages=["games"], surface=surface)
    with translation.override(language):
        return cast(HttpResponse, view(request)).content


@cache
def _packed_catalog(language: str, surface: str) -> bytes:
    return bytes(brotli.compress(_catalog_script(language, surface)))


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
        page = render_to_string("common/offline.html")
        site = {"offlinePage": page, "name": gettext("Dominoes"), "icon": static("icons/icon-192.png")}
    return f"self.site={json.dumps(site)};\n".encode() + minified(settings.ASSETS_DIR / "static/js/notify/worker.js")
