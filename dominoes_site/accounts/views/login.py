"""Signing up, logging in and out, and resetting a forgotten password."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.tokens import default_token_generator
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language, gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from dominoes_site.accounts.backends import marks_the_browser
from dominoes_site.accounts.credentials import banned, end_other_logins, finish_reset, log_out, session_player
from dominoes_site.accounts.forms import AskResetForm, LoginForm, NewPasswordForm, SignUpForm
from dominoes_site.accounts.guests import current_guest, current_player, needs_name
from dominoes_site.accounts.services import emails, logins, merging
from dominoes_site.accounts.services.emails import reset_email
from dominoes_site.accounts.services.logins import entry_url, next_page, onward
from dominoes_site.accounts.sessions import all_or_nothing
from dominoes_site.accounts.views.emails import send_confirmation
from games.base.names import name_key
from games.base.refusals import Refusal
from games.models import Player
from games.player_data import registry
from games.storage import membership


@never_cache
@marks_the_browser
def sign_up(request: HttpRequest) -> HttpResponse:
    guest = current_player(request) or session_player(request.session)
    if guest and not guest.is_guest:
        return onward(next_page(request))
    form = SignUpForm(request, guest, initial={"username": guest.name if guest and not needs_name(request) else ""})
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
    # The form changes a copy, so that the page still shows a guest if someone else gets the name first.
    player = Player.objects.get(pk=guest.pk) if guest else Player()
    player.name, player.username = typed["username"], name_key(typed["username"])
    player.email, player.language, player.is_guest = typed.get("email", ""), get_language(), False
    player.email_is_unconfirmed, player.heir = bool(player.email), None
    player.set_password(typed["password"])
    return player


@never_cache
@marks_the_browser
def log_in(request: HttpRequest) -> HttpResponse:
    form = LoginForm(request)
    if not form.is_valid():
        return render(request, "accounts/login.html", {"form": form, "next": next_page(request)}, status=form.status)
    if "ask_first" in request.POST:
        return logins.begin(request, form.player, next_page(request))
    # A program sends only a name and a password, and could not answer a question.
    return logins.finish(request, form.player, next_page(request), merges=True)


@never_cache
@marks_the_browser
def confirm_login(request: HttpRequest) -> HttpResponse:
    """Asks whether the browser's guest is the one who is logging in."""
    player, guest = logins.held(request), current_guest(request)
    if player is None or guest is None:
        return redirect(entry_url(request, "login"))
    if request.method != "POST":
        context = {"guest": guest, "heir": player, "report": merging.preview(guest, player)}
        return render(request, "accounts/confirm_login.html", context)
    if request.POST.get("answer") in ("yes", "no"):
        return logins.finish(request, player, next_page(request), merges=request.POST["answer"] == "yes")
    logins.cancel(request)
    return onward(next_page(request))


@require_POST
@marks_the_browser
def return_to_guest(request: HttpRequest, public_id: str) -> HttpResponse:
    guest = next((each for each in logins.kept_guests(request) if each.public_id == public_id), None)
    if guest is None:
        raise Refusal("not_found", gettext("That guest is no longer kept in this browser."))
    return logins.finish(request, guest, next_page(request))


@never_cache
@marks_the_browser
def sign_out(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    if request.method == "POST":
        log_out(request)
        # On a borrowed tablet, its owner should find it as they left it.
        if kept := logins.kept_guests(request):
            messages.success(request, gettext("You are %(name)s again.") % {"name": kept[0].name})
            return logins.finish(request, kept[0], "")
    elif player:
        context = {"held": registry.describe(player) if player.is_guest else [], "kept": logins.kept_guests(request)}
        return render(request, "accounts/logout.html", context)
    return redirect(settings.LOGOUT_REDIRECT_URL)


@never_cache
def ask_for_reset(request: HttpRequest) -> HttpResponse:
    if not settings.MAIL_CONFIGURED:
        return render(request, "accounts/reset_by_operator.html")
    form = AskResetForm(request)
    if form.is_valid():
        reset_email.post(address=form.cleaned_data["email"], language=get_language())
        # The same answer for every address, so that the page tells nobody who has an account.
        messages.success(
            request,
            gettext("If an account has that email, we will send it a link. If none comes, ask the site’s owner."),
        )
        logins.keep_for_reset(request)
        return redirect(logins.entry_url(request, "login"))
    return render(request, "accounts/reset_ask.html", {"form": form}, status=form.status)


@never_cache
@marks_the_browser
def reset_password(request: HttpRequest, public_id: str, token: str) -> HttpResponse:
    player = Player.objects.filter(public_id=public_id, is_deleted=False, is_guest=False).first()
    if player is None or not default_token_generator.check_token(player, token):
        raise Refusal("not_found", gettext("This link has been used or has expired. Ask for a new one."))
    if player.is_banned:
        raise banned()
    form = NewPasswordForm(request)
    if form.is_valid():
        player.set_password(form.cleaned_data["new_password"])
        player.save(update_fields=["password"])
        finish_reset(player)
        emails.confirm(player)  # Using the link proves the address, since the link was sent there.
        messages.success(request, gettext("Your password is changed."))
        return logins.begin(request, player, logins.page_after_reset(request))
    return render(request, "accounts/reset.html", {"form": form, "owner": player})
