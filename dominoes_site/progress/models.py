from django.db import models

from games.models import Player, Review


class WeekTally(models.Model):
    """A player's own reviewed choices in one game and week, so that a profile never reads a review."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="week_tallies", db_index=False)
    board = models.CharField(max_length=20)
    monday = models.DateField(help_text="Of the week in which the matches ended, in UTC.")
    choices = models.PositiveIntegerField(default=0)
    cost = models.FloatField(default=0, help_text="The sum of their costs, in points.")
    squares = models.FloatField(default=0, help_text="The sum of the squares of their costs.")
    mistakes = models.JSONField(default=dict, help_text='How many had each code of reason, or "" for none.')

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "board", "monday"], name="one_tally_a_week")]

    def __str__(self) -> str:
        return f"{self.player}: {self.board}, {self.monday}"


class Mistake(models.Model):
    """A choice that comes back to its player as a puzzle. The review has the answer."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="mistakes")
    review = models.ForeignKey(Review, models.CASCADE, related_name="+")
    round_number = models.PositiveSmallIntegerField()
    move = models.PositiveSmallIntegerField(help_text="How many moves of the round came before it.")
    streak = models.PositiveSmallIntegerField(default=0, help_text="How many times in a row it has been solved.")
    due_at = models.BigIntegerField(null=True, help_text="In ms since 1970. Null once it is learnt.")
    tried_at = models.BigIntegerField(default=0, help_text="In ms since 1970, or 0 if never.")

    def __str__(self) -> str:
        return f"{self.player}: round {self.round_number}, move {self.move + 1}"
