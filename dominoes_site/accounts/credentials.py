"""What a socket was opened with, and how that comes to an end."""

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY, logout, update_session_auth_hash
from django.contrib.sessions.backends.base import SessionBase
from django.db import transaction
from django.http import HttpRequest
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext_lazy as _

from dominoes_site.accounts.models import Token, digest_of
from games.base.refusals import Refusal
from games.models import Player
from games.notices.push.subscriptions import Login, follow_session
from games.notices.revocations import end_sockets
from games.queries.identity import player_with_id

_LENGTH = 32
_PINNED = "credential"
_BANNED = _("The site’s owner has banned this player.")


def token_credential(digest: str) -> str:
    return digest[:_LENGTH]


def session_credential(session: SessionBase) -> str:
    return str(session.get(_PINNED) or digest_of(session.session_key or "")[:_LENGTH])


def session_login(session: SessionBase, player: Player) -> Login:
    return Login(player.pk, session_credential(session), session.session_key or "")


def session_player(session: SessionBase) -> Player | None:
    """Who is logged in. Unlike Django's get_user, it changes nothing and refuses a banned player."""
    player = player_with_id(int(session[SESSION_KEY])) if SESSION_KEY in session else None
    if player is None or not constant_time_compare(session.get(HASH_SESSION_KEY, ""), player.get_session_auth_hash()):
        return None
    if not player.is_active:
        raise banned()
    return player


def banned() -> Refusal:
    return Refusal("forbidden", _BANNED)


def is_banned(session: SessionBase) -> bool:
    try:
        session_player(session)
    except Refusal:
        return True
    return False


def banned_caller() -> Refusal:
    """The API's refusal for a banned player. It has the same code as any token or login that is not accepted."""
    return Refusal("unauthorized", _BANNED)


def bad_token(secret: str = "") -> Refusal:
    token = Token.objects.select_related("player").filter(digest=digest_of(secret)).first() if secret else None
    if token and token.player.is_banned:
        return banned_caller()
    return Refusal("unauthorized", _("That token is unknown or has been revoked."))


def revoke(token: Token) -> None:
    token.delete()
    end_sockets(token.player_id, only=token_credential(token.digest))


def end_logins(player: Player, spare: str = "") -> None:
    """End the player's tokens, links and sockets after a change of password. The change itself voids their sessions."""
    _delete_secrets(player)
    end_sockets(player.pk, spare=spare)


def end_logins_from_before_a_ban(player: Player, **signal: object) -> None:
    """Called when a ban is lifted. Sockets need no closing, since the ban closed them."""
    _delete_secrets(player)


def finish_reset(player: Player) -> None:
    """After a new password was set without the old one: end every way in, and forget the failed logins."""
    player.begin_login_epoch()
    end_logins(player)


def _delete_secrets(player: Player) -> None:
    player.tokens.all().delete()
    player.seat_links.all().delete()
    player.device_requests.all().delete()
    player.recovery_digest = None
    player.save(update_fields=["recovery_digest"])


def end_other_logins(request: HttpRequest, player: Player) -> None:
    # The session gets a new key. Its open sockets must keep their credential, or logging out would miss them.
    request.session[_PINNED] = session_credential(request.session)
    with transaction.atomic():  # A push subscription whose session is missing would be dropped.
        update_session_auth_hash(request, player)
        follow_session(session_login(request.session, player))
    end_logins(player, spare=request.session[_PINNED])


def log_out(request: HttpRequest) -> None:
    player_id, credential = request.user.pk, session_credential(request.session)
    logout(request)
    if player_id is not None:
        end_sockets(player_id, only=credential)
