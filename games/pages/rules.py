"""The rules of each game, and the page on how deals are checked."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.views.decorators.http import require_safe

from games import catalog
from games.engine.catalog import PRESETS


def _chapters() -> dict[str, catalog.Text]:
    return {key: game.title for key, game in catalog.GAMES.items() if game.rules_page}


@require_safe
def rules(request: HttpRequest, variant: str = catalog.first_game()) -> HttpResponse:
    """A preset that has no page of its own leads to its variant's."""
    chapters = _chapters()
    if variant in chapters:
        context = {"variant": variant, "title": chapters[variant], "chapters": chapters}
        return render(request, catalog.GAMES[variant].rules_page, context)
    if variant in PRESETS and PRESETS[variant].variant in chapters:
        return redirect("rules", PRESETS[variant].variant)
    raise Http404


@require_safe
def fair_deals(request: HttpRequest) -> HttpResponse:
    return render(request, "rules/fair_deals.html", {"chapters": _chapters()})


urlpatterns = [
    path("rules", rules, name="rules-index"),
    path("rules/fair-deals", fair_deals, name="fair-deals"),
    path("rules/<slug:variant>", rules, name="rules"),
]
