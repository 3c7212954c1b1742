"""Checking passwords, within the limits on guessing."""

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.db.models.functions import Lower
from django.http import HttpRequest

from dominoes_site.accounts.credentials import banned
from dominoes_site.accounts.guests import address_of
from dominoes_site.accounts.known_browsers import known_as
from games import limits
from games.models import Player
from games.names import name_key
from games.queries.identity import player_with_id

# Each costs the hashing of a password.
_ACCOUNTS_AN_ADDRESS = 8


class LimitedBackend(ModelBackend):
    def get_user(self, user_id: int) -> Player | None:
        player = player_with_id(user_id)
        return player if player and player.is_active else None

    def authenticate(
        self, request: HttpRequest | None, username: str | None = None, password: str | None = None, **kwargs: Any
    ) -> Player | None:
        """Raises Refusal after too many failures, and for a banned player who knows their password."""
        if not username or password is None:
            return None
        candidates = _accounts_called(username)
        each_ones = [_allowances(request, username, each) for each in candidates or (None,)]
        allowances = list(dict.fromkeys(allowance for its in each_ones for allowance in its))
        limits.check_all(allowances)
        if not candidates:
            Player().set_password(password)  # An unknown name takes as long as a wrong password.
        player = next((each for each in candidates if each.check_password(password)), None)
        if player is None:
            for rate, key in allowances:
                rate.spend(key)
            return None
        # Hashing is slow, so a burst of guesses all pass the first check before any has been counted.
        limits.check_all(allowances)
        if not player.is_active:
            raise banned()
        return player


def _accounts_called(typed: str) -> list[Player]:
    """By name, or by a confirmed address, which a family may share."""
    found = list(Player.objects.filter(username=name_key(typed)))
    if "@" in typed:
        accounts = Player.objects.alias(address=Lower("email")).filter(is_guest=False, email_is_unconfirmed=False)
        found += accounts.filter(address=typed.strip().lower()).order_by("pk")[:_ACCOUNTS_AN_ADDRESS]
    return found


def _allowances(request: HttpRequest | None, username: str, player: Player | None) -> list[tuple[limits.Rate, object]]:
    if request and player and (browser := known_as(request, player)):
        return [(limits.LOGINS_A_BROWSER, browser)]
    address, name = limits.address_key(address_of(request) if request else None), _counted_name(username, player)
    return [(limits.LOGINS_A_NAME, name), (limits.LOGINS_AN_ADDRESS, address), (limits.LOGINS_A_DAY, address)]


def _counted_name(username: str, player: Player | None) -> str:
    """A reset starts a new count. The operator's command could not clear the old one, in the server's memory."""
    name = (player and player.username) or name_key(username)
    return f"{name}\n{player.login_epoch}" if player and player.login_epoch else name
