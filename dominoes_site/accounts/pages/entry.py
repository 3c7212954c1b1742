"""Signing up, logging in and logging out."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import get_language, gettext
from django.views.decorators.cache import never_cache

from dominoes_site.accounts.credentials import end_other_logins, log_out, session_player
from dominoes_site.accounts.forms import NAME_TAKEN, LoginForm, SignUpForm
from dominoes_site.accounts.guests import absorb, current_player
from games.models import Player
from games.names import name_key
from games.storage import membership


@never_cache
def sign_up(request: HttpRequest) -> HttpResponse:
    guest = current_player(request) or session_player(request.session)
    if guest and not guest.is_guest:
        return _onward(request)
    form = SignUpForm(request, initial={"username": guest.name if guest else ""})
    if form.is_valid():
        try:
            player = _register(guest, form.cleaned_data)
        except IntegrityError:
            form.add_error("username", NAME_TAKEN)
        else:
            if guest:
                end_other_logins(request, player)
                membership.refresh_player(player)
            login(request, player)
            messages.success(request, gettext("Your account is ready."))
            return _onward(request)
    return render(request, "accounts/signup.html", {"form": form, "next": _next(request)}, status=form.status)


def _register(guest: Player | None, typed: dict[str, str]) -> Player:
    # A copy, so that the page still shows a guest if someone else gets the name first.
    player = Player.objects.get(pk=guest.pk) if guest else Player()
    player.name, player.username = typed["username"], name_key(typed["username"])
    player.email, player.language, player.is_guest = typed.get("email", ""), get_language(), False
    player.set_password(typed["password"])
    with transaction.atomic():
        player.save()
    return player


@never_cache
def log_in(request: HttpRequest) -> HttpResponse:
    form = LoginForm(request)
    if form.is_valid():
        enter_as(request, form.player)
        return _onward(request)
    return render(request, "accounts/login.html", {"form": form, "next": _next(request)}, status=form.status)


def enter_as(request: HttpRequest, account: Player) -> None:
    before = current_player(request)
    if before and before != account:
        if before.is_guest:
            absorb(before, account)
        log_out(request)
    login(request, account)


@never_cache
def leave(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        log_out(request)
    elif request.user.is_authenticated:
        return render(request, "accounts/logout.html")
    return redirect(settings.LOGOUT_REDIRECT_URL)


def _next(request: HttpRequest) -> str:
    target = request.POST.get("next") or request.GET.get("next", "")
    return target if target.startswith("/") and url_has_allowed_host_and_scheme(target, allowed_hosts=None) else ""


def _onward(request: HttpRequest) -> HttpResponse:
    target = _next(request)
    return HttpResponseRedirect(target) if target else redirect(settings.LOGIN_REDIRECT_URL)
