"""The devices on which players have asked to be told."""

from django.db import models

from games.models.players import Player

ENDPOINT_LENGTH = 2000


class PushSubscription(models.Model):
    """One browser's address at its push service. It belongs to a login, and ends with it."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="push_subscriptions")
    credential = models.CharField(max_length=64, help_text="The login or token that made it, as its sockets name it.")
    session_key = models.CharField(max_length=40, blank=True, help_text="Empty if a token made it.")
    endpoint = models.CharField(max_length=ENDPOINT_LENGTH, unique=True)
    p256dh = models.CharField(max_length=88, help_text="The browser's public key.")
    auth = models.CharField(max_length=24, help_text="The browser's secret for encryption.")
    server_key = models.CharField(max_length=88, help_text="The site's public key when it was made.")
    language = models.CharField(max_length=8)
    renewed_at = models.BigIntegerField(help_text="In ms since 1970.")

    def __str__(self) -> str:
        return f"Push subscription {self.pk}"
