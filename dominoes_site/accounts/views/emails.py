"""The pages that an email's links open. Neither needs a login, and a link scanner's visit changes nothing."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from dominoes_site.accounts.guests import address_of, current_player
from dominoes_site.accounts.services import emails
from games.base.refusals import Refusal
from games.models import Player
from games.notices.mail import unsubscribe_token


def send_confirmation(request: HttpRequest, player: Player) -> None:
    """Says on the next page whether a link is on its way."""
    try:
        emails.ask_to_confirm(player, address_of(request))
    except Refusal as refusal:
        messages.error(request, refusal.message)
    else:
        text = gettext("We are sending a link to %(address)s. Open it to confirm the address.")
        messages.success(request, text % {"address": player.email})


@never_cache
def confirm(request: HttpRequest, public_id: str, token: str) -> HttpResponse:
    owner = _addressee(public_id)
    if owner is None or not emails.confirmation_tokens.check_token(owner, token):
        text = gettext("This link has expired, or the address has changed. Ask for a new one on your account page.")
        raise Refusal("not_found", text)
    # A mail scanner is not logged in as this player, so for someone who is, opening the link is enough.
    if request.method == "POST" or current_player(request) == owner:
        emails.confirm(owner)
    return render(request, "accounts/confirm_email.html", {"owner": owner})


@csrf_exempt
@never_cache
def unsubscribe(request: HttpRequest, public_id: str, token: str) -> HttpResponse:
    """A mail program's one click (RFC 8058) is a POST with no cookie, which may not be redirected."""
    owner = _addressee(public_id)
    if owner is None or not constant_time_compare(token, unsubscribe_token(owner)):
        text = gettext("This link no longer works. You can stop the emails on your account page.")
        raise Refusal("not_found", text)
    if request.method == "POST":
        owner.wants_turn_emails = False
        owner.save(update_fields=["wants_turn_emails"])
    return render(request, "accounts/unsubscribe.html", {"owner": owner})


def _addressee(public_id: str) -> Player | None:
    return Player.objects.filter(public_id=public_id).exclude(email="").first()
