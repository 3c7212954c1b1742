"""For pages other than the home page that offer to start a match."""

from django import template
from django.template import Context

from dominoes_site.lobby import game_cards
from games.words import catalog

register = template.Library()


@register.simple_tag(takes_context=True)
def usual_game(context: Context) -> dict[str, catalog.Text]:
    """The one that the visitor last started, as on the home page."""
    key = game_cards.usual(context["request"])
    return {"key": key, "title": catalog.title_of(key)}
