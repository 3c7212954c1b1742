"""Rows through which the site's processes keep each other informed."""

from django.db import models


class Heartbeat(models.Model):
    """One row: the last moment at which some process could write. A gap in it is downtime."""

    at = models.BigIntegerField(help_text="In ms since 1970.")
    downtime = models.BigIntegerField(null=True, help_text="The sum of all gaps in ms, less any setting back.")
    key_digest = models.CharField(max_length=64, blank=True, help_text="Tells whether processes share a secret key.")

    class Meta:
        db_table = "games_pulse"

    def __str__(self) -> str:
        return f"Heartbeat at {self.at}"


class ServerProcess(models.Model):
    """A process that serves from PostgreSQL. It writes its row each second."""

    id = models.CharField(max_length=32, primary_key=True)
    seen_at = models.BigIntegerField(help_text="In ms since 1970.")
    needs_counts = models.BooleanField(help_text="Whether there is a process that it does not hear over Redis.")
    counts = models.JSONField(null=True, help_text="Who is at its tables, while any process needs to know.")

    def __str__(self) -> str:
        return f"Process {self.pk}"


class Revocation(models.Model):
    """An order to close sockets that were opened before it, kept just long enough for every process to see it."""

    player_id = models.BigIntegerField()
    only = models.CharField(max_length=64, blank=True, help_text="The one credential to end; empty for all.")
    spare = models.CharField(max_length=64, blank=True, help_text="A credential to leave alone.")
    at = models.BigIntegerField(help_text="In ms since 1970.")

    def __str__(self) -> str:
        return f"Revocation at {self.at}"


class OutboxEntry(models.Model):
    """Something that must be done after a commit, and survive a crash. It is deleted once it is done."""

    kind = models.CharField(max_length=32)
    key = models.CharField(max_length=64, blank=True, help_text="A later entry of the same kind and key replaces it.")
    details = models.JSONField(help_text="Never a secret: links and tokens are made when it is sent.")
    due_at = models.BigIntegerField(null=True, db_index=True, help_text="In ms since 1970; null once given up.")
    expires_at = models.BigIntegerField(help_text="In ms since 1970.")
    attempts = models.PositiveSmallIntegerField(default=0)
    failure = models.CharField(max_length=200, blank=True, help_text="Why the last attempt failed.")

    class Meta:
        verbose_name_plural = "outbox"
        indexes = [models.Index(fields=["kind", "key"], name="outbox_keys")]

    def __str__(self) -> str:
        return self.kind


class StuckRoom(models.Model):
    """A deadline that could not be met. The row means nothing once its room has another deadline."""

    room = models.OneToOneField("games.Room", models.CASCADE, primary_key=True, related_name="stuck")
    deadline = models.BigIntegerField(help_text="In ms since 1970.")
    attempts = models.PositiveSmallIntegerField()
    retry_at = models.BigIntegerField(null=True, help_text="In ms since 1970; null once set aside.")
    failure = models.CharField(max_length=200, help_text="Why the last attempt failed.")

    def __str__(self) -> str:
        return f"Room {self.room}"
