"""Who can reach the site, for the invitation."""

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
    """Whether the links that pages give are "lasting" or "changing". Nobody knows that of an address on a network."""
    if views.has_changing_address():
        return "changing"
    return "lasting" if settings.PUBLIC_URL else ""
