"""The last step of every way in, be it a password, a reset, a code, a link or the owner's yes.

If the browser has a guest already, it is asked whether that is the same person.
"""

from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from dominoes_site.accounts import kept_guests, merging, owners, returning
from dominoes_site.accounts.credentials import log_out
from dominoes_site.accounts.guests import current_guest, current_player, note_if_nameless
from games import clock
from games.models import Player

_HELD_LOGIN = "held_login"
_HELD_FOR = 10 * clock.MINUTE


def begin(request: HttpRequest, player: Player, target: str) -> HttpResponse:
    """For a visitor who has proved that they are `player`. `target` is the page to go on to."""
    if current_guest(request) in (None, player):
        return finish(request, player, target)
    until = clock.now() + _HELD_FOR
    request.session[_HELD_LOGIN] = {"id": player.pk, "hash": player.get_session_auth_hash(), "until": until}
    return redirect(returning.leading_to("confirm-login", target))


def held(request: HttpRequest) -> Player | None:
    """Whatever would end a login ends a held one too."""
    kept = request.session.get(_HELD_LOGIN)
    if kept is None or clock.now() > kept["until"]:
        return None
    player = Player.objects.filter(pk=kept["id"], is_active=True).first()
    return player if player and player.get_session_auth_hash() == kept["hash"] else None


def cancel(request: HttpRequest) -> None:
    request.session.pop(_HELD_LOGIN, None)


def finish(request: HttpRequest, player: Player, target: str, *, merges: bool = False) -> HttpResponse:
    """The browser's guest is merged into the player, or else kept for the browser to return to."""
    guest, kept = current_guest(request), kept_guests.of(request)
    if guest and guest != player:
        lives_on = merging.merge(guest, player).lives_on if merges else True
        kept = [*([guest] if lives_on else []), *(other for other in kept if other != guest)]
    owners.withdraw(request.session)
    if current_player(request) not in (None, player):
        log_out(request)
    login(request, player)
    note_if_nameless(request, player)
    response = returning.onward(target)
    if kept or kept_guests.COOKIE in request.COOKIES:
        kept_guests.store(response, [other for other in kept if other != player])
    return response
