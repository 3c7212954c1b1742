from typing import Any

from django import forms
from django.core.validators import URLValidator, validate_email
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from dominoes_site.accounts.forms import PageForm
from games.base import clock
from games.base.names import clean_text
from games.models import Report, SiteDetails
from games.queries import site


class _Text(forms.CharField):
    """An optional line, held to the same rules as players' names. Line breaks become spaces."""

    def __init__(self, model: Any, field: str, rows: int = 1, **options: Any) -> None:
        widget = forms.Textarea({"rows": rows, "dir": "auto"}) if rows > 1 else forms.TextInput({"dir": "auto"})
        super().__init__(max_length=model._meta.get_field(field).max_length, required=False, widget=widget, **options)

    def to_python(self, value: str | None) -> str:
        return " ".join((value or "").split())


class _TextForm(PageForm):
    def clean(self) -> None:
        for name, typed in list(self.cleaned_data.items()):
            try:
                with self.showing_refusals():
                    self.cleaned_data[name] = typed and self._checked(name, typed)
            except forms.ValidationError as error:
                self.add_error(name, error)

    def _checked(self, name: str, typed: str) -> str:
        longest = self.fields[name].max_length  # type: ignore[attr-defined]
        too_long = _("A message may have at most %(most)s characters.")
        return clean_text(typed, longest, _("This has no visible letters."), too_long)


class DetailsForm(_TextForm):
    name = _Text(
        SiteDetails,
        "name",
        label=_("Name of the site"),
        help_text=_("Shown on every page and in emails."),
    )
    contact = _Text(
        SiteDetails, "contact", label=_("Contact"), help_text=_("An email address or a web address. Anyone can see it.")
    )

    def __init__(self, request: HttpRequest, **options: Any) -> None:
        super().__init__(request, initial=vars(site.stored()), **options)

    def clean_contact(self) -> str:
        contact: str = self.cleaned_data["contact"]
        is_email = "@" in contact and "/" not in contact
        if is_email:
            contact = contact.removeprefix("mailto:")
        elif contact and "://" not in contact:
            contact = f"https://{contact}"
        try:
            if contact:
                (validate_email if is_email else URLValidator(["https", "http"]))(contact)
        except forms.ValidationError:
            raise forms.ValidationError(_("That is not an email or web address.")) from None
        return contact

    def save(self) -> None:
        site.change(**self.cleaned_data)


class NoticeForm(_TextForm):
    notice = _Text(
        SiteDetails,
        "notice",
        rows=3,
        label=_("Notice"),
        help_text=_("Shown at the top of every page but a table in play, until closed."),
    )

    def __init__(self, request: HttpRequest, **options: Any) -> None:
        super().__init__(request, initial=vars(site.stored()), **options)
        if self.is_bound and "take_down" in request.POST:
            self.data = {}

    def save(self) -> None:
        site.change(**self.cleaned_data, notice_at=clock.now())


class TestMailForm(PageForm):
    address = forms.EmailField(label=_("Send a test to"), max_length=254)


class ReportForm(_TextForm):
    note = _Text(Report, "note", rows=3, label=_("What is wrong? (optional)"))


class RenameForm(PageForm):
    name = forms.CharField(label=_("New name"), widget=forms.TextInput({"dir": "auto", "autocomplete": "off"}))
