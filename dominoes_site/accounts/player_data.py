"""A player's own row, and their ways in."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from dominoes_site.accounts.credentials import end_logins
from dominoes_site.accounts.models import DeviceRequest, OwnerLink, SeatLink, Token
from dominoes_site.accounts.services import players
from games.base.refusals import Refusal
from games.models import Player, PushSubscription
from games.player_data.registry import PlayerData, as_json, register
from games.results.writing import lock_results
from games.storage.expiry import cleared_each_day

_EXPORTED = (
    *("public_id", "name", "face", "email", "language", "wants_turn_emails", "preferences"),
    *("date_joined", "last_login"),
)


@register
class Account(PlayerData):
    """A merged guest's tokens, links and subscriptions end with their logins. The admin's log stays as it was."""

    models = (
        Player,
        Player.groups.through,
        Player.user_permissions.through,
        Token,
        SeatLink,
        DeviceRequest,
        PushSubscription,
        LogEntry,
    )
    order = 20

    def describe(self, player: Player) -> Iterator[str]:
        if player.is_superuser:
            yield gettext("Being an owner of this site")

    def merge(self, guest: Player, heir: Player) -> Iterable[str]:
        # The players are locked after the rooms. Only under this lock can we be sure that neither has been merged or
        # deleted.
        lock_results()
        Player.objects.lock([guest.pk, heir.pk])
        if Player.objects.filter(Q(pk=guest.pk, is_guest=True) | Q(pk=heir.pk), is_active=True).count() < 2:
            raise Refusal("stale", _("That guest has just changed in another browser. Nothing was moved."))
        players.inherit_preferences(guest, heir)
        if heir.face is None and guest.face is not None:
            heir.face = guest.face
            heir.save(update_fields=["face"])
        if guest.is_superuser:
            Player.objects.filter(pk=heir.pk).update(is_staff=True, is_superuser=True)
        lost = [gettext("The guest’s recovery code stops working.")] if guest.recovery_digest else []
        if heir.is_bot:
            lost.append(gettext("The guest’s results leave the leaderboards, because this account is a bot."))
        return lost

    def export(self, player: Player) -> dict[str, bytes]:
        held = as_json(
            **{name: getattr(player, name) for name in _EXPORTED},
            guest=player.is_guest,
            bot_account=player.is_bot,
            email_is_confirmed=bool(player.email) and not player.email_is_unconfirmed,
            owner=player.is_superuser,
            staff=player.is_staff,
            groups=player.groups.values("name"),
            permissions=player.user_permissions.values("codename"),
            has_recovery_code=bool(player.recovery_digest),
            merged_guests=player.merged_guests.values("public_id", "name", "date_joined"),
            tokens=player.tokens.values("label", "created_at"),
            seat_links=player.seat_links.values("expires_at"),
            device_requests=player.device_requests.values("answer", "expires_at"),
            push_subscriptions=player.push_subscriptions.values("endpoint", "language", "renewed_at"),
            admin_log=LogEntry.objects.filter(user=player).values("action_time", "object_repr", "change_message"),
        )
        return {"account.json": held}

    def delete(self, player: Player) -> None:
        player.username = player.last_login = player.face = None
        player.name = player.email = player.language = ""
        player.is_active = player.is_staff = player.is_superuser = player.wants_turn_emails = False
        player.email_is_unconfirmed, player.is_bot, player.is_deleted = False, False, True
        player.preferences, player.preferences_at = {}, 0
        player.set_unusable_password()
        player.save()
        player.groups.clear()
        player.user_permissions.clear()
        end_logins(player)
        # The admin's log names each player whom the staff have changed.
        of_players = LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(Player))
        of_players.filter(object_id=str(player.pk)).update(object_repr=player.public_id)


def _expired(model: type[SeatLink | DeviceRequest | OwnerLink]) -> QuerySet[Any]:
    return model._default_manager.filter(expires_at__lte=timezone.now())


for _model in (SeatLink, DeviceRequest, OwnerLink):
    cleared_each_day(partial(_expired, _model))
