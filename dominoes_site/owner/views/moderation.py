"""The staff's pages: reports, bans, replaced names, and the log of those."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from dominoes_site.accounts.decorators import staff_required
from dominoes_site.accounts.guests import current_player
from dominoes_site.accounts.services.players import find_player
from dominoes_site.common.views import page_number
from dominoes_site.owner import reports
from dominoes_site.owner.forms import RenameForm
from dominoes_site.owner.registry import reportable_or_404
from games.base.names import short_number
from games.base.refusals import Refusal
from games.models import Player, Report
from games.player_data import bans, bot_accounts
from games.queries.paging import page_of

_LOG_LINES = 20


@require_safe
@staff_required
def overview(request: HttpRequest) -> HttpResponse:
    cases, has_more = reports.open_cases()
    context = {"cases": cases, "has_more": has_more, "page": page_of(reports.log(), page_number(request), _LOG_LINES)}
    return render(request, "owner/moderation.html", context)


@require_POST
@staff_required
def dismiss(request: HttpRequest, number: int) -> HttpResponse:
    reports.dismiss(get_object_or_404(Report, pk=number))
    messages.success(request, gettext("Dismissed."))
    return redirect("moderation")


@require_safe
@staff_required
def player_page(request: HttpRequest, public_id: str) -> HttpResponse:
    player = _player(public_id)
    page = page_of(reports.log().filter(player=player), page_number(request), _LOG_LINES)
    return render(request, "owner/player.html", {"player": player, "page": page})


@require_http_methods(["GET", "HEAD", "POST"])
@staff_required
def ban(request: HttpRequest, public_id: str) -> HttpResponse:
    player = _player(public_id)
    if not bans.may_be_banned(player):
        raise Refusal("forbidden", gettext("A moderator cannot be banned. An owner must take away that role first."))
    if request.method == "POST":
        bans.ban_player(player, current_player(request))
    elif player.is_active:
        return render(request, "owner/ban.html", {"player": player})
    return redirect("moderate-player", player.public_id)


@require_POST
@staff_required
def lift_ban(request: HttpRequest, public_id: str) -> HttpResponse:
    player = _player(public_id)
    bans.lift_ban(player, current_player(request))
    messages.success(request, gettext("The ban is lifted."))
    return redirect("moderate-player", player.public_id)


@require_POST
@staff_required
def unmark_bot(request: HttpRequest, public_id: str) -> HttpResponse:
    player = _player(public_id)
    bot_accounts.unmark(player, current_player(request))
    messages.success(request, gettext("The account is no longer marked as a bot."))
    return redirect("moderate-player", player.public_id)


@require_http_methods(["GET", "HEAD", "POST"])
@staff_required
def rename(request: HttpRequest, kind: str, number: int) -> HttpResponse:
    reportable = reportable_or_404(kind)
    subject = reportable.get(number)
    if subject is None:
        raise Http404
    form = RenameForm(request, initial={"name": f"{reportable.label} {short_number(number)}"})
    if form.is_valid():
        try:
            reports.replace_name(reportable, subject, form.cleaned_data["name"], current_player(request))
        except Refusal as refusal:
            form.refuse(refusal)
        else:
            messages.success(request, gettext("The name is replaced."))
            return redirect("moderation")
    return render(request, "owner/rename.html", {"form": form, "subject": subject, "kind": kind}, status=form.status)


def _player(public_id: str) -> Player:
    player = find_player(public_id)
    if player.is_deleted:
        raise Http404
    return player
