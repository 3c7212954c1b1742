"""A forgotten password, reset through an emailed link."""

import logging

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.tokens import default_token_generator
from django.core.mail import send_mail
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache

from dominoes_site.accounts.credentials import end_logins
from dominoes_site.accounts.forms import AskResetForm, NewPasswordForm
from dominoes_site.accounts.views.entry import enter_as
from games.links import site_url
from games.models import Player
from games.refusals import Refusal

logger = logging.getLogger(__name__)


@never_cache
def ask(request: HttpRequest) -> HttpResponse:
    if not settings.MAIL_CONFIGURED:
        return render(request, "accounts/reset_by_operator.html")
    form = AskResetForm(request)
    if form.is_valid():
        for player in Player.objects.filter(email__iexact=form.cleaned_data["email"], is_active=True, is_guest=False):
            _send_link(player)
        # The same answer for every address, so that the page tells nobody who has an account.
        messages.success(request, gettext("If an account has that address, a link is on its way. It works for a day."))
        return redirect("login")
    return render(request, "accounts/reset_ask.html", {"form": form}, status=form.status)


def _send_link(player: Player) -> None:
    link = site_url() + reverse("reset", args=[player.public_id, default_token_generator.make_token(player)])
    body = render_to_string("accounts/reset_email.txt", {"name": player.name, "link": link})
    try:
        send_mail(gettext("Reset your Dominoes password"), body.lstrip(), None, [player.email])
    except (OSError, ValueError) as error:
        logger.error("A password reset could not be mailed: %s", type(error).__name__)


@never_cache
def reset(request: HttpRequest, public_id: str, token: str) -> HttpResponse:
    player = Player.objects.filter(public_id=public_id, is_active=True, is_guest=False).first()
    if player is None or not default_token_generator.check_token(player, token):
        raise Refusal("not_found", gettext("This link has been used or has expired. Ask for a new one."))
    form = NewPasswordForm(request)
    if form.is_valid():
        player.set_password(form.cleaned_data["new_password"])
        player.save(update_fields=["password"])
        end_logins(player)
        enter_as(request, player)
        messages.success(request, gettext("Your password is changed."))
        return redirect(settings.LOGIN_REDIRECT_URL)
    return render(request, "accounts/reset.html", {"form": form, "owner": player})
