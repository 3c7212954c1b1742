from functools import cache

from django import template
from django.conf import settings
from django.templatetags.static import static
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from dominoes_site.common.bundles.manifest import Manifest

register = template.Library()
_read_once = cache(Manifest.read)


@register.simple_tag
def bundle(name: str) -> SafeString:
    """The tag that loads a bundle of static/bundles.toml. In debug mode, the tags that load its sources instead."""
    manifest = (Manifest.read if settings.DEBUG else _read_once)(settings.ASSETS_DIR / "static")
    if name in manifest.styles:
        tag, sources = '<link rel="stylesheet" href="{}">', manifest.styles[name]
    elif name in manifest.scripts:
        tag, sources = '<script src="{}"></script>', manifest.scripts[name]
    else:
        entry = manifest.modules[name].runs
        tag, sources = '<script type="module" src="{}"></script>', [entry] if entry else []
    return format_html_join("", tag, ([static(file)] for file in (sources if settings.DEBUG else [name])))
