"""Getting back to the page from which someone set out to log in or sign up."""

from urllib.parse import urlencode

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import resolve_url
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

# These pass on where the visitor came from, and are no place to come back to.
_ON_THE_WAY = ("login", "admin-login", "confirm-login", "signup", "logout", "ask-reset", "reset", "recover")
_AFTER_RESET = "after_reset"


def next_page(request: HttpRequest) -> str:
    """Where the request asks to go on to, if that is on this site."""
    return _own_path(request.POST.get("next") or request.GET.get("next", ""))


def onward(target: str) -> HttpResponse:
    return HttpResponseRedirect(target or resolve_url(settings.LOGIN_REDIRECT_URL))


def entry_url(request: HttpRequest, page: str) -> str:
    """The address of one of the pages on the way, such that it leads back."""
    return leading_to(page, _origin(request))


def leading_to(page: str, target: str) -> str:
    query = "" if target in ("", "/") else "?" + urlencode({"next": target}, safe="/")
    return reverse(page) + query


def keep_for_reset(request: HttpRequest) -> None:
    """In the browser's session and not in the email, since the address may be a private room's."""
    if target := next_page(request):
        request.session[_AFTER_RESET] = target


def page_after_reset(request: HttpRequest) -> str:
    return str(request.session.pop(_AFTER_RESET, ""))


def _origin(request: HttpRequest) -> str:
    if request.resolver_match and request.resolver_match.url_name in _ON_THE_WAY:
        return next_page(request)
    if request.method != "POST":
        return _own_path(request.get_full_path())
    # Not every address that takes a form can be opened, so go back to the page that held the form.
    own_site = f"{request.scheme}://{request.get_host()}"
    referrer = request.headers.get("Referer", "")
    return _own_path(referrer.removeprefix(own_site))


def _own_path(target: str) -> str:
    return target if target.startswith("/") and url_has_allowed_host_and_scheme(target, allowed_hosts=None) else ""
