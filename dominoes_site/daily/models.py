"""A day's deal in one game, each player's try at it, and tallies that save pages from counting. Days are in UTC."""

from datetime import date, timedelta
from typing import Any

from django.db import models
from django.urls import reverse

from games.base import clock
from games.engine.catalog import shared_rules
from games.engine.rules import Rules, Scores
from games.engine.shuffle import commitment_to
from games.models import Player, Room

ONE_DAY = timedelta(days=1)
_EPOCH = date(1970, 1, 1)


def today() -> date:
    return _EPOCH + ONE_DAY * (clock.now() // clock.DAY)


def end_of(day: date) -> int:
    """The midnight at which this day ends, in ms since 1970."""
    return ((day - _EPOCH).days + 1) * clock.DAY


def ending_at(midnight: int) -> date:
    return _EPOCH + ONE_DAY * (midnight // clock.DAY - 1)


class DailyDeal(models.Model):
    """A deal is stored when its first player comes, so that a new secret key or version cannot change it later."""

    day = models.DateField()
    variant = models.CharField(max_length=20)
    options = models.JSONField(help_text="Every option, written out.")
    bot = models.CharField(max_length=8)
    secret = models.CharField(max_length=64, help_text="The first round's. Nobody is shown it until the day is over.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["variant", "day"], name="one_deal_a_day")]

    def __str__(self) -> str:
        return f"{self.variant} on {self.day}"

    def get_absolute_url(self) -> str:
        return reverse("daily-day", args=[self.variant, self.day.isoformat()])

    @property
    def rules(self) -> Rules[Any]:
        return shared_rules(self.variant, 2, self.options)

    @property
    def commitment(self) -> str:
        return commitment_to(self.secret)

    @property
    def ends_at(self) -> int:
        return end_of(self.day)

    @property
    def is_over(self) -> bool:
        return clock.now() >= self.ends_at

    def margin_of(self, totals: Scores) -> int:
        """Seat 0's lead. Positive is good in every game."""
        lead = totals[0] - totals[1]
        return -lead if self.rules.low_score_wins else lead


class Outcome(models.TextChoices):
    PLAYING = "playing"
    # The match was played to the end within its day. Only these entries are on the board.
    RANKED = "ranked"
    # The entry would be ranked, but its player is banned or a bot.
    BARRED = "barred"
    LATE = "late"
    RESIGNED = "resigned"
    UNFINISHED = "unfinished"


class Entry(models.Model):
    deal = models.ForeignKey(DailyDeal, models.CASCADE, related_name="entries", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="daily_entries", db_index=False)
    room = models.OneToOneField(Room, models.CASCADE, related_name="daily_entry")
    outcome = models.CharField(max_length=10, choices=Outcome, default=Outcome.PLAYING)
    margin = models.IntegerField(null=True, help_text="Only for a match that was played to its end.")
    finished_at = models.BigIntegerField(null=True, help_text="In ms since 1970.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "deal"], name="one_try_a_deal")]
        indexes = [
            models.Index(fields=["deal", "outcome", "-margin", "finished_at", "id"], name="daily_boards"),
            models.Index(fields=["player", "-id"], name="daily_latest"),
        ]

    def __str__(self) -> str:
        return f"{self.player} at {self.deal}"


class MarginCount(models.Model):
    """How many players on a board have a given margin. Places are worked out from these few rows."""

    deal = models.ForeignKey(DailyDeal, models.CASCADE, related_name="margin_counts", db_index=False)
    margin = models.IntegerField()
    players = models.IntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["deal", "margin"], name="one_count_a_margin")]

    def __str__(self) -> str:
        return f"{self.players} with {self.margin}"


class LevelMargin(models.Model):
    """How a bot of one level did in the player's seat."""

    deal = models.ForeignKey(DailyDeal, models.CASCADE, related_name="level_margins", db_index=False)
    level = models.CharField(max_length=8)
    margin = models.IntegerField(null=True, help_text="Null until it has played.")

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["deal", "level"], name="one_margin_a_level")]

    def __str__(self) -> str:
        return f"{self.level} at {self.deal}"


class Streak(models.Model):
    """The number of days in a row on which the player has been ranked in any daily game."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="daily_streak")
    last_day = models.DateField()
    length = models.PositiveIntegerField()
    best = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"{self.length} days to {self.last_day}"

    @property
    def current(self) -> int:
        """The streak's length, or 0 once it is broken. It survives the next day, which can still be played."""
        return self.length if self.last_day >= today() - ONE_DAY else 0

    @property
    def awaits_today(self) -> bool:
        return self.last_day == today() - ONE_DAY
