"""A player's own mistakes as puzzles, on the page that tries a review's mistake again."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from dominoes_site.accounts.guests import current_player
from dominoes_site.common.views import in_json
from dominoes_site.play.views import retry
from dominoes_site.progress import practice, words
from dominoes_site.progress.models import Mistake
from games.base.refusals import Refusal
from games.storage.loading import load_room


def _own_mistake(request: HttpRequest, number: int) -> Mistake:
    player = current_player(request)
    if mistake := player and player.mistakes.filter(pk=number).first():
        return mistake
    raise Refusal("not_found", _("You have no mistake to practise at that link."))


@never_cache
@require_safe
def next_mistake(request: HttpRequest) -> HttpResponse:
    if (player := current_player(request)) is None:
        return redirect("puzzles")
    if due := practice.due_ids(player.pk):
        return redirect("mistake", due[0])
    return redirect(reverse("profile", args=[player.public_id]) + "#progress")


@never_cache
@require_safe
def page(request: HttpRequest, number: int) -> HttpResponse:
    mistake = _own_mistake(request, number)
    context = retry.position(load_room(mistake.review_id), mistake.round_number, mistake.move)
    context["is_last"] = set(practice.due_ids(mistake.player_id)) <= {number}
    return render(request, "progress/mistake.html", context)


@require_POST
@in_json
def verdict(request: HttpRequest, number: int) -> dict[str, Any]:
    mistake = _own_mistake(request, number)
    judged = retry.judge(request, load_room(mistake.review_id), mistake.round_number, mistake.move)
    has_counted = practice.note_try(mistake, judged["is_right"])
    return {**judged, "standing": words.after_a_try(mistake) if has_counted else words.NOT_COUNTED}
