"""The daily deal's pages: a game on a day, a club's own boards, and what a daily room's page fetches."""

from functools import partial
from typing import Any, NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from dominoes_site.accounts.guests import name_context, named_player, spend_room
from dominoes_site.accounts.sessions import all_or_nothing
from dominoes_site.clubs.models import Membership
from dominoes_site.clubs.views.base import Visit, for_members
from dominoes_site.common.views import page_number
from dominoes_site.daily import models, queries, services, words
from dominoes_site.daily.kinds import DailyRoom
from dominoes_site.daily.models import DailyDeal, Entry, Outcome, Streak
from games.base import clock
from games.base.links import absolute_url
from games.base.refusals import Refusal
from games.models import Seat
from games.queries.paging import Page, Placed
from games.rooms.state import RoomState
from games.storage.finding import requested_room
from games.words import catalog

PAGE_SIZE = 20
LATEST_SHOWN = 6
# With less than this left before midnight, a new match may not be finished in time.
SHORT_OF_TIME = 15 * clock.MINUTE


class GameTab(NamedTuple):
    deal: DailyDeal
    entry: Entry | None


class LevelRow(NamedTuple):
    """A bot level's result. `seat` is the viewer's seat with that bot in it, which is used to draw its face."""

    name: catalog.Text
    margin: int | None
    seat: Seat


@require_safe
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    """Redirect to the game that the visitor is in the middle of, or else to the first that they have not tried."""
    tabs = _tabs(request, services.deals_on(models.today()))
    begun = [tab for tab in tabs if tab.entry and tab.entry.outcome == Outcome.PLAYING]
    untried = [tab for tab in tabs if not tab.entry]
    return redirect("daily-game", (begun or untried or tabs)[0].deal.variant)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def day_page(request: HttpRequest, variant: str, date: str | None = None) -> HttpResponse:
    variant = services.game_named(variant)
    if request.method != "POST":
        return _draw(request, variant, date)
    try:
        return redirect("room", _enter(request, variant))
    except Refusal as refusal:
        return _draw(request, variant, None, refusal)


@require_safe
@never_cache
def levels(request: HttpRequest, variant: str, date: str) -> HttpResponse:
    """The bot levels' results alone, which the page fetches again while some level has yet to play."""
    deal = services.deal_for(services.game_named(variant), services.day_named(date))
    return render(request, "daily/levels.html", {"deal": deal, **_levels(deal, _tabs(request, [deal])[0].entry)})


def _enter(request: HttpRequest, variant: str) -> str:
    with all_or_nothing(request):
        player = named_player(request, may_be_nameless=True)
        spend = partial(spend_room, request, player)
        return services.room_for_today(player, variant, spend)


def _draw(request: HttpRequest, variant: str, date: str | None, refusal: Refusal | None = None) -> HttpResponse:
    tabs = _tabs(request, services.deals_on(services.day_named(date)))
    deal, entry = next(tab for tab in tabs if tab.deal.variant == variant)
    field = queries.Field.of(deal)
    board = queries.board_page(deal, field, page_number(request), PAGE_SIZE)
    mine = field.row(entry) if entry and entry.outcome == Outcome.RANKED else None
    context = {
        "deal": deal,
        "tabs": tabs,
        "entry": entry,
        "mine": mine,
        "mine_is_elsewhere": mine and all(row.entry != entry for row in board.rows),
        "players": field.size,
        "page": board,
        "bot": catalog.BOTS[deal.bot],  # type: ignore[index]
        "open_rounds": list(services.open_rounds(deal)),
        "error": refusal and refusal.message,
        **name_context(request),
        **_levels(deal, entry),
        **_calendar(deal),
        **_viewers_own(request, deal, mine, field.size),
    }
    return render(request, "daily/day.html", context, status=refusal.status if refusal else 200)


