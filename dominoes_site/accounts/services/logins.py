"""The last step of every way to log in: what becomes of the browser's guest, and which page comes next.

If the browser has a guest already, it is asked whether that is the same person. If not, the guest is kept in a cookie
of their own, so that whatever ends the other login cannot take them with it.
"""

from urllib.parse import urlencode

from django.conf import settings
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, resolve_url
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.http import url_has_allowed_host_and_scheme

from dominoes_site.accounts.credentials import log_out
from dominoes_site.accounts.guests import current_guest, current_player, note_if_nameless
from dominoes_site.accounts.services import merging, owners
from games.base import clock
from games.models import Player

# These pages are steps in logging in. They pass `next` along, and are never the page to return to.
_ON_THE_WAY = ("login", "admin-login", "confirm-login", "signup", "logout", "ask-reset", "reset", "recover")
_AFTER_RESET = "after_reset"


def next_page(request: HttpRequest) -> str:
    """Where the request asks to go on to, if that is on this site."""
    return _own_path(request.POST.get("next") or request.GET.get("next", ""))


def onward(target: str) -> HttpResponse:
    return HttpResponseRedirect(target or resolve_url(settings.LOGIN_REDIRECT_URL))


def entry_url(request: HttpRequest, page: str) -> str:
    """The address of a login, sign-up or reset page, with `next` set to the visitor's present page."""
    return leading_to(page, _origin(request))


def leading_to(page: str, target: str) -> str:
    query = "" if target in ("", "/") else "?" + urlencode({"next": target}, safe="/")
    return reverse(page) + query


def keep_for_reset(request: HttpRequest) -> None:
    """Remember where to go after the reset.

    It is kept in the session and not in the email, since it may be a private room's address.
    """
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


KEPT_GUESTS_COOKIE = "kept_guests"
_MOST = 20
_ID_LENGTH = 16


def kept_guests(request: HttpRequest) -> list[Player]:
    """The guests that this browser has set aside, the latest first."""
    marks = [
        mark
        for mark in request.COOKIES.get(KEPT_GUESTS_COOKIE, "").split(".")[:_MOST]
        if mark.isascii() and mark.isalnum()
    ]
    active = Player.objects.filter(is_guest=True, is_active=True)
    guests = active.in_bulk([mark[:_ID_LENGTH] for mark in marks], field_name="public_id")
    marked = ((guests.get(mark[:_ID_LENGTH]), mark) for mark in marks)
    return [guest for guest, mark in marked if guest and constant_time_compare(mark, _mark(guest))]


def keep_guests(response: HttpResponse, guests: list[Player]) -> None:
    if not guests:
        response.delete_cookie(KEPT_GUESTS_COOKIE, samesite="Lax")
        return
    marks = ".".join(map(_mark, guests[:_MOST]))
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(
        KEPT_GUESTS_COOKIE, marks, settings.SESSION_COOKIE_AGE, secure=secure, httponly=True, samesite="Lax"
    )


def _mark(guest: Player) -> str:
    """The guest's entry in the cookie. It is signed with their session hash, so it ends when all their logins do."""
    signed = f"{guest.public_id} {guest.get_session_auth_hash()}"
    return guest.public_id + salted_hmac("kept guest", signed, algorithm="sha256").hexdigest()[:32]


_HELD_LOGIN = "held_login"
_HELD_FOR = 10 * clock.MINUTE


def begin(request: HttpRequest, player: Player, target: str) -> HttpResponse:
    """Log in a visitor who has proved that they are `player`, or first ask what to do with their guest.

    `target` is the page to go on to.
    """
    if current_guest(request) in (None, player):
        return finish(request, player, target)
    until = clock.now() + _HELD_FOR
    request.session[_HELD_LOGIN] = {"id": player.pk, "hash": player.get_session_auth_hash(), "until": until}
    return redirect(leading_to("confirm-login", target))


def held(request: HttpRequest) -> Player | None:
    """The player whose login waits for the answer about the guest. A change of password or a ban cancels it."""
    kept = request.session.get(_HELD_LOGIN)
    if kept is None or clock.now() > kept["until"]:
        return None
    player = Player.objects.filter(pk=kept["id"], is_active=True).first()
    return player if player and player.get_session_auth_hash() == kept["hash"] else None


def cancel(request: HttpRequest) -> None:
    request.session.pop(_HELD_LOGIN, None)


def finish(request: HttpRequest, player: Player, target: str, *, merges: bool = False) -> HttpResponse:
    """The browser's guest is merged into the player, or else kept for the browser to return to."""
    guest, kept = current_guest(request), kept_guests(request)
    if guest and guest != player:
        lives_on = merging.merge(guest, player).lives_on if merges else True
        kept = [*([guest] if lives_on else []), *(other for other in kept if other != guest)]
    owners.withdraw(request.session)
    if current_player(request) not in (None, player):
        log_out(request)
    login(request, player)
    note_if_nameless(request, player)
    response = onward(target)
    if kept or KEPT_GUESTS_COOKIE in request.COOKIES:
        keep_guests(response, [other for other in kept if other != player])
    return response
