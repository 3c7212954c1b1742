from django.db import models

from games.models import Player


class Attempt(models.Model):
    """A player's first answer to a puzzle. Later ones are not kept."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="puzzle_attempts", db_index=False)
    puzzle = models.CharField(max_length=16)
    is_right = models.BooleanField()
    at = models.BigIntegerField(help_text="In ms since 1970.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "puzzle"], name="one_attempt_a_puzzle")]

    def __str__(self) -> str:
        return f"{self.player} at {self.puzzle}"
