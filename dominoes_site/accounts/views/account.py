"""The account page, and the changes that are made from it."""

import secrets
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import get_language, gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from dominoes_site.accounts import credentials, forms
from dominoes_site.accounts.backends import marks_the_browser
from dominoes_site.accounts.guests import current_player
from dominoes_site.accounts.models import Token
from dominoes_site.accounts.services import players
from dominoes_site.accounts.services.players import delete_player
from dominoes_site.accounts.views.emails import send_confirmation
from dominoes_site.common import archive
from games.base import limits
from games.base.refusals import Refusal
from games.models import Player
from games.player_data import bot_accounts, registry

View = Callable[..., HttpResponseBase]
_SPENT_FORMS = "spent_token_forms"


def for_players(view: View) -> View:
    """Passes the view whoever is logged in."""

    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest, **path: Any) -> HttpResponseBase:
        if player := current_player(request):
            return view(request, player, **path)
        # A POST's address may not open as a page, so after a POST the login leads to the account page.
        return redirect_to_login(reverse("account") if request.method == "POST" else request.get_full_path())

    return guarded


def for_accounts(view: View) -> View:
    @for_players
    @wraps(view)
    def guarded(request: HttpRequest, player: Player, **path: Any) -> HttpResponseBase:
        if player.is_guest:
            raise Refusal("forbidden", gettext("This needs an account. Sign up, and you keep your matches."))
        return view(request, player, **path)

    return guarded


@for_players
def overview(request: HttpRequest, player: Player) -> HttpResponse:
    return _page(request, player)


def _page(request: HttpRequest, player: Player, sent: forms.PageForm | None = None, secret: str = "") -> HttpResponse:
    """The whole page, with the form that was `sent` in place of its blank."""
    blanks = {
        "name_form": forms.NameForm(request, is_sent=False, initial={"name": player.name}),
        "email_form": _email_form(request, player, is_sent=False),
        "token_form": forms.TokenForm(request, is_sent=False),
    }
    context = {
        **{name: sent if type(sent) is type(blank) else blank for name, blank in blanks.items()},
        "has_given_name": players.has_given_name(player),
        "has_mail": settings.MAIL_CONFIGURED,
        "blocks": player.blocks.select_related("blocked").order_by("-pk"),
        "tokens": player.tokens.order_by("pk"),
        "secret": secret,
        "form_id": secrets.token_hex(8),
    }
    return render(request, "accounts/account.html", context, status=sent.status if sent else 200)


def _done(request: HttpRequest, news: str) -> HttpResponse:
    messages.success(request, news)
    return redirect("account")


@for_players
def rename(request: HttpRequest, player: Player) -> HttpResponse:
    if not (player.is_guest or players.has_given_name(player)):
        raise Refusal("forbidden", gettext("An account’s name cannot be changed."))
    form = forms.NameForm(request, initial={"name": player.name})
    if not form.is_valid():
        return _page(request, player, form)
    try:
        players.choose_name(player, form.cleaned_data["name"])
    except Refusal as refusal:
        form.refuse(refusal)
        return _page(request, player, form)
    return _done(request, gettext("Your name is changed."))


def _email_form(request: HttpRequest, player: Player, is_sent: bool = True) -> forms.EmailForm:
    saved = {"email": player.email, "wants_turn_emails": player.wants_turn_emails}
    return forms.EmailForm(request, is_sent=is_sent, initial=saved)


@for_accounts
def change_email(request: HttpRequest, player: Player) -> HttpResponse:
    form = _email_form(request, player)
    if not form.is_valid():
        return _page(request, player, form)
    address, wants_turn_emails = form.cleaned_data["email"], form.cleaned_data["wants_turn_emails"]
    is_new_address = address.lower() != player.email.lower()
    opts_in = wants_turn_emails and not player.wants_turn_emails
    if is_new_address:
        player.email_is_unconfirmed = bool(address)
    player.email, player.wants_turn_emails, player.language = address, wants_turn_emails, get_language()
    player.save(update_fields=["email", "email_is_unconfirmed", "wants_turn_emails", "language"])
    messages.success(request, gettext("Your email settings are saved."))
    if _can_confirm(player) and (is_new_address or opts_in):
        send_confirmation(request, player)
    return redirect("account")


@for_accounts
def resend_confirmation(request: HttpRequest, player: Player) -> HttpResponse:
    if _can_confirm(player):
        send_confirmation(request, player)
    return redirect("account")


def _can_confirm(player: Player) -> bool:
    return bool(settings.MAIL_CONFIGURED and player.email_is_unconfirmed)


@for_accounts
@marks_the_browser
def change_password(request: HttpRequest, player: Player) -> HttpResponse:
    form = forms.ChangePasswordForm(request)
    if not form.is_valid():
        return render(request, "accounts/password.html", {"form": form}, status=form.status)
    player.set_password(form.cleaned_data["new_password"])
    player.save(update_fields=["password"])
    credentials.end_other_logins(request, player)
    return _done(request, gettext("Your password is changed."))


@for_accounts
def make_token(request: HttpRequest, player: Player) -> HttpResponse:
    # A reload sends the same form again.
    form_id, spent = request.POST.get("form_id", "")[:32], request.session.get(_SPENT_FORMS, [])
    if form_id in spent:
        return _done(
            request, gettext("That token is already made. If you did not copy it, revoke it and make another.")
        )
    form = forms.TokenForm(request)
    if not form.is_valid():
        return _page(request, player, form)
    if form_id:
        request.session[_SPENT_FORMS] = [*spent, form_id][-limits.TOKENS_A_PLAYER :]
    # The token is shown in this response, because a redirect would have to store the secret somewhere.
    return _page(request, player, secret=Token.issue(player, form.cleaned_data["name"]))


@for_accounts
def revoke_token(request: HttpRequest, player: Player, number: int) -> HttpResponse:
    token = player.tokens.filter(pk=number).first()
    if request.method != "POST":
        return render(request, "accounts/revoke.html", {"token": token}) if token else redirect("account")
    if token:
        credentials.revoke(token)
    return _done(request, gettext("The token is revoked."))


@for_accounts
def mark_as_bot(request: HttpRequest, player: Player) -> HttpResponse:
    if request.method == "POST":
        bot_accounts.mark(player)
    elif not player.is_bot:
        return render(request, "accounts/mark_as_bot.html")
    return _done(request, gettext("This account is marked as a bot. Only a moderator can undo that."))


@for_players
def unblock(request: HttpRequest, player: Player, public_id: str) -> HttpResponse:
    players.unblock(player, public_id)
    return _done(request, gettext("The player is no longer blocked."))


@require_safe
@for_players
def download_data(request: HttpRequest, player: Player) -> HttpResponseBase:
    return archive.download(player, "dominoes-data.zip", is_everything=True)


@for_players
def delete(request: HttpRequest, player: Player) -> HttpResponse:
    form = forms.PageForm(request) if player.is_guest else forms.ConfirmedForm(request)
    if not form.is_valid():
        context = {"form": form, "held": registry.describe(player)}
        return render(request, "accounts/delete.html", context, status=form.status)
    delete_player(player)
    logout(request)
    messages.success(request, gettext("Your account is deleted."))
    return redirect(settings.LOGOUT_REDIRECT_URL)
