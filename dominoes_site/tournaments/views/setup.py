"""Setting a tournament up, editing it, and running it again."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from dominoes_site.accounts.guests import current_player, name_context, named_player
from dominoes_site.accounts.sessions import all_or_nothing
from dominoes_site.clubs.access import find_club, require_member
from dominoes_site.common.forms import SavedChoices
from dominoes_site.lobby.saved_rules import saved_choices
from dominoes_site.tournaments.forms import TournamentForm
from dominoes_site.tournaments.models import Tournament
from dominoes_site.tournaments.services import access, entries, news, organiser, reruns
from dominoes_site.tournaments.views.actions import logged_in
from games.base.refusals import Refusal


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def new_tournament(request: HttpRequest) -> HttpResponse:
    club = find_club(request.GET["club"], request.user.pk) if "club" in request.GET else None
    if club:
        require_member(club, request.user.pk)

    def save(form: TournamentForm) -> Tournament:
        with all_or_nothing(request):
            terms = form.terms(club)
            tournament = organiser.create(player := named_player(request), terms)
            if "plays" in form.sent:
                entries.enter(tournament, player)
        return tournament

    return _form_page(request, partial(TournamentForm.blank, club), save, club=club)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def edit(request: HttpRequest, code: str) -> HttpResponse:
    tournament = access.find(code, request.user.pk)
    access.require_organiser(tournament, request.user.pk)
    organiser.require_unstarted(tournament)

    def save(form: TournamentForm) -> Tournament:
        organiser.edit(tournament, logged_in(request), form.terms(tournament.club))
        return tournament

    return _form_page(
        request, partial(TournamentForm.of, tournament), save, club=tournament.club, tournament=tournament
    )


def _form_page(
    request: HttpRequest,
    at_first: Callable[[SavedChoices], TournamentForm],
    save: Callable[[TournamentForm], Tournament],
    **context: Any,
) -> HttpResponse:
    errors, status, saved = [], 200, saved_choices(current_player(request))
    if request.method != "POST":
        form = at_first(saved)
    else:
        form = TournamentForm(request.POST.dict(), saved)
        errors, status = form.room.errors, 400
        try:
            if not errors:
                return redirect(save(form))
        except Refusal as refusal:
            errors, status = [refusal.message], refusal.status
    context |= {"errors": errors, **form.context(), **name_context(request)}
    return render(request, "tournaments/new.html", context, status=status)


@require_POST
def run_again(request: HttpRequest, code: str) -> HttpResponse:
    tournament = access.find(code, request.user.pk)
    access.require_organiser(tournament, request.user.pk)
    try:
        return redirect(reruns.run_again(tournament, logged_in(request)))
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect(tournament)


@require_POST
def news_seen(request: HttpRequest, number: int) -> HttpResponse:
    news.put_away(logged_in(request).pk, number)
    return redirect("home")
