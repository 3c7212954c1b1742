"""The pages of quick pairing that come before the wait: which game, and alone or with a friend."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from dominoes_site.accounts.guests import current_player, named_player, needs_name
from dominoes_site.accounts.sessions import all_or_nothing
from dominoes_site.lobby import pairing, pairs, shelf
from dominoes_site.lobby.models import Pair
from dominoes_site.lobby.pages import hosting
from games import catalog
from games.labels import clock_label
from games.links import absolute_url, is_local_only
from games.models import Player
from games.refusals import Refusal


def about(game: str) -> dict[str, Any]:
    """What every page of pairing says of the game."""
    clock = clock_label(pairing.TURN_SECONDS)
    return {"game": game, "title": catalog.title_of(game), "clock": clock, "is_for_pairs": pairing.is_for_pairs(game)}


def go_to_queue(request: HttpRequest, game: str) -> HttpResponse:
    """For a preset that has no queue, the player chooses one that has."""
    if not pairing.is_offered(game):
        return redirect("queues")
    shelf.remember(request, game)
    return redirect("alone-or-paired" if pairing.is_for_pairs(game) else "pairing", game)


@require_safe
def queues(request: HttpRequest) -> HttpResponse:
    offered = [key for key in catalog.games() if pairing.is_offered(key)]
    context = {
        "for_two": [shelf.card(key) for key in offered if not pairing.is_for_pairs(key)],
        "for_pairs": [shelf.card(key) for key in offered if pairing.is_for_pairs(key)],
        "clock": clock_label(pairing.TURN_SECONDS),
    }
    return render(request, "lobby/queues.html", context | hosting.name_context(request))


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def alone_or_paired(request: HttpRequest, game: str) -> HttpResponse:
    if not pairing.is_for_pairs(game):
        raise Http404
    player = current_player(request)
    if player is None or needs_name(request):
        return redirect(f"/?game={game}")
    if request.method != "POST":
        pair = pairs.of_player(player.pk, game)
        context = {"pair": pair, "partner": pair and _partner(pair, player.pk)}
        return render(request, "lobby/alone_or_paired.html", about(game) | context)
    if "friend" in request.POST:
        return redirect(pairs.start(player, game))
    pairs.leave(player.pk)
    return redirect("pairing", game)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def pair_page(request: HttpRequest, game: str, token: str) -> HttpResponse:
    """The pair's link: an invitation to a friend, and then the page on which the two wait."""
    if not pairing.is_for_pairs(game):
        raise Http404
    pair = pairs.find(token)
    if pair and pair.game == game and pair.has(request.user.pk):
        if request.method == "POST":
            return redirect(pair)
        link = {"link": absolute_url(request, request.path), "local_only": is_local_only(request)}
        context = {"pair": pair, "partner": _partner(pair, request.user.pk)}
        return render(request, "lobby/pairing.html", about(game) | context | link)
    if pair is None or pair.game != game or pair.friend:
        return render(request, "lobby/pair_ended.html", about(game))
    error, status = "", 200
    if request.method == "POST":
        try:
            with all_or_nothing(request):
                pairs.join(pair, named_player(request))
                shelf.remember(request, game)
        except Refusal as refusal:
            error, status = refusal.message, refusal.status
        else:
            return redirect(pair)
    context = about(game) | hosting.name_context(request) | {"pair": pair, "error": error}
    return render(request, "lobby/pair_invitation.html", context, status=status)


@require_POST
def cancel_pair(request: HttpRequest, game: str, token: str) -> HttpResponse:
    """An old page must not end a newer pair."""
    player, pair = current_player(request), pairs.find(token)
    if player and pair and pair.has(player.pk):
        pairs.leave(player.pk)
    return redirect("home")


def _partner(pair: Pair, player_id: int | None) -> Player | None:
    return pair.friend if pair.host_id == player_id else pair.host