def _tabs(request: HttpRequest, of_a_day: list[DailyDeal]) -> list[GameTab]:
    stored = [deal.pk for deal in of_a_day if deal.pk] if request.user.pk else []
    tries = Entry.objects.filter(player=request.user.pk, deal__in=stored).select_related("room", "player")
    by_deal = {entry.deal_id: entry for entry in tries}
    return [GameTab(deal, by_deal.get(deal.pk)) for deal in of_a_day]


def _levels(deal: DailyDeal, entry: Entry | None) -> dict[str, Any]:
    """The bot levels' results, which are shown only once the viewer has had their try or can no longer have it."""
    has_played = entry is not None and entry.outcome != Outcome.PLAYING
    if not (deal.pk and (has_played or deal.is_over)):
        return {}
    margins = dict(deal.level_margins.values_list("level", "margin"))
    rows = [
        LevelRow(bot.name, margins[level], Seat(number=0, bot=level))
        for level, bot in catalog.BOTS.items()
        if level in margins
    ]
    return {"levels": rows, "levels_pending": None in margins.values(), "my_margin": entry and entry.margin}


def _calendar(deal: DailyDeal) -> dict[str, Any]:
    """The days on either side, and how long today has left."""
    now, midnight = clock.now(), models.end_of(models.today())
    earlier = services.deal_for(deal.variant, deal.day - models.ONE_DAY)
    has_past = not deal.is_over or DailyDeal.objects.filter(variant=deal.variant, day__lt=deal.day).exists()
    minutes, seconds = divmod((midnight - now) // clock.SECOND, 60)
    return {
        "earlier": earlier if has_past else None,
        "later_day": deal.day + models.ONE_DAY if deal.is_over else None,
        "best": queries.ranked(deal if deal.is_over else earlier).first(),
        "now": now,
        "midnight": midnight,
        "time_left": f"{minutes // 60}:{minutes % 60:02}:{seconds:02}",
        "is_short_of_time": midnight - now < SHORT_OF_TIME,
        "short_of_time_at": midnight - SHORT_OF_TIME,
    }


def _viewers_own(request: HttpRequest, deal: DailyDeal, mine: Placed[Entry] | None, players: int) -> dict[str, Any]:
    if not (player_id := request.user.pk):
        return {}
    streak = Streak.objects.filter(player=player_id).first()
    days_in_a_row = streak.length if streak and streak.last_day == deal.day else 0
    link = absolute_url(request, reverse("daily-game", args=[deal.variant]))
    latest = Entry.objects.filter(player=player_id).select_related("deal").order_by("-id")
    return {
        "streak": streak,
        "share_line": mine and words.share_line(deal, mine, players, days_in_a_row, link),
        "latest": list(latest[:LATEST_SHOWN]),
        "memberships": list(
            Membership.objects.current().filter(player=player_id).select_related("club").order_by("pk")
        ),
    }


@require_safe
@for_members
def club_page(visit: Visit) -> HttpResponse:
    day, today = services.day_named(visit.request.GET.get("date")), models.today()
    number, deals = page_number(visit.request), services.deals_on(day)
    boards = [queries.club_board(visit.club, deal, visit.player_id, number, PAGE_SIZE) for deal in deals]
    context = {
        "day": day,
        "today": today,
        "yesterday": today - models.ONE_DAY,
        "boards": boards,
        "page": Page(boards, number, any(board.page.has_next for board in boards)),
    }
    return visit.render("daily/club.html", context)


@require_safe
@never_cache
def to_its_day(request: HttpRequest, code: str) -> HttpResponse:
    return redirect(_deal_of(requested_room(request, code)))


@require_safe
@never_cache
def outcome(request: HttpRequest, code: str) -> HttpResponse:
    room = requested_room(request, code)
    deal = _deal_of(room)
    entry, field = Entry.objects.filter(room=room.id).first(), queries.Field.of(deal)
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
    if room.setup.kind != DailyRoom.name or room.setup.sealed_until is None:
        raise Http404
    return services.deal_for(room.match.rules.variant, models.ending_at(room.setup.sealed_until))
