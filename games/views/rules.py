"""The rules of each game, and the page on how deals are checked."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.views.decorators.http import require_safe

from games.engine.variants import BOARDS, PRESETS, VARIANTS
from games.labels import GAME_TITLES

_CHAPTERS = {key: GAME_TITLES[key] for key in BOARDS if key in VARIANTS}


@require_safe
def rules(request: HttpRequest, variant: str = BOARDS[0]) -> HttpResponse:
    if variant not in PRESETS:
        raise Http404
    if variant not in VARIANTS:
        return redirect("rules", PRESETS[variant].variant)
    context = {"variant": variant, "title": GAME_TITLES[variant], "chapters": _CHAPTERS}
    return render(request, f"rules/{variant}.html", context)


@require_safe
def fair_deals(request: HttpRequest) -> HttpResponse:
    return render(request, "rules/fair_deals.html", {"chapters": _CHAPTERS})


urlpatterns = [
    path("rules", rules, name="rules-index"),
    path("rules/fair-deals", fair_deals, name="fair-deals"),
    path("rules/<slug:variant>", rules, name="rules"),
]
