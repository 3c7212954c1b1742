"""A tournament's pages. With `?live`, each is drawn without its frame, which is how an open page updates itself."""

from collections.abc import Sequence
from typing import Any, TypeVar

from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from dominoes_site.accounts.guests import name_context
from dominoes_site.common.spreadsheets import as_csv
from dominoes_site.common.views import qr_picture
from dominoes_site.tournaments import access, charts
from dominoes_site.tournaments.overview import Overview, ShownTable, Side, overview_of
from dominoes_site.tournaments.services import entries, rooms
from games.base import clock
from games.base.links import absolute_url, is_local_only
from games.models import Seat
from games.words import labels

Item = TypeVar("Item")

ROWS_A_PAGE = 50
TABLES_A_PAGE = 24
ROWS_A_SCREEN = 10
SEATS_A_SCREEN = 16
# Between reads, an open page waits this many ms for each entrant, so that all the entrants together make at most 25
# reads a second.
_PAUSE_AN_ENTRANT = 40


@require_safe
@never_cache
def front_page(request: HttpRequest, code: str) -> HttpResponse:
    try:
        overview = _overview(request, code)
    except access.ForMembers as refusal:
        if "live" in request.GET:  # An open page's script would mistake an HTML error page for an outage.
            raise
        return render(request, "tournaments/for_members.html", {"message": refusal.message}, status=refusal.status)
    tournament, mine = overview.tournament, overview.side_of.get(request.user.pk or 0)
    rounds = _page(request, "round", range(1, tournament.round + 1), 1, first=tournament.round)
    tables = sorted(overview.tables_of(rounds.number), key=lambda table: _rank_of_table(table, mine))
    has_left = overview.left.get(request.user.pk or 0)
    is_in = mine is not None and not has_left
    context = {
        "rows": _page(request, "page", overview.ranked, ROWS_A_PAGE),
        "rounds": rounds,
        "tables": _page(request, "tables", tables, TABLES_A_PAGE),
        "is_in": is_in,
        "has_left": has_left,
        "closed": None if is_in else entries.why_closed(tournament, is_returning=bool(has_left)),
        "rule_pairs": labels.rules_in_force(tournament.rules),
        "is_anyone_awaited": any(table.come_by for table in overview.open_tables),
        **name_context(request),
    }
    return _show(request, overview, "overview", context)


@require_safe
@never_cache
def chart(request: HttpRequest, code: str) -> HttpResponse:
    overview = _overview(request, code)
    if not overview.tournament.round:
        return redirect(overview.tournament)
    if overview.tournament.format == "knockout":
        return _show(request, overview, "bracket", {"columns": charts.bracket(overview)})
    rows = _page(request, "page", overview.ranked, ROWS_A_PAGE)
    return _show(request, overview, "cross_table", {"rows": rows, "grid": charts.cross_table(overview, list(rows))})


@require_safe
@never_cache
def players(request: HttpRequest, code: str) -> HttpResponse:
    overview = _overview(request, code)
    access.require_organiser(overview.tournament, request.user.pk)
    by_name = sorted(overview.ranked, key=lambda side: side.name.casefold())
    return _show(request, overview, "players", {"rows": _page(request, "page", by_name, ROWS_A_PAGE)})


@require_safe
@never_cache
def screen(request: HttpRequest, code: str) -> HttpResponse:
    """The page for a projector. Lists that do not fit are shown a part at a time, and its script counts the turns."""
    overview = _overview(request, code)
    tournament, turn = overview.tournament, request.GET.get("turn", "")
    count = int(turn) if turn.isdecimal() and len(turn) < 10 else 0

    def in_turns(items: Sequence[Item], size: int) -> Page[Item]:
        pages = Paginator(items, size)
        return pages.page(count % pages.num_pages + 1)

    at_once = ROWS_A_SCREEN if tournament.round else 3 * ROWS_A_SCREEN
    tables = in_turns(overview.tables_of(tournament.round), max(2, SEATS_A_SCREEN // tournament.seat_count))
    context = {"rows": in_turns(overview.ranked, at_once), "tables": tables, "is_screen": True}
    return _show(request, overview, "screen", {**context, "mine": None, "is_organiser": False, "my_room": None})


@require_safe
@never_cache
def seat(request: HttpRequest, code: str) -> HttpResponse:
    return JsonResponse({"room": rooms.room_of(access.find(code, request.user.pk), request.user.pk)})


@require_safe
def qr_code(request: HttpRequest, code: str) -> HttpResponse:
    return qr_picture(absolute_url(request, access.find(code, request.user.pk).get_absolute_url()))


@require_safe
@never_cache
def download(request: HttpRequest, code: str) -> HttpResponse:
    overview = _overview(request, code)
    name = slugify(overview.tournament.name) or overview.tournament.code
    headers = {"Content-Disposition": f'attachment; filename="{name}.csv"'}
    return HttpResponse(
        as_csv(charts.standings_rows(overview)), content_type="text/csv; charset=utf-8", headers=headers
    )


def _overview(request: HttpRequest, code: str) -> Overview:
    return overview_of(access.find(code, request.user.pk))


def _rank_of_table(table: ShownTable, mine: Side | None) -> tuple[bool, bool]:
    """A sort key that puts the viewer's own table first, and then the tables that are still in play."""
    return all(line.side is not mine for line in table.lines), not table.row.is_open


def _page(request: HttpRequest, name: str, items: Sequence[Item], size: int, first: int = 1) -> Page[Item]:
    return Paginator(items, size).get_page(request.GET.get(name, first))


def _show(request: HttpRequest, overview: Overview, name: str, context: dict[str, Any]) -> HttpResponse:
    tournament, me = overview.tournament, request.user.pk
    mine = overview.side_of.get(me or 0)
    has_podium = tournament.phase == "finished" and tournament.round
    shared = {
        "frame": "tournaments/unframed.html" if "live" in request.GET else "base.html",
        "overview": overview,
        "tournament": tournament,
        "mine": mine,
        "my_line": mine and mine.lines.get(tournament.round, [None])[-1],
        # A club can give a guest's entry to another player, but not a seat in a match that has begun.
        "has_seat_there": Seat.objects.filter(
            player=me, is_open=True, room__tournament_table__tournament=tournament
        ).exists,
        "my_room": rooms.room_of(tournament, me),
        "is_organiser": access.is_organiser(tournament, me),
        "podium": has_podium and overview.podium,
        "link": absolute_url(request, tournament.get_absolute_url()),
        "local_only": is_local_only(request),
        "now": clock.now(),
        "pause_ms": max(300, _PAUSE_AN_ENTRANT * tournament.entered),
    }
    return render(request, f"tournaments/{name}.html", shared | context)
