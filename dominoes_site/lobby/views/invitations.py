"""Answering a challenge, reading what became of a room, cancelling one, and going to the next that waits."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from dominoes_site.accounts.guests import current_player
from dominoes_site.accounts.services import players
from games.base import clock
from games.base.names import clean_code
from games.base.refusals import Refusal
from games.models import Player, Room
from games.notices import news
from games.queries import lobby as lists
from games.queries.news import unread_news
from games.rooms.permissions import permit
from games.storage import finding, membership

NEWS_AT_ONCE = 2


@require_safe
@never_cache
def invitations(request: HttpRequest) -> HttpResponse:
    """Leaves out what the page of room `at` offers by itself: its own seat, and its rematch."""
    player = current_player(request)
    offers, awaited = (lists.invitations(player), lists.awaited_at(player.pk)) if player else ([], [])
    if code := clean_code(request.GET.get("at", "")):
        awaited = [room for room in awaited if room.code != code]
        rematch = offers and Room.objects.filter(code=code).values_list("rematch", flat=True).first()
        offers = [room for room in offers if room.code not in (code, rematch and rematch["code"])]
    unread = list(unread_news(player.pk)) if player else []
    # A room's page already shows its ending and its seats, so news of those is marked as seen and gets no card.
    here = (each for each in unread if each.room.code == code)
    on_show = [each for each in here if each.room.phase == "finished" or each.kind == news.Kind.SEAT_GIVEN]
    pressing_first = sorted(unread, key=lambda each: bool(each.room.finished_at))
    cards = [each for each in pressing_first if each not in on_show][:NEWS_AT_ONCE]
    context = {
        "now": clock.now(),
        "rooms": offers,
        "awaited": awaited,
        "on_show": on_show,
        "news": news.in_words(cards, player.pk) if player else [],
    }
    return render(request, "lobby/invitations.html", context)


@require_POST
def news_seen(request: HttpRequest, number: int) -> HttpResponse:
    news.put_away(_player(request).pk, number)
    return redirect("home")


@require_POST
def decline(request: HttpRequest, code: str) -> HttpResponse:
    player = _player(request)
    membership.decline(finding.requested_room(request, code).code, player)
    if "block" in request.POST:
        players.block(player, request.POST["block"])
    return redirect("home")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def cancel(request: HttpRequest, code: str) -> HttpResponse:
    """A GET asks whether to cancel the room, and a POST does it."""
    player = _player(request)
    room = finding.requested_room(request, code)
    if room.match.rounds:
        raise Refusal("illegal", gettext("This match has begun. End it at the table."))
    if not room.is_unstarted:
        return redirect("home")
    if request.method == "POST":
        membership.cancel(room.code, player)
        return redirect("home")
    permit(room, player.pk, "call_off")
    return render(request, "lobby/cancel_room.html", {"code": room.code, "title": room.title})


def _player(request: HttpRequest) -> Player:
    if player := current_player(request):
        return player
    raise Refusal("forbidden", gettext("You are no longer logged in."))


@require_safe
@never_cache
def next_match(request: HttpRequest) -> HttpResponse:
    if codes := _other_tables(request):
        return redirect("room", codes[0])
    messages.info(request, gettext("No other match is waiting for you."))
    return redirect("home")


@require_safe
@never_cache
def count_waiting(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"waiting": len(_other_tables(request))})


def _other_tables(request: HttpRequest) -> list[str]:
    player, here = current_player(request), clean_code(request.GET.get("after", ""))
    return [code for code in lists.codes_awaiting(player.pk) if code != here] if player else []
