"""The emails that confirm an address and reset a password. An address gets no turn emails until it is confirmed."""

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.tokens import PasswordResetTokenGenerator, default_token_generator
from django.core.mail import send_mail
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation
from django.utils.translation import get_language, gettext

from games.base import clock, limits
from games.base.links import site_url
from games.models import Player
from games.notices.outbox import job
from games.queries import site


class _Tokens(PasswordResetTokenGenerator):
    """A token lasts a day, for one address of one player. Unlike a reset's token, it still works after a login."""

    key_salt = "confirm an address"

    def _make_hash_value(self, user: AbstractBaseUser, timestamp: int) -> str:
        return f"{user.pk} {getattr(user, user.get_email_field_name()).lower()} {timestamp}"


confirmation_tokens = _Tokens()


def ask_to_confirm(player: Player, network_address: str) -> None:
    """Raises Refusal after too many, since anyone can type a stranger's address."""
    limits.CONFIRMATIONS_A_PLAYER.spend(player.pk)
    limits.CONFIRMATIONS_A_MAILBOX.spend(limits.mailbox_key(player.email))
    limits.CONFIRMATIONS_AN_ADDRESS.spend(limits.address_key(network_address))
    confirmation_email.post(str(player.pk), player_id=player.pk, address=player.email, language=get_language())


def confirm(player: Player) -> None:
    """It confirms nothing if the address has been changed since the player was read."""
    if Player.objects.filter(pk=player.pk, email=player.email).update(email_is_unconfirmed=False):
        player.email_is_unconfirmed = False


@job("confirmation email", life=clock.DAY)
def confirmation_email(player_id: int, address: str, language: str) -> None:
    player = Player.objects.filter(pk=player_id, email=address, email_is_unconfirmed=True, is_active=True).first()
    if player is None:
        return
    link = site_url() + reverse("confirm-email", args=[player.public_id, confirmation_tokens.make_token(player)])
    with translation.override(language):
        body = render_to_string("accounts/confirmation_email.txt", {"name": player.name, "link": link})
        send_mail(_of_site(gettext("Confirm your email for %(site)s")), body.lstrip(), None, [address])


@job("reset email", life=60 * clock.MINUTE)
def reset_email(address: str, language: str) -> None:
    """The accounts are looked up only now, so that the page takes as long whether there is one or not."""
    with translation.override(language):
        for player in Player.objects.filter(email__iexact=address, is_active=True, is_guest=False):
            link = site_url() + reverse("reset", args=[player.public_id, default_token_generator.make_token(player)])
            body = render_to_string("accounts/reset_email.txt", {"name": player.login_name, "link": link})
            send_mail(_of_site(gettext("Reset your %(site)s password")), body.lstrip(), None, [player.email])


def _of_site(subject: str) -> str:
    return subject % {"site": site.details().title}
