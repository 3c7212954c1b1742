"""The email with a link for choosing a new password."""

from django.contrib.auth.tokens import default_token_generator
from django.core.mail import send_mail
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext

from games import clock
from games.links import site_url
from games.models import Player
from games.notices.outbox import errand


@errand("reset email", life=60 * clock.MINUTE)
def reset_email(address: str, language: str) -> None:
    """The accounts are looked up only now, so that the page takes as long whether there is one or not."""
    with translation.override(language):
        for player in Player.objects.filter(email__iexact=address, is_active=True, is_guest=False):
            link = site_url() + reverse("reset", args=[player.public_id, default_token_generator.make_token(player)])
            body = render_to_string("accounts/reset_email.txt", {"name": player.name, "link": link})
            send_mail(gettext("Reset your Dominoes password"), body.lstrip(), None, [player.email])
