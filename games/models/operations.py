"""Rows through which the site's processes keep each other informed."""

from django.db import models


class Pulse(models.Model):
    """One row: the last moment at which some process could write. A gap in it is downtime."""

    at = models.BigIntegerField(help_text="In ms since 1970.")
    key_digest = models.CharField(max_length=64, blank=True, help_text="Tells whether processes share a secret key.")

    def __str__(self) -> str:
        return f"Pulse at {self.at}"


class Revocation(models.Model):
    """An order to close sockets that were opened before it, kept just long enough for every process to see it."""

    player_id = models.BigIntegerField()
    only = models.CharField(max_length=64, blank=True, help_text="The one credential to end; empty for all.")
    spare = models.CharField(max_length=64, blank=True, help_text="A credential to leave alone.")
    at = models.BigIntegerField(help_text="In ms since 1970.")

    def __str__(self) -> str:
        return f"Revocation at {self.at}"
