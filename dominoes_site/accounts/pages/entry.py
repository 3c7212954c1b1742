"""Signing up, logging in and logging out."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language, gettext
from django.views.decorators.cache import never_cache

from dominoes_site.accounts import handover
from dominoes_site.accounts.credentials import end_other_logins, log_out, session_player
from dominoes_site.accounts.forms import LoginForm, SignUpForm
from dominoes_site.accounts.guests import absorb, current_player, needs_name
from dominoes_site.accounts.known_browsers import marks_the_browser
from dominoes_site.accounts.pages.emails import send_confirmation
from dominoes_site.accounts.returning import entry_url, next_page, onward
from dominoes_site.accounts.sessions import all_or_nothing
from games import clock
from games.models import Player
from games.names import name_key
from games.storage import membership

_HELD_LOGIN = "held_login"
_HELD_FOR = 10 * clock.MINUTE


@never_cache
@marks_the_browser
def sign_up(request: HttpRequest) -> HttpResponse:
    guest = current_player(request) or session_player(request.session)
    if guest and not guest.is_guest:
        return onward(next_page(request))
    form = SignUpForm(request, initial={"username": guest.name if guest and not needs_name(request) else ""})
    if form.is_valid():
        player = _as_account(guest, form.cleaned_data)
        try:
            with all_or_nothing(request):
                player.save()
                if guest:
                    end_other_logins(request, player)
                login(request, player)
        except IntegrityError:
            form.lose_the_name()
        else:
            if guest:
                membership.refresh_player(player)
            messages.success(request, gettext("Your account is ready."))
            if player.email:
                send_confirmation(request, player)
            return onward(next_page(request))
    return render(request, "accounts/signup.html", {"form": form, "next": next_page(request)}, status=form.status)


def _as_account(guest: Player | None, typed: dict[str, str]) -> Player:
    # A copy, so that the page still shows a guest if someone else gets the name first.
    player = Player.objects.get(pk=guest.pk) if guest else Player()
    player.name, player.username = typed["username"], name_key(typed["username"])
    player.email, player.language, player.is_guest = typed.get("email", ""), get_language(), False
    player.email_is_unconfirmed = bool(player.email)
    player.set_password(typed["password"])
    return player


@never_cache
@marks_the_browser
def log_in(request: HttpRequest) -> HttpResponse:
    form, before = LoginForm(request), current_player(request)
    if not form.is_valid():
        context = {"form": form, "next": next_page(request), **handover.preview(before)}
        return render(request, "accounts/login.html", context, status=form.status)
    # The page's form asks for this. A program that sends only a name and a password is logged in at once.
    asks_first = "ask_first" in request.POST
    if asks_first and before and before.is_guest and handover.left_behind(before, form.player).total:
        _hold_login(request, form.player)
        return redirect(entry_url(request, "confirm-login"))
    enter_as(request, form.player)
    return onward(next_page(request))


@never_cache
@marks_the_browser
def confirm_login(request: HttpRequest) -> HttpResponse:
    """Only the password tells which account it is, and so what the guest would leave behind."""
    account = _held_account(request)
    if account is None:
        return redirect(entry_url(request, "login"))
    if request.method != "POST":
        return render(request, "accounts/confirm_login.html", handover.preview(current_player(request), account))
    del request.session[_HELD_LOGIN]
    if request.POST.get("answer") == "yes":
        enter_as(request, account)
    return onward(next_page(request))


def _hold_login(request: HttpRequest, account: Player) -> None:
    until = clock.now() + _HELD_FOR
    request.session[_HELD_LOGIN] = {"id": account.pk, "hash": account.get_session_auth_hash(), "until": until}


def _held_account(request: HttpRequest) -> Player | None:
    """Whatever would end a login ends a held one too."""
    held = request.session.get(_HELD_LOGIN)
    if held is None or clock.now() > held["until"]:
        return None
    account = Player.objects.filter(pk=held["id"], is_active=True).first()
    return account if account and account.get_session_auth_hash() == held["hash"] else None


def enter_as(request: HttpRequest, account: Player) -> None:
    before = current_player(request)
    if before and before != account:
        if before.is_guest:
            absorb(before, account)
        log_out(request)
    login(request, account)


@never_cache
@marks_the_browser
def leave(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        log_out(request)
    elif request.user.is_authenticated:
        return render(request, "accounts/logout.html")
    return redirect(settings.LOGOUT_REDIRECT_URL)
