"""A forgotten password, reset through an emailed link."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.tokens import default_token_generator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language, gettext
from django.views.decorators.cache import never_cache

from dominoes_site.accounts import confirmation, logins, returning
from dominoes_site.accounts.credentials import banned, finish_reset
from dominoes_site.accounts.forms import AskResetForm, NewPasswordForm
from dominoes_site.accounts.known_browsers import marks_the_browser
from dominoes_site.accounts.reset_email import reset_email
from games.models import Player
from games.refusals import Refusal


@never_cache
def ask(request: HttpRequest) -> HttpResponse:
    if not settings.MAIL_CONFIGURED:
        return render(request, "accounts/reset_by_operator.html")
    form = AskResetForm(request)
    if form.is_valid():
        reset_email.post(address=form.cleaned_data["email"], language=get_language())
        # The same answer for every address, so that the page tells nobody who has an account.
        messages.success(
            request,
            gettext("If an account has that address, we will email it a link. If none comes, ask the site’s operator."),
        )
        returning.keep_for_reset(request)
        return redirect(returning.entry_url(request, "login"))
    return render(request, "accounts/reset_ask.html", {"form": form}, status=form.status)


@never_cache
@marks_the_browser
def reset(request: HttpRequest, public_id: str, token: str) -> HttpResponse:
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
        confirmation.confirm(player)  # The link came by that address.
        messages.success(request, gettext("Your password is changed."))
        return logins.begin(request, player, returning.page_after_reset(request))
    return render(request, "accounts/reset.html", {"form": form, "owner": player})
