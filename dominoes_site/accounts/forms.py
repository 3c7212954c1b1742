"""The forms of the account pages. A refusal shows beside what was typed."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth import authenticate, password_validation
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from dominoes_site.accounts.guests import address_of, current_player
from dominoes_site.accounts.services import players, recovery
from dominoes_site.accounts.validators import NAME_TAKEN, account_name, guest_name
from games.base import limits
from games.base.names import clean_name
from games.base.refusals import Refusal
from games.models import Player


def _name_field(**options: Any) -> forms.CharField:
    widget = forms.TextInput({"autocomplete": "username", "spellcheck": "false", "dir": "auto"})
    return forms.CharField(label=_("Name"), widget=widget, **options)


def _email_field(label: StrOrPromise, **options: Any) -> forms.EmailField:
    return forms.EmailField(label=label, max_length=254, widget=forms.EmailInput({"autocomplete": "email"}), **options)


def _password_field(label: StrOrPromise, **options: Any) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": "current-password"})
    return forms.CharField(label=label, strip=False, widget=widget, **options)


def _new_password_field(label: StrOrPromise) -> forms.CharField:
    return forms.CharField(
        label=label,
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        help_text=_("At least 8 characters, and hard to guess."),
        validators=[password_validation.validate_password],
    )


class PageForm(forms.Form):
    def __init__(self, request: HttpRequest, *, is_sent: bool = True, **options: Any) -> None:
        super().__init__(request.POST if is_sent and request.method == "POST" else None, **options)
        self.request = request
        self.status = 200

    @contextmanager
    def showing_refusals(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            if refusal.code != "malformed":
                self.status = refusal.status
            raise forms.ValidationError(refusal.message) from None

    def refuse(self, refusal: Refusal) -> None:
        """Show a refusal that came after the form was found valid."""
        try:
            with self.showing_refusals():
                raise refusal
        except forms.ValidationError as error:
            self.add_error(None, error)

    def confirm(self, password: str) -> None:
        """Ask again for the password of whoever is logged in, within the limits on guessing."""
        with self.showing_refusals():
            if not authenticate(self.request, username=self.request.user.get_username(), password=password):
                raise forms.ValidationError(_("That is not your current password."))


class LoginForm(PageForm):
    username = _name_field()
    password = _password_field(_("Password"))
    player: Player

    def __init__(self, request: HttpRequest, **options: Any) -> None:
        super().__init__(request, **options)
        if settings.MAIL_CONFIGURED:
            self.fields["username"].label = _("Name or email")

    def clean(self) -> None:
        if not self.errors:
            with self.showing_refusals():
                player = authenticate(self.request, **self.cleaned_data)
            if player is None:
                raise forms.ValidationError(_("That name and password do not match."))
            self.player = player


class RecoveryForm(PageForm):
    code = forms.CharField(
        label=_("Your recovery code"),
        help_text=_("Type the six words, in order."),
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "none", "spellcheck": "false"}),
    )
    guest: Player

    def clean_code(self) -> None:
        with self.showing_refusals():
            self.guest = recovery.guest_with(self.cleaned_data["code"], address_of(self.request))


class SignUpForm(PageForm):
    username = _name_field(help_text=_("Everyone sees it. You cannot change it later."))
    password = _new_password_field(_("Password"))
    email = _email_field(_("Email (optional)"), required=False, help_text=_("In case you forget your password."))

    def __init__(self, request: HttpRequest, guest: Player | None, **options: Any) -> None:
        super().__init__(request, **options)
        self._guest = guest
        if not settings.MAIL_CONFIGURED:
            del self.fields["email"]

    def clean_username(self) -> str:
        with self.showing_refusals():
            name = account_name(self.cleaned_data["username"])
            if self._guest:
                players.refuse_replaced_name(self._guest, name)
            return name

    def clean(self) -> None:
        if not self.errors:
            with self.showing_refusals():
                limits.SIGN_UPS.spend(limits.address_key(address_of(self.request)))

    def lose_the_name(self) -> None:
        """Report the name as taken: someone else signed up with it between the check and the save."""
        self.add_error("username", NAME_TAKEN)


class NewPasswordForm(PageForm):
    new_password = _new_password_field(_("New password"))


class ConfirmedForm(PageForm):
    password = _password_field(_("Current password"))

    def clean_password(self) -> None:
        self.confirm(self.cleaned_data["password"])


class ChangePasswordForm(NewPasswordForm, ConfirmedForm):
    pass


class EmailForm(PageForm):
    email = _email_field(_("Email"), required=False, help_text=_("In case you forget your password."))
    wants_turn_emails = forms.BooleanField(
        label=_("Email me when it is my turn in a slow match, and when it ends"),
        required=False,
        help_text=_("A slow match has no clock, or days for each turn. You also get news of your tournaments."),
    )
    password = _password_field(_("Current password"), required=False, help_text=_("Needed only to change the address."))

    def clean_password(self) -> None:
        # Changing the address needs the password, because whoever sets the address can reset it.
        if "email" in self.cleaned_data and "email" in self.changed_data:
            if not self.cleaned_data["password"]:
                raise forms.ValidationError(_("Type your password to change the address."))
            self.confirm(self.cleaned_data["password"])

    def clean(self) -> None:
        if self.cleaned_data.get("wants_turn_emails") and self.cleaned_data.get("email") == "":
            self.add_error("email", _("Type your email address."))


class AskResetForm(PageForm):
    email = _email_field(_("Email"))

    def clean(self) -> None:
        if not self.errors:
            with self.showing_refusals():
                limits.RESETS.spend(limits.mailbox_key(self.cleaned_data["email"]))
                limits.RESETS_AN_ADDRESS.spend(limits.address_key(address_of(self.request)))


class NameForm(PageForm):
    name = forms.CharField(label=_("Name"), widget=forms.TextInput({"dir": "auto", "autocomplete": "nickname"}))

    def clean_name(self) -> str:
        with self.showing_refusals():
            return guest_name(self.cleaned_data["name"])


class TokenForm(NameForm):
    name = forms.CharField(label=_("Name of the new token"), widget=forms.TextInput({"autocomplete": "off"}))

    def clean_name(self) -> str:
        with self.showing_refusals():
            return clean_name(self.cleaned_data["name"])

    def clean(self) -> None:
        player = current_player(self.request)
        if settings.RATE_LIMITS and player and player.tokens.count() >= limits.TOKENS_A_PLAYER:
            text = _("You may have at most %(most)s tokens. Revoke one first.")
            raise forms.ValidationError(text, params={"most": limits.TOKENS_A_PLAYER})
