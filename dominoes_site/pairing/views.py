"""The pages of quick pairing: which game, alone or with a friend, the wait, and playing the computer meanwhile."""

from typing import Any

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from dominoes_site.accounts.guests import current_player, name_context, named_player, needs_name
from dominoes_site.accounts.sessions import all_or_nothing
from dominoes_site.common.forms import RoomForm
from dominoes_site.lobby import game_cards
from dominoes_site.lobby.services import open_room
from dominoes_site.lobby.views.home import START_BUTTONS
from dominoes_site.pairing import pairs, services
from dominoes_site.pairing.kinds import PairedRoom
from dominoes_site.pairing.models import Pair
from games.base.links import absolute_url
from games.base.refusals import Refusal
from games.bots.levels import LEVELS, levels_for
from games.engine.catalog import PRESETS
from games.models import Player
from games.rooms import seating
from games.storage import finding
from games.storage.commit import perform
from games.words import catalog
from games.words.labels import clock_label


def about(game: str) -> dict[str, Any]:
    """What every page of pairing says of the game."""
    clock = clock_label(services.TURN_SECONDS)
    return {"game": game, "title": catalog.title_of(game), "clock": clock, "is_for_pairs": services.is_for_pairs(game)}


def go_to_queue(request: HttpRequest, game: str) -> HttpResponse:
    """For a preset that has no queue, the player chooses one that has."""
    named_player(request)
    if not services.is_offered(game):
        return redirect("queues")
    game_cards.remember(request, game)
    return redirect("alone-or-paired" if services.is_for_pairs(game) else "pairing", game)


START_BUTTONS["pair"] = go_to_queue


@require_safe
def queues(request: HttpRequest) -> HttpResponse:
    offered = [key for key in catalog.games() if services.is_offered(key)]
    context = {
        "for_two": [game_cards.card(key) for key in offered if not services.is_for_pairs(key)],
        "for_pairs": [game_cards.card(key) for key in offered if services.is_for_pairs(key)],
        "clock": clock_label(services.TURN_SECONDS),
    }
    return render(request, "pairing/queues.html", context | name_context(request))


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def alone_or_paired(request: HttpRequest, game: str) -> HttpResponse:
    if not services.is_for_pairs(game):
        raise Http404
    player = current_player(request)
    if player is None or needs_name(request):
        return redirect(f"/?game={game}")
    if request.method != "POST":
        pair = pairs.of_player(player.pk, game)
        context = {"pair": pair, "partner": pair and _partner(pair, player.pk)}
        return render(request, "pairing/alone_or_paired.html", about(game) | context)
    if "friend" in request.POST:
        return redirect(pairs.start(player, game))
    pairs.leave(player.pk)
    return redirect("pairing", game)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def pair_page(request: HttpRequest, game: str, token: str) -> HttpResponse:
    """The pair's link: an invitation to a friend, and then the page on which the two wait."""
    if not services.is_for_pairs(game):
        raise Http404
    pair = pairs.find(token)
    if pair and pair.game == game and pair.has(request.user.pk):
        if request.method == "POST":
            return redirect(pair)
        link = {"link": absolute_url(request, request.path)}
        context = {"pair": pair, "partner": _partner(pair, request.user.pk)}
        return render(request, "pairing/pairing.html", about(game) | context | link)
    if pair is None or pair.game != game or pair.friend:
        return render(request, "pairing/pair_ended.html", about(game))
    error, status = "", 200
    if request.method == "POST":
        try:
            with all_or_nothing(request):
                pairs.join(pair, named_player(request))
                game_cards.remember(request, game)
        except Refusal as refusal:
            error, status = refusal.message, refusal.status
        else:
            return redirect(pair)
    context = about(game) | name_context(request) | {"pair": pair, "error": error}
    return render(request, "pairing/pair_invitation.html", context, status=status)


@require_POST
def cancel_pair(request: HttpRequest, game: str, token: str) -> HttpResponse:
    """An old page must not end a newer pair."""
    player, pair = current_player(request), pairs.find(token)
    if player and pair and pair.has(player.pk):
        pairs.leave(player.pk)
    return redirect("home")


def _partner(pair: Pair, player_id: int | None) -> Player | None:
    return pair.friend if pair.host_id == player_id else pair.host


@require_POST
def play_meanwhile(request: HttpRequest, game: str) -> HttpResponse:
    if not services.is_offered(game):
        raise Http404
    player, level = current_player(request), request.POST.get("level", "")
    if player is None:
        return redirect(f"/?game={game}")
    if level not in LEVELS:
        raise Refusal("malformed", gettext("Choose one of the computer’s levels."))
    form = RoomForm({"preset": game, "level": level, "bots": services.seats_for(game) - 1})
    with transaction.atomic():
        code = services.match_to_go_on_with(player, game, form.bots[0]) or open_room(request, form)
    services.hand_on(player.pk)
    return redirect(f"{reverse('room', args=[code])}?seeking=1")


@require_POST
def turn_down(request: HttpRequest, code: str) -> HttpResponse:
    """It calls the room off, which sends the others back to the front of the queue at once."""
    room, player_id = finding.requested_room(request, code), request.user.pk
    room.require_seat(player_id)
    if room.setup.kind != PairedRoom.name:
        raise Refusal("illegal", gettext("Only a table that was found for you can be turned down."))
    perform(room.id, lambda latest: seating.leave(latest, player_id) if latest.is_unstarted else latest)
    return JsonResponse({})


@require_safe
def wait_for_opponent(request: HttpRequest, game: str) -> HttpResponse:
    if not services.is_offered(game):
        raise Http404
    player = current_player(request)
    if player is None:
        return redirect(f"/?game={game}")
    # A pair that was stood up is sent back here, and stays a pair.
    if services.is_for_pairs(game) and (pair := pairs.of_player(player.pk, game)):
        return redirect(pair)
    return render(request, "pairing/pairing.html", about(game) | {"levels": levels_for(PRESETS[game].rules)})
