"""Tags with which an invitation says who can reach the site, and whether its link will last."""

from django import template
from django.conf import settings
from django.http import HttpRequest

from dominoes_site.server.tunnel import views

register = template.Library()
register.filter(views.outlives_address)


@register.filter
def why_local_only(request: HttpRequest) -> str:
    if settings.TUNNEL:
        return "tunnel"
    return "browsed" if settings.IS_ON_NETWORK else "bound"


@register.simple_tag
def address_life() -> str:
    """Gives "lasting" for a public URL, "changing" for a quick tunnel, and "" for a LAN address."""
    if views.has_changing_address():
        return "changing"
    return "lasting" if settings.PUBLIC_URL else ""
