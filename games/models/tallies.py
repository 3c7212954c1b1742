"""Running totals that save pages from counting. Each can be worked out again from the results."""

from django.db import models

from games.bots.levels import LEVELS, Level
from games.models.players import Player


class CareerTally(models.Model):
    """A player's matches on one board, or on all of them. The streaks are of matches against people."""

    EVERY_BOARD = ""

    player = models.ForeignKey(Player, models.CASCADE, related_name="careers", db_index=False)
    board = models.CharField(max_length=20, blank=True)
    wins = models.PositiveIntegerField(default=0)
    played = models.PositiveIntegerField(default=0)
    wins_over_bots = models.PositiveIntegerField(default=0)
    played_with_bots = models.PositiveIntegerField(default=0)
    streak = models.PositiveIntegerField(default=0, help_text="Kept only on the row for every board.")
    best_streak = models.PositiveIntegerField(default=0, help_text="Kept only on the row for every board.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "board"], name="one_career_a_board")]

    def __str__(self) -> str:
        return f"{self.player}: {self.wins} of {self.played}"


class Rivalry(models.Model):
    """How often `player`, who has the lower id, finished ahead of `rival` as an opponent."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    rival = models.ForeignKey(Player, models.CASCADE, related_name="+")
    ahead = models.PositiveIntegerField(default=0)
    level = models.PositiveIntegerField(default=0)
    behind = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "rival"], name="one_rivalry_a_pair")]

    def __str__(self) -> str:
        return f"{self.ahead} ahead, {self.level} level, {self.behind} behind"


class LineupTally(models.Model):
    """One side's wins in the matches that the same people have finished together: see `games.results.lineups`."""

    lineup = models.CharField(max_length=200)
    party = models.CharField(max_length=50, help_text="The ids of the side's people, or nothing for all the bots.")
    wins = models.IntegerField(default=0)
    played = models.IntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["lineup", "party"], name="one_tally_a_party")]

    def __str__(self) -> str:
        return f"{self.party or 'Bots'}: {self.wins} of {self.played}"


class SoloTally(models.Model):
    """A player's matches against one level of the computer on one board: those with a `level_faced`."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="solo_tallies", db_index=False)
    board = models.CharField(max_length=20)
    level = models.CharField(max_length=8)
    played = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)
    unaided_wins = models.PositiveIntegerField(default=0, help_text="Those known to have had no hint.")
    unrecorded_wins = models.PositiveIntegerField(default=0, help_text="Those from before hints were recorded.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "board", "level"], name="one_tally_a_level")]

    def __str__(self) -> str:
        return f"{self.player}: {self.wins} of {self.played} against {self.level}"


class SoloStanding(models.Model):
    """The highest level that a player has beaten without hints on a board, and how often."""

    board = models.CharField(max_length=20)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    strength = models.PositiveSmallIntegerField(help_text="The level's place among the levels, from 0.")
    wins = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["board", "player"], name="one_best_a_board")]
        indexes = [models.Index(fields=["board", "-strength", "-wins", "player"], name="highest_level")]

    def __str__(self) -> str:
        return f"{self.player}: {self.wins} against {self.level}"

    @property
    def level(self) -> Level:
        return LEVELS[self.strength]


class RatedMeeting(models.Model):
    """How many rated matches two players began on the latest day that they began one. `player` has the lower id."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    rival = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    day = models.PositiveIntegerField(help_text="Days since 1970, in UTC.")
    times = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "rival"], name="one_meeting_a_pair")]
        indexes = [models.Index(fields=["rival"], name="meetings_of_a_rival")]

    def __str__(self) -> str:
        return f"{self.times} on day {self.day}"


class PlaceCount(models.Model):
    """How many players a stretch of a leaderboard holds. Triggers keep it: see `games.results.triggers`.

    A leaderboard is cut into bands, a band into steps of equal results, and a step into blocks of players' ids. Each
    sorts the best first. A row at the depth of bands has 0 for its step and block, and one of steps 0 for its block.
    """

    BANDS, STEPS, BLOCKS = range(3)
    IDS_A_BLOCK = 512
    # The periods of the boards by rating, and of those against the computer.
    BY_RATING = "rating"
    BY_LEVEL = "level"

    board = models.CharField(max_length=20)
    period = models.CharField(max_length=8)
    depth = models.SmallIntegerField()
    band = models.IntegerField(help_text="Minus the wins, the rating's whole part, or the level's strength.")
    step = models.FloatField(help_text="The matches played, minus the rating, or minus the wins at that level.")
    block = models.BigIntegerField()
    players = models.IntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["board", "period", "depth", "band", "step", "block"], name="one_count_a_stretch"
            )
        ]

    def __str__(self) -> str:
        return f"{self.players} players"
