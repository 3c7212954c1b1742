"""The page on which a visitor reports a name."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from dominoes_site.accounts.guests import address_of, named_player
from dominoes_site.accounts.sessions import all_or_nothing
from dominoes_site.owner import reports
from dominoes_site.owner.forms import ReportForm
from dominoes_site.owner.registry import reportable_or_404
from games.base.refusals import Refusal


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def report(request: HttpRequest, kind: str, code: str) -> HttpResponse:
    reportable = reportable_or_404(kind)
    subject, form = reportable.find(code, request.user.pk), ReportForm(request)
    if form.is_valid():
        try:
            with all_or_nothing(request):
                reporter = named_player(request, may_be_nameless=True)
                reports.file(reportable, subject, reporter, form.cleaned_data["note"], address_of(request))
        except Refusal as refusal:
            form.refuse(refusal)
        else:
            messages.success(request, gettext("Thank you. A moderator will see your report."))
            return redirect(reportable.address(subject))
    context = {"form": form, "subject": subject, "back": reportable.address(subject)}
    return render(request, "owner/report.html", context, status=form.status)
