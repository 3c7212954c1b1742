"""What a daily room's page asks for: what the match has counted as, and the way to its day."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from dominoes_site.daily import boards, days, deals
from dominoes_site.daily.models import DailyDeal, Entry, Outcome
from games.rooms.state import RoomState
from games.storage.finding import requested_room


@require_safe
@never_cache
def to_its_day(request: HttpRequest, code: str) -> HttpResponse:
    return redirect(_deal_of(requested_room(request, code)))


@require_safe
@never_cache
def outcome(request: HttpRequest, code: str) -> HttpResponse:
    room = requested_room(request, code)
    deal = _deal_of(room)
    entry, field = Entry.objects.filter(room=room.id).first(), boards.Field.of(deal)
    context = {
        "deal": deal,
        "code": room.code,
        "is_own": room.seat_of(request.user.pk) is not None,
        "entry": entry,
        "mine": field.row(entry) if entry and entry.outcome == Outcome.RANKED else None,
        "players": field.size,
    }
    return render(request, "daily/at_result.html", context)


def _deal_of(room: RoomState) -> DailyDeal:
    if room.setup.kind != "daily" or room.setup.sealed_until is None:
        raise Http404
    return deals.deal_for(room.match.rules.variant, days.ending_at(room.setup.sealed_until))
