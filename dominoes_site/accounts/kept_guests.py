"""The guests that a browser has set aside to log in as someone else, and can return to.

They are in a cookie of their own, so that whatever ends the other login cannot take them with it.
"""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare, salted_hmac

from games.models import Player

COOKIE = "kept_guests"
_MOST = 20
_ID_LENGTH = 16


def of(request: HttpRequest) -> list[Player]:
    """The latest first."""
    marks = [mark for mark in request.COOKIES.get(COOKIE, "").split(".")[:_MOST] if mark.isascii() and mark.isalnum()]
    active = Player.objects.filter(is_guest=True, is_active=True)
    guests = active.in_bulk([mark[:_ID_LENGTH] for mark in marks], field_name="public_id")
    marked = ((guests.get(mark[:_ID_LENGTH]), mark) for mark in marks)
    return [guest for guest, mark in marked if guest and constant_time_compare(mark, _mark(guest))]


def store(response: HttpResponse, guests: list[Player]) -> None:
    if not guests:
        response.delete_cookie(COOKIE, samesite="Lax")
        return
    marks = ".".join(map(_mark, guests[:_MOST]))
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(COOKIE, marks, settings.SESSION_COOKIE_AGE, secure=secure, httponly=True, samesite="Lax")


def _mark(guest: Player) -> str:
    """Whatever ends all of the guest's logins voids it too."""
    signed = f"{guest.public_id} {guest.get_session_auth_hash()}"
    return guest.public_id + salted_hmac("kept guest", signed, algorithm="sha256").hexdigest()[:32]
