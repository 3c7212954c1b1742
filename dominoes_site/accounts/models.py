"""Ways in other than a password. Of a secret, only its digest is stored."""

import hashlib
import secrets
from datetime import timedelta
from typing import Any

from django.db import models
from django.utils import timezone

from games.base.names import NAME_LENGTH, short_number
from games.models import Player
from games.queries.identity import PLAYER_COLUMNS, as_player
from games.queries.prepared import Prepared


def digest_of(secret: str) -> str:
    """A plain hash is enough, since these secrets are random and too long to guess."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


class Token(models.Model):
    """A program's way in: `Authorization: Bearer SECRET`."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    label = models.CharField(max_length=NAME_LENGTH, blank=True)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.label or f"Token {self.pk}"

    @classmethod
    def issue(cls, player: Player, label: str = "") -> str:
        """Make a token and return its secret, which cannot be had again."""
        secret = "dom_" + secrets.token_urlsafe(32)
        cls.objects.create(player=player, label=label, digest=digest_of(secret))
        return secret

    @classmethod
    def holder(cls, secret: str) -> Player | None:
        return as_player(_holder.first(digest_of(secret)))


@Prepared
def _holder(digest: str) -> models.QuerySet[Player, Any]:
    return Player.objects.filter(tokens__digest=digest, is_active=True).values_list(*PLAYER_COLUMNS)


class SeatLink(models.Model):
    """Carries a player to another browser, once."""

    LIFETIME = timedelta(days=1)

    player = models.ForeignKey(Player, models.CASCADE, related_name="seat_links")
    digest = models.CharField(max_length=64, unique=True, editable=False)
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"Seat link of {self.player}"

    @classmethod
    def issue(cls, player: Player) -> str:
        secret = secrets.token_urlsafe(18)
        cls.objects.filter(expires_at__lte=timezone.now()).delete()
        cls.objects.create(player=player, digest=digest_of(secret), expires_at=timezone.now() + cls.LIFETIME)
        return secret

    @classmethod
    def find(cls, secret: str) -> "SeatLink | None":
        usable = cls.objects.filter(expires_at__gt=timezone.now(), player__is_active=True)
        return usable.select_related("player").filter(digest=digest_of(secret)).first()


class OwnerLink(models.Model):
    """Makes whoever confirms it an owner of the site, once."""

    LIFETIME = timedelta(days=7)

    digest = models.CharField(max_length=64, unique=True, editable=False)
    is_for_first_owner = models.BooleanField(help_text="Printed unasked, so it lapses once the site has an owner.")
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Owner link {self.pk}"


class DeviceRequest(models.Model):
    """A browser says that it is this guest, and waits for the site's owner. Only its session knows the request."""

    LIFETIME = timedelta(hours=12)

    guest = models.ForeignKey(Player, models.CASCADE, related_name="device_requests")
    answer = models.BooleanField(null=True)
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"Request {self.number} to be {self.guest}"

    @property
    def number(self) -> int:
        return short_number(self.pk)
