"""Scores, and the standings and ratings that follow from them."""

from datetime import datetime

from django.db import models

from games.base.rating import PROVISIONAL_MATCHES, Skill
from games.models.matches import Room
from games.models.players import Player

UNANNOUNCED = models.Q(result__isnull=False, is_announced=False)


class RoundScore(models.Model):
    room = models.ForeignKey(Room, models.CASCADE, related_name="round_scores", db_index=False)
    round_number = models.PositiveSmallIntegerField()
    seat = models.PositiveSmallIntegerField()
    points = models.IntegerField(help_text="Negative where a round wiped the totals.")
    pips_left = models.PositiveIntegerField()

    class Meta:
        ordering = ["round_number", "seat"]
        constraints = [models.UniqueConstraint(fields=["room", "round_number", "seat"], name="one_score_a_round")]

    def __str__(self) -> str:
        return f"Round {self.round_number}, seat {self.seat}: {self.points}"


class MatchScore(models.Model):
    """One seat's result. A match that is called off has none."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="scores", db_index=False)
    seat = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="scores", db_index=False)
    bot = models.CharField(max_length=8, blank=True, help_text="The level of a seat that was never a person's.")
    was_bot_account = models.BooleanField(default=False, db_default=False, help_text="When the match ended.")
    board = models.CharField(max_length=20, help_text="The game: a variant, or partners.")
    total = models.PositiveIntegerField()
    place = models.PositiveSmallIntegerField(help_text="1 is best; places may be shared.")
    won = models.BooleanField()
    was_replaced = models.BooleanField(default=False)
    counted = models.BooleanField(help_text="Whether the match counts on the wins boards.")
    rating_before = models.FloatField(null=True)
    rating_after = models.FloatField(null=True)
    was_provisional = models.BooleanField(default=False)
    board_place_before = models.PositiveIntegerField(
        null=True, help_text="On the board by rating if the match was rated, else on that of all wins."
    )
    board_place_after = models.PositiveIntegerField(null=True, help_text="Null if the match moved neither board.")
    level_faced = models.CharField(
        max_length=8, blank=True, help_text="Set if this is in the player's record against the computer."
    )
    was_new_best = models.BooleanField(default=False, help_text="The highest level that they had beaten unaided.")
    finished_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["room", "seat"], name="one_score_a_match")]
        indexes = [
            models.Index(fields=["player", "-finished_at", "id"], name="history"),
            models.Index(
                fields=["player", "board", "-finished_at", "id"],
                condition=models.Q(rating_after__isnull=False),
                name="rated_history",
            ),
            models.Index(
                fields=["player", "board", "-finished_at", "-id"],
                condition=models.Q(level_faced__gt=""),
                name="solo_history",
            ),
        ]

    def __str__(self) -> str:
        return f"Seat {self.seat}: {self.total}"


class Standing(models.Model):
    """A running tally, so that a leaderboard never counts matches."""

    board = models.CharField(max_length=20)
    period = models.CharField(max_length=8, help_text="ever, a month (2026-12) or an ISO week (2026-W52), in UTC.")
    player = models.ForeignKey(Player, models.CASCADE, related_name="standings")
    wins = models.PositiveIntegerField(default=0)
    played = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["board", "period", "player"], name="one_standing_a_period")]
        indexes = [models.Index(fields=["board", "period", "-wins", "played", "player"], name="most_wins")]

    def __str__(self) -> str:
        return f"{self.player}: {self.wins} of {self.played}"

    @staticmethod
    def periods(moment: datetime) -> dict[str, str]:
        return {"week": moment.strftime("%G-W%V"), "month": moment.strftime("%Y-%m"), "ever": "ever"}


class Rating(models.Model):
    board = models.CharField(max_length=20)
    player = models.ForeignKey(Player, models.CASCADE, related_name="ratings")
    mu = models.FloatField(default=Skill().mu, help_text="The rating as it is shown.")
    sigma = models.FloatField(default=Skill().sigma)
    played = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["board", "player"], name="one_rating_a_game")]
        indexes = [models.Index(fields=["board", "-mu", "player"], name="top_rating")]

    def __str__(self) -> str:
        return f"{self.player}: {self.mu:.0f}"

    @property
    def is_provisional(self) -> bool:
        return self.played < PROVISIONAL_MATCHES


class Review(models.Model):
    """A finished match's review, saved round by round so that a restart loses little."""

    room = models.OneToOneField(Room, models.CASCADE, primary_key=True, related_name="review")
    status = models.CharField(max_length=8, default="queued", db_index=True)
    rounds = models.JSONField(default=list)
    result = models.JSONField(null=True)
    held_until = models.BigIntegerField(default=0, help_text="A process is working on it until then, in ms since 1970.")
    asker = models.CharField(max_length=16, blank=True, default="", help_text="A digest, kept while it is unfinished.")
    turn = models.BigIntegerField(default=0, help_text="The queue serves one review of each asker in a turn.")
    asked_at = models.BigIntegerField(default=0, help_text="In ms since 1970.")
    rounds_done = models.PositiveSmallIntegerField(default=0)
    is_sketched = models.BooleanField(default=False, help_text="Whether a rough first round has been begun.")
    is_waiting = models.BooleanField(db_default=False, help_text="Whether its workers are getting hardly any CPU.")
    draft = models.JSONField(null=True, help_text="What there is to show while it is unfinished.")
    is_announced = models.BooleanField(db_default=False, help_text="Whether the features have been told its result.")

    class Meta:
        indexes = [models.Index(fields=["room"], condition=UNANNOUNCED, name="unannounced_reviews")]

    def __str__(self) -> str:
        return f"Review: {self.status}"
