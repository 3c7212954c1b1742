"""A club: its people, its seasons, the rooms that are filed under it, and the tallies of their results."""

import secrets

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext

from games.base.names import CODE_ALPHABET
from games.models import Player, Room

NAME_LENGTH = 48
# The code admits anyone to the club and lasts for years, so it has 56 bits, which is too many to guess.
CODE_LENGTH = 12


def new_code() -> str:
    return "".join(secrets.choice(CODE_ALPHABET) for _position in range(CODE_LENGTH))


class Club(models.Model):
    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code, help_text="Changes with the link.")
    name = models.CharField(max_length=NAME_LENGTH)
    rules = models.JSONField(default=dict, blank=True, help_text="For a new table, as the room form sends them.")
    night = models.PositiveIntegerField(default=0, help_text="How many nights it has played on.")
    night_began_at = models.DateTimeField(null=True, help_text="The first result of the latest night.")
    played_at = models.DateTimeField(null=True, help_text="The latest result.")
    created_at = models.DateTimeField()
    is_deleted = models.BooleanField(db_default=False, default=False, help_text="Its rows are being cleared away.")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.code])


class FormerCode(models.Model):
    """A code that has been replaced. Nobody can join with it, but members' bookmarks still work."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="former_codes")
    code = models.CharField(max_length=CODE_LENGTH, unique=True)

    def __str__(self) -> str:
        return f"A former link of {self.club}"


class MembershipQuerySet(models.QuerySet["Membership"]):
    def current(self) -> "MembershipQuerySet":
        """A banned player's row stays, so that lifting the ban gives their place back."""
        return self.filter(is_removed=False, player__is_active=True)


class Membership(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="club_memberships")
    runs = models.BooleanField(default=False)
    wants_notices = models.BooleanField(default=False, help_text="Whether they are told when a table opens.")
    is_removed = models.BooleanField(default=False, help_text="The link does not let them in again.")
    joined_at = models.DateTimeField()

    objects = MembershipQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "player"], name="one_membership_a_club")]

    def __str__(self) -> str:
        return f"{self.player} in {self.club}"


class Season(models.Model):
    """A club's current season is the one with the highest number."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="seasons", db_index=False)
    number = models.PositiveIntegerField()
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    started_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "number"], name="one_season_a_number")]

    def __str__(self) -> str:
        return self.name or gettext("Season %(number)s") % {"number": self.number}


class ClubRoomQuerySet(models.QuerySet["ClubRoom"]):
    def unfinished(self) -> "ClubRoomQuerySet":
        """Rooms that were abandoned long ago are left out, or they would eventually fill the club's quota."""
        # Django writes `is_open=True` as a bare column, for which SQLite does not use the index and reads the club's
        # whole history. `__in` makes it a comparison.
        return self.filter(is_open__in=[True], room__is_resting=None)


class ClubRoom(models.Model):
    room = models.OneToOneField(Room, models.CASCADE, primary_key=True, related_name="club_room")
    club = models.ForeignKey(Club, models.CASCADE, related_name="rooms", db_index=False)
    season = models.ForeignKey(Season, models.CASCADE, related_name="rooms", help_text="The one in which it ended.")
    is_open = models.BooleanField(default=True, help_text="Whether the match is unfinished.")
    night = models.PositiveIntegerField(null=True, help_text="Null unless it is in the standings.")
    counted_at = models.DateTimeField(null=True)

    objects = ClubRoomQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["club", "is_open", "room"], name="club_tables"),
            models.Index(fields=["club", "counted_at"], name="club_results"),
        ]

    def __str__(self) -> str:
        return f"{self.room} in {self.club}"


class Result(models.Model):
    """One person's result in one match.

    The club keeps its own copy, because it may give a guest's results to another member, which must not change the
    site's records.
    """

    table = models.ForeignKey(ClubRoom, models.CASCADE, related_name="results", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="club_results")
    board = models.CharField(max_length=20)
    side = models.PositiveSmallIntegerField(help_text="Its first seat.")
    place = models.PositiveSmallIntegerField()
    points = models.IntegerField()
    won = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "player"], name="one_club_result_a_match")]

    def __str__(self) -> str:
        return f"{self.player}: {self.points}"


class Tally(models.Model):
    """Running sums, so that no page counts matches."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="+", db_index=False)
    period = models.CharField(max_length=12, help_text="ever, tonight, or a season's number.")
    board = models.CharField(max_length=20, help_text="A board, or all.")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    played = models.PositiveIntegerField()
    wins = models.PositiveIntegerField()

    class Meta:
        abstract = True


class PlayerTally(Tally):
    points = models.BigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "period", "board", "player"], name="one_club_tally")]

    def __str__(self) -> str:
        return f"{self.player}: {self.wins} of {self.played}"


class PairTally(Tally):
    """Two players' record together, with a row for each of them. Between opponents, a win means finishing ahead."""

    are_partners = models.BooleanField()
    other = models.ForeignKey(Player, models.CASCADE, related_name="+")
    losses = models.PositiveIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["club", "period", "board", "are_partners", "player", "other"], name="one_club_pair_tally"
            )
        ]

    def __str__(self) -> str:
        return f"{self.player} and {self.other}: {self.wins} of {self.played}"

    @property
    def ties(self) -> int:
        return self.played - self.wins - self.losses
