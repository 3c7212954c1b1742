"""Who a visitor is, and how they become a guest."""

from typing import Any

from django.contrib.auth import login
from django.http import HttpRequest

from dominoes_site.accounts.credentials import session_player
from dominoes_site.accounts.sessions import all_or_nothing
from dominoes_site.accounts.validators import guest_name
from games.base import limits
from games.base.names import NAME_LENGTH, NAMELESS_GUEST
from games.models import Player
from games.storage import membership

_STAND_IN_NAME = "stand_in_name"


def address_of(request: HttpRequest) -> str:
    return str(request.META.get("REMOTE_ADDR", ""))


def current_player(request: HttpRequest) -> Player | None:
    return request.user if isinstance(request.user, Player) else None


def current_guest(request: HttpRequest) -> Player | None:
    player = current_player(request)
    return player if player and player.is_guest else None


def new_guest(request: HttpRequest, name: str) -> Player:
    name = guest_name(name)
    limits.GUESTS.spend(limits.address_key(address_of(request)))
    return Player.objects.create_guest(name)


def player_or_guest(request: HttpRequest, name: str) -> Player:
    """The player who is logged in, or else a new guest of that name, who is then logged in. Raises Refusal."""
    # Django sees a banned player as anonymous. session_player raises Refusal, so they cannot become a new guest.
    player = current_player(request) or session_player(request.session)
    if player is None:
        with all_or_nothing(request):
            player = new_guest(request, name)
            login(request, player)
    return player


def needs_name(request: HttpRequest) -> bool:
    """True for a newcomer, and for a guest who has so far played the computer without giving a name."""
    player = current_player(request)
    return player is None or (player.is_guest and player.name == request.session.get(_STAND_IN_NAME))


def name_context(request: HttpRequest) -> dict[str, Any]:
    """What accounts/name_field.html needs."""
    typed = (request.POST or request.GET).get("name", "")
    return {"needs_name": needs_name(request), "name": typed, "name_length": NAME_LENGTH}


def note_if_nameless(request: HttpRequest, player: Player) -> None:
    """A guest who never gave a name is asked for one in this browser too."""
    if player.is_guest and player.name == str(NAMELESS_GUEST):
        request.session[_STAND_IN_NAME] = player.name


def named_player(request: HttpRequest, *, may_be_nameless: bool = False) -> Player:
    typed = request.POST.get("name", "")
    if not needs_name(request):
        return player_or_guest(request, typed)
    if may_be_nameless and not typed.strip():
        player = player_or_guest(request, str(NAMELESS_GUEST))
        request.session[_STAND_IN_NAME] = player.name
        return player
    name = guest_name(typed)
    player = player_or_guest(request, name)
    if request.session.pop(_STAND_IN_NAME, None):
        player.name = name
        player.save(update_fields=["name"])
        membership.refresh_player(player)
    return player


def spend_room(request: HttpRequest, host: Player) -> None:
    """Count a new room against the limits of its host and their address. Raises Refusal."""
    # The key is the public id, because SQLite gives the primary key of a newcomer who is rolled back to the next one.
    limits.spend_room(host.public_id, address_of(request))
