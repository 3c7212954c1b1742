"""The owner's page, and the notice that everyone sees."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from dominoes_site.accounts.decorators import owner_required
from dominoes_site.owner import forms, mail, reports, weeks
from games.storage import deadlines

_ROOMS_LISTED = 10


@require_safe
@owner_required
def overview(request: HttpRequest) -> HttpResponse:
    return _page(request)


def _page(request: HttpRequest, **sent: Any) -> HttpResponse:
    """The whole page, with what was `sent` in place of its blank."""
    open_reports = reports.count_open()
    context = {
        "details_form": forms.DetailsForm(request, is_sent=False),
        "notice_form": forms.NoticeForm(request, is_sent=False),
        "mail_form": forms.TestMailForm(
            request, is_sent=False, initial={"address": getattr(request.user, "email", "")}
        ),
        "weeks": weeks.recent(),
        "open_reports": open_reports,
        "has_more_reports": open_reports == reports.REPORTS_READ,
        "has_mail": settings.MAIL_CONFIGURED,
        "failed_mail": mail.recent_failures(),
        "stuck_rooms": deadlines.stuck_rooms().select_related("room").order_by("pk")[:_ROOMS_LISTED],
    }
    return render(request, "owner/overview.html", context | sent)


def _done(request: HttpRequest, news: str) -> HttpResponse:
    messages.success(request, news)
    return redirect("owner")


@owner_required
def change_details(request: HttpRequest) -> HttpResponse:
    form = forms.DetailsForm(request)
    if not form.is_valid():
        return _page(request, details_form=form)
    form.save()
    return _done(request, gettext("The name and the contact are saved."))


@owner_required
def change_notice(request: HttpRequest) -> HttpResponse:
    form = forms.NoticeForm(request)
    if not form.is_valid():
        return _page(request, notice_form=form)
    form.save()
    return _done(request, gettext("The notice is up.") if form.cleaned_data["notice"] else gettext("No notice is up."))


@owner_required
def test_mail(request: HttpRequest) -> HttpResponse:
    form = forms.TestMailForm(request)
    if not (settings.MAIL_CONFIGURED and form.is_valid()):
        return _page(request, mail_form=form)
    if failure := mail.send_test(form.cleaned_data["address"]):
        return _page(request, mail_form=form, failed_test=failure)
    news = gettext("Sent. If it does not reach %(address)s, look in the spam folder.")
    return _done(request, news % form.cleaned_data)


@require_POST
@owner_required
def retry_rooms(request: HttpRequest) -> HttpResponse:
    deadlines.try_again(deadlines.stuck_rooms())
    return _done(request, gettext("Trying the tables again. Reload this page in a few seconds."))


@require_safe
@never_cache
def notice(request: HttpRequest) -> HttpResponse:
    """An open page fetches this when the notice changes."""
    return render(request, "owner/slots/notice.html")
