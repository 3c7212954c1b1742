"""The rules of each game, and the page on how deals are checked."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from dominoes_site.common.views import Tab
from games.engine.catalog import PRESETS
from games.words import catalog


def _chapters() -> dict[str, catalog.Text]:
    return {key: game.title for key, game in catalog.GAMES.items() if game.rules_page}


def _tabs(current: str | None) -> list[Tab]:
    games = [Tab(reverse("rules", args=[key]), title, key == current) for key, title in _chapters().items()]
    return [*games, Tab(reverse("fair-deals"), gettext("Fair deals"), current is None)]


@require_safe
def rules(request: HttpRequest, variant: str = catalog.first_game()) -> HttpResponse:
    """A preset that has no page of its own leads to its place on its board's."""
    chapters = _chapters()
    if variant in chapters:
        context = {"variant": variant, "title": chapters[variant], "tabs": _tabs(variant)}
        return render(request, catalog.GAMES[variant].rules_page, context)
    if variant in PRESETS and PRESETS[variant].board in chapters:
        return redirect(f"{reverse('rules', args=[PRESETS[variant].board])}#{variant}")
    raise Http404


@require_safe
def fair_deals(request: HttpRequest) -> HttpResponse:
    return render(request, "play/rules/fair_deals.html", {"tabs": _tabs(None)})
