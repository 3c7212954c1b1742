from django.db import models

from games.base.names import NAME_LENGTH
from games.models import Player


class SavedRules(models.Model):
    """House rules that a player keeps under a name."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="saved_rules")
    title = models.CharField(max_length=NAME_LENGTH)
    choices = models.JSONField(help_text="As the room form sends them.")

    class Meta:
        verbose_name_plural = "saved rules"

    def __str__(self) -> str:
        return self.title
