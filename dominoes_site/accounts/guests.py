"""Guests: how a visitor becomes one, and how one is folded into another player."""

from django.contrib.auth import login
from django.http import HttpRequest

from dominoes_site.accounts.credentials import end_logins, session_player
from games import limits
from games.live import rooms
from games.models import Player
from games.names import clean_name


def address_of(request: HttpRequest) -> str:
    return str(request.META.get("REMOTE_ADDR", ""))


def current_player(request: HttpRequest) -> Player | None:
    return request.user if isinstance(request.user, Player) else None


def new_guest(request: HttpRequest, name: str) -> Player:
    name = clean_name(name)
    limits.GUESTS.spend(limits.address_key(address_of(request)))
    return Player.objects.create_guest(name)


def player_or_guest(request: HttpRequest, name: str) -> Player:
    """The player who is logged in; else a new guest of that name, who then is. Raises Refusal."""
    # To Django a banned player is anonymous; session_player refuses them a fresh start.
    player = current_player(request) or session_player(request.session)
    if player is None:
        player = new_guest(request, name)
        login(request, player)
    return player


def absorb(guest: Player, heir: Player) -> None:
    """Give a guest's matches and blocks to another player, and retire the guest.

    Nobody may hold two seats of a room, so a guest who is playing against the heir lives on for that match.
    """
    rooms.hand_over(guest, heir)
    if not guest.seats.filter(is_open=True).exists():
        guest.blocked_by.all().delete()
        guest.set_unusable_password()
        guest.save(update_fields=["password"])
        end_logins(guest)
